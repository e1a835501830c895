#include "table.hpp"

#include <iomanip>
#include <sstream>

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

}  // namespace statewalk::driver
