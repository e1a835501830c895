#include "json.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

// Boost.JSON, compiled once, so that the command needs no library for it.
#include <boost/json/src.hpp>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {
namespace {

/// The shortest text that reads back as `number`, and as a real one: "3.0", "0.25", "1e+20".
std::string real_text(double number) {
  const double size = std::abs(number);
  const bool is_plain = size == 0 || (size >= 1e-4 && size < 1e16);
  const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::array<char, 32> digits{};
  const std::string text(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr);
  return is_plain && number == std::floor(number) ? text + ".0" : text;
}

/// Boost writes every real number with an exponent, as in 3E0, and has no option for that. Outside
/// strings, nothing else has an 'E'.
std::string with_plain_reals(std::string_view json) {
  std::string text;
  std::size_t copied = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '\\') {
      ++at;
    } else if (json[at] == '"') {
      in_string = !in_string;
    } else if (json[at] == 'E' && !in_string) {
      const std::size_t begin = json.find_last_of(":,[", at) + 1;  // Or 0, if there is none.
      text += json.substr(copied, begin - copied);
      double number = 0;
      copied = std::from_chars(&json[begin], json.data() + json.size(), number).ptr - json.data();
      text += real_text(number);
    }
  }
  return text.append(json.substr(copied));
}

}  // namespace

// Boost escapes control characters, but passes on bytes that are not UTF-8.
std::string json_text(const boost::json::value& value) {
  return detail::printable(with_plain_reals(boost::json::serialize(value)));
}

}  // namespace statewalk::driver
