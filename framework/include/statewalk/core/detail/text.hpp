#pragma once

// All that the project knows about UTF-8, and the little English that its messages share.

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace statewalk::detail {

/// One character of UTF-8 text, or one byte that is no part of any.
struct Character {
  char32_t code;  ///< If it is not `valid`, the byte.
  std::size_t bytes;
  bool valid;
};

/// `text` must not be empty.
Character first_character(std::string_view text);

/// Whether `byte` is the second or a later one of a character.
bool continues_character(char byte);

/// The columns that `text` takes, at one for each Character.
std::size_t width_of(std::string_view text);

/// `text` as valid UTF-8 that every format can hold; all users' text goes through this. A stray
/// byte and the two characters that XML forbids become U+FFFD. A control character other than a
/// line break or a tab becomes its picture, such as ␛.
std::string printable(std::string_view text);

/// A last line break ends the last line and does not begin another.
std::vector<std::string> lines_of(std::string_view text);

/// What stands between blanks and line breaks.
std::vector<std::string> words_of(const std::string& text);
/// The `words`, with one blank between each two.
std::string spaced(const std::vector<std::string>& words);

/// Indented lines whose columns line up. `sides` has an 'l' or 'r' for each column.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view sides);

/// "1 step", "2 steps".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace statewalk::detail
