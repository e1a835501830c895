#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/plugin/detail/picture.hpp>

namespace statewalk::detail {

/// The number of characters in UTF-8 text.
std::size_t width_of(std::string_view text);

/// A last line break ends the last line and does not begin another.
std::vector<std::string> lines_of(std::string_view text);

/// The picture as text. Columns are aligned, and set apart if a label is longer than a character.
std::string text_of(const Picture& picture);

/// "1 step", "2 steps".
std::string counted(std::size_t count, std::string_view noun);

}  // namespace statewalk::detail
