#include "judge/quote.hpp"

#include <algorithm>
#include <cstddef>

namespace statewalk::judge {
namespace {

using detail::Character;
using detail::first_character;
using detail::width_of;

constexpr std::size_t bytes_before_caret = 60;
constexpr std::size_t bytes_shown = 100;
constexpr std::size_t bytes_quoted = 40;

/// Control characters, and those that are invisible or reorder the text around them.
bool is_unprintable(char32_t code) {
  return code < ' ' || (code >= 0x7F && code < 0xA0) || (code >= 0x200B && code <= 0x200F) ||
         (code >= 0x2028 && code <= 0x202E) || (code >= 0x2060 && code <= 0x206F) || code == 0xFEFF;
}

/// `text` with each unprintable character replaced by one printable one, so that a caret printed
/// below it still lines up.
std::string harmless(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.valid && !is_unprintable(next.code)) {
      shown += text.substr(0, next.bytes);
    } else {
      shown += next.code == '\t' ? ' ' : '?';
    }
    text.remove_prefix(next.bytes);
  }
  return shown;
}

std::string hexadecimal(char32_t code, std::size_t least_digits) {
  std::string digits;
  for (; code != 0 || digits.size() < least_digits; code /= 16) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[code % 16]);
  }
  return digits;
}

}  // namespace

std::string quote(std::string_view text) {
  return '\'' + harmless(text.substr(0, bytes_quoted)) +
         (text.size() > bytes_quoted ? "...'" : "'");
}

std::string describe_character(std::string_view text) {
  const Character found = first_character(text);
  if (!found.valid) return "the byte 0x" + hexadecimal(found.code, 2) + ", which is not UTF-8";
  if (found.code == '\t') return "a tab";
  std::string code = "U+" + hexadecimal(found.code, 4);
  if (is_unprintable(found.code)) return "the control character " + code;
  // The code tells a look-alike, such as a typographic dash, from the character that was meant.
  return quote(text.substr(0, found.bytes)) + (found.bytes > 1 ? " (" + code + ')' : "");
}

std::uint64_t column_of(const Window& text, Position where) {
  const std::uint64_t bytes = where.offset - where.line_offset;
  const std::string_view line = text.kept_from(where.line_offset);
  return 1 + (line.empty() ? bytes : width_of(line.substr(0, bytes)));
}

std::string excerpt(const Window& text, Position where) {
  if (where.offset < text.kept_offset()) return {};
  const std::uint64_t before = std::min<std::uint64_t>(
      {where.offset - where.line_offset, where.offset - text.kept_offset(), bytes_before_caret});
  const std::string_view near = text.kept_from(where.offset - before).substr(0, bytes_shown + 1);
  const std::string_view line = near.substr(0, near.find_first_of("\r\n"));
  if (line.empty()) return {};

  const std::string lead = where.offset - before > where.line_offset ? "..." : "";
  const std::string number = std::to_string(where.line);
  return "\n  " + number + " | " + lead + harmless(line.substr(0, bytes_shown)) +
         (line.size() > bytes_shown ? "..." : "") + "\n  " + std::string(number.size(), ' ') +
         " | " + std::string(lead.size() + width_of(line.substr(0, before)), ' ') + '^';
}

}  // namespace statewalk::judge
