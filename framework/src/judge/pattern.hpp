#pragma once

// A pattern of Reader::match, taken apart. docs/input.md gives the syntax.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/judge/detail/field.hpp>

namespace statewalk::judge {

struct Pattern {
  struct Piece;
  using Sequence = std::vector<Piece>;

  struct Piece {
    enum class Kind : std::uint8_t { blank, letters, punctuation, field, choice, list };

    Kind kind;
    std::string text{};     ///< The characters to match, or the name of a field.
    std::size_t field = 0;  ///< A field's place among the fields.
    /// The alternatives of a choice. For a list, its item and then its separator.
    std::vector<Sequence> parts{};
  };

  Sequence pieces;
  std::string punctuation;  ///< Every mark that it matches. A word ends at any of them.
};

/// Throws std::invalid_argument if `text` is malformed, or does not fit `fields`.
Pattern parse_pattern(std::string_view text, std::span<const detail::PatternField> fields);

/// Letters, digits, '_' and whatever is not ASCII.
constexpr bool is_word_byte(int byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || byte >= 0x80;
}

}  // namespace statewalk::judge
