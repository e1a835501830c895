#include "table.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string in_seconds(Seconds time) { return std::to_string(time.count()); }

std::string fixed(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

std::string in_mebibytes(std::size_t bytes) { return std::to_string(bytes >> 20U) + 'M'; }

std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view sides) {
  std::vector<std::size_t> widths(sides.size());
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c)
      widths[c] = std::max(widths[c], detail::width_of(row[c]));
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::string padding(widths[c] - detail::width_of(row[c]), ' ');
      text += "  " + (sides[c] == 'r' ? padding + row[c] : row[c] + padding);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

}  // namespace statewalk::driver
