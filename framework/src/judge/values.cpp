#include "judge/values.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <sstream>

#include "judge/quote.hpp"

namespace statewalk::judge {
namespace {

constexpr std::size_t longest_number = 1000;  // In characters.

bool contains(Range range, std::int64_t value) {
  return value >= range.least && value <= range.most;
}

[[noreturn]] void fail_range(Scanner& in, std::string_view name, std::int64_t value, Range range,
                             std::string_view whose = {}) {
  in.fail(in.value(), std::string(name) + " must be " + describe(range) + std::string(whose) +
                          ", but is " + std::to_string(value));
}

std::size_t skip_sign(Scanner& in, std::size_t ahead) {
  return in.peek(ahead) == '-' || in.peek(ahead) == '+' ? ahead + 1 : ahead;
}

[[noreturn]] void fail_number(Scanner& in, std::string_view name, std::string_view kind,
                              std::string_view text) {
  in.fail(in.value(),
          std::string(name) + " must be " + std::string(kind) + ", but is " + quote(text));
}

std::int64_t to_integer(Scanner& in, std::string_view name, std::string_view text) {
  const char* const end = text.data() + text.size();
  const bool has_plus = text.size() > 1 && text[0] == '+' && is_digit(text[1]);
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(end - text.size() + has_plus, end, value);
  if (error == std::errc::result_out_of_range || text.size() >= longest_number) {
    in.fail(in.value(), std::string(name) + " has too many digits: " + quote(text));
  }
  if (error != std::errc{} || stop != end) fail_number(in, name, "a whole number", text);
  return value;
}

/// Reads an integer, which needs no blank after it, as in "4 4 5S.X.". But if '.', '+' or '-' and a
/// digit follow, as in "1.5", they count as part of it, and it is rejected.
std::int64_t scan_any_integer(Scanner& in, std::string_view name) {
  if (!in.starts_number()) in.fail_unexpected(name);
  std::size_t length = skip_digits(in, skip_sign(in, 0));
  if (std::string_view(".+-").find(static_cast<char>(in.peek(length))) != std::string_view::npos &&
      is_digit(in.peek(length + 1))) {
    length = skip_digits(in, length + 1);
  }
  const std::int64_t value = to_integer(in, name, in.available().substr(0, length));
  in.advance(length);
  return value;
}

/// Nearly every number is a few digits with a blank or line break after them.
bool scan_short_integer(Scanner& in, std::int64_t& value) {
  const std::string_view text =
      in.available().substr(0, std::numeric_limits<std::int64_t>::digits10);
  for (std::size_t length = 0; length < text.size(); ++length) {
    if (!is_digit(text[length])) {
      if (length == 0 || static_cast<unsigned char>(text[length]) > ' ') return false;
      in.advance(length);
      return true;
    }
    value = value * 10 + (text[length] - '0');
  }
  return false;
}

std::string to_text(double value) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out << value;
  return out.str();
}

/// Reads up to the next blank, and counts in `length` what it has no room to keep.
std::string scan_characters(Scanner& in, std::string_view name, const Alphabet& alphabet,
                            std::int64_t room, std::int64_t& length) {
  std::string text;
  for (length = 0;; ++length, in.advance()) {
    const int byte = in.peek();
    char next = alphabet.cell(byte);
    if (next == 0) {
      if (ends_line(byte) || in.blank_length() != 0) return text;
      if (!alphabet.admits_all() || is_control(byte)) {
        in.fail_unexpected(alphabet.describe() + " in " + std::string(name));
      }
      next = static_cast<char>(byte);
    }
    if (length < room) text += next;
  }
}

}  // namespace

std::string describe(Range range) {
  if (range.least == range.most) return std::to_string(range.least);
  if (range.most == Range{}.most) return "at least " + std::to_string(range.least);
  if (range.least == Range{}.least) return "at most " + std::to_string(range.most);
  return "from " + std::to_string(range.least) + " to " + std::to_string(range.most);
}

std::size_t skip_digits(Scanner& in, std::size_t ahead) {
  const std::size_t limit = ahead + longest_number;
  while (ahead < limit && is_digit(in.peek(ahead))) ++ahead;
  return ahead;
}

std::size_t skip_fraction_and_exponent(Scanner& in, std::size_t ahead) {
  if (in.peek(ahead) == '.') ahead = skip_digits(in, ahead + 1);
  if (in.peek(ahead) != 'e' && in.peek(ahead) != 'E') return ahead;
  const std::size_t exponent = skip_sign(in, ahead + 1);
  return is_digit(in.peek(exponent)) ? skip_digits(in, exponent) : ahead;
}

std::size_t minus_length(Scanner& in, std::size_t ahead) {
  if (in.peek(ahead) == '-') return 1;
  return in.peek(ahead) == 0xE2 && in.peek(ahead + 1) == 0x88 && in.peek(ahead + 2) == 0x92 ? 3 : 0;
}

std::int64_t scan_integer(Scanner& in, std::string_view name, Range range, Range judge) {
  in.begin_number(name);
  std::int64_t value = 0;
  if (!scan_short_integer(in, value)) value = scan_any_integer(in, name);
  if (!contains(range, value)) fail_range(in, name, value, range);
  if (in.strict() && !contains(judge, value)) {
    fail_range(in, name, value, judge, " within the judge's limits");
  }
  return value;
}

std::int64_t parse_integer(Scanner& in, const Token& token, std::string_view name, Range range) {
  in.set_value(token.position);
  const std::int64_t value = to_integer(in, name, token.text);
  if (!contains(range, value)) fail_range(in, name, value, range);
  return value;
}

double parse_real(Scanner& in, const Token& token, std::string_view name) {
  in.set_value(token.position);
  std::istringstream digits(token.text);
  digits.imbue(std::locale::classic());
  double value = 0;
  if (!(digits >> value) || !std::isfinite(value) || token.text.size() >= longest_number)
    fail_number(in, name, "a finite number", token.text);
  return value;
}

double scan_real(Scanner& in, std::string_view name, double least, double most) {
  in.begin_number(name);
  if (!in.starts_number()) in.fail_unexpected(name);
  const std::size_t length = skip_fraction_and_exponent(in, skip_digits(in, skip_sign(in, 0)));
  const bool runs_on = in.starts_number(length);
  const std::string text(in.available().substr(0, length + (runs_on ? 2 : 0)));
  if (runs_on) fail_number(in, name, "a finite number", text);
  const double value = parse_real(in, {text, in.value()}, name);
  if (value < least) fail_number(in, name, "at least " + to_text(least), text);
  if (value > most) fail_number(in, name, "at most " + to_text(most), text);
  in.advance(length);
  return value;
}

std::string scan_word(Scanner& in, std::string_view name, const Alphabet& alphabet, Range length) {
  in.begin_text(name, alphabet);
  std::int64_t found = 0;
  std::string text = scan_characters(in, name, alphabet, length.most, found);
  if (!contains(length, found)) {
    Position where = in.value();
    where.offset += std::clamp<std::int64_t>(length.most, 0, found);
    in.fail(where, std::string(name) + " has " + detail::counted(found, "character") +
                       ", but needs " + describe(length));
  }
  return text;
}

std::vector<Token> scan_line(Scanner& in, std::string_view name, const Alphabet& alphabet) {
  in.begin_text(name, alphabet);
  std::vector<Token> tokens;
  do {
    const Position where = in.position();
    std::int64_t length = 0;
    tokens.push_back({scan_characters(in, name, alphabet, Range{}.most, length), where});
  } while (!in.at_line_end());
  return tokens;
}

}  // namespace statewalk::judge
