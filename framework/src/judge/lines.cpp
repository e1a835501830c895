#include "judge/lines.hpp"

#include "judge/quote.hpp"
#include "judge/values.hpp"

namespace statewalk::judge {

std::string scan_raw_line(Scanner& in, std::string_view name, std::int64_t longest) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  in.begin_line(name);
  std::string text;
  std::size_t without_blanks = 0;
  while (!ends_line(in.peek())) {
    if (std::ssize(text) >= longest) {
      in.fail(in.value(), "expected " + std::string(name) + ", but this line has more than " +
                              detail::counted(longest, "byte"));
    }
    const auto byte = static_cast<char>(in.peek());
    const std::size_t blank = byte == ',' || byte == ';' ? 0 : in.blank_length();
    if (blank <= 1 || !in.available().starts_with(byte_order_mark)) text += blank > 1 ? ' ' : byte;
    if (blank == 0) without_blanks = text.size();
    in.advance(std::max<std::size_t>(blank, 1));
  }
  text.resize(without_blanks);
  return text;
}

std::vector<std::int64_t> scan_integers(Scanner& in, std::string_view name, Range count,
                                        Range range) {
  in.begin_line(name);
  const Position line = in.value();
  std::vector<std::int64_t> numbers;
  const std::string each = "a number in " + std::string(name);
  for (bool after_digit = false; !ends_line(in.peek());) {
    const std::size_t sign = minus_length(in, 0);
    const bool is_signed = sign != 0 && !after_digit && is_digit(in.peek(sign));
    after_digit = is_signed || is_digit(in.peek());
    if (!after_digit) {
      in.advance();
      continue;
    }
    const std::size_t length = skip_digits(in, is_signed ? sign : 0);
    Token token{std::string(in.available().substr(0, length)), in.position()};
    if (is_signed) token.text.replace(0, sign, "-");
    numbers.push_back(parse_integer(in, token, each, range));
    in.advance(length);
    if (std::ssize(numbers) > count.most) {
      in.fail(token.position,
              std::string(name) + " has too many numbers: it needs " + describe(count));
    }
  }
  in.set_value(line);
  if (std::ssize(numbers) < count.least) {
    in.fail(line, std::string(name) + " has " + detail::counted(numbers.size(), "number") +
                      ", but needs " + describe(count));
  }
  return numbers;
}

bool scan_section_end(Scanner& in) {
  in.open();
  // Before a section's first value, empty lines only lead up to it.
  if (!in.has_read_on_line()) return in.skip_space() == Window::end;
  if (!in.at_line_end()) return false;
  if (in.peek() != Window::end) in.next_line();
  return in.at_line_end();
}

}  // namespace statewalk::judge
