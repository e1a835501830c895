#include "export/colours.hpp"

#include <algorithm>
#include <cmath>

namespace statewalk::driver::colour {

std::string Scale::operator()(long value) const {
  const double place = static_cast<double>(value) * static_cast<double>(stops.size() - 1) /
                       static_cast<double>(std::max(last, 1L));
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  std::string hex = "#";
  for (const unsigned shift : {16U, 8U, 0U}) {
    const long channel =
        std::lround(std::lerp(stops[below] >> shift & 255U, stops[below + 1] >> shift & 255U,
                              place - static_cast<double>(below)));
    constexpr std::string_view digits = "0123456789abcdef";
    hex.append({digits[channel / 16], digits[channel % 16]});
  }
  return hex;
}

}  // namespace statewalk::driver::colour
