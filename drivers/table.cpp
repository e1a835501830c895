#include "table.hpp"

namespace statewalk::driver {

std::string grouped(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string in_seconds(Seconds time) { return std::to_string(time.count()); }

}  // namespace statewalk::driver
