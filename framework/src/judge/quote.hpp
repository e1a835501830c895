#pragma once

// Users' text, made fit for a message on a terminal.

#include <cstdint>
#include <string>
#include <string_view>

#include <statewalk/core/detail/text.hpp>

#include "judge/window.hpp"

namespace statewalk::judge {

/// `text` in single quotes, shortened and with harmful bytes replaced.
std::string quote(std::string_view text);

/// Names the character that `text` begins with: "'x'", "a tab", "the byte 0xFF, ...".
std::string describe_character(std::string_view text);

/// Counted from 1 in characters or, if the line's beginning was dropped, in bytes.
std::uint64_t column_of(const Window& text, Position where);

/// The source line and a caret, each after a line break; empty if the line was dropped.
std::string excerpt(const Window& text, Position where);

}  // namespace statewalk::judge
