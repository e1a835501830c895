#include "export/colour.hpp"

#include <cmath>
#include <utility>

namespace statewalk::driver::colour {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 13> named{
    {{"red", "#ef4444"},
     {"orange", "#fb923c"},
     {"yellow", "#fde047"},
     {"green", "#4ade80"},
     {"cyan", "#67e8f9"},
     {"blue", "#60a5fa"},
     {"purple", "#c084fc"},
     {"pink", "#f9a8d4"},
     {"brown", "#a16207"},
     {"grey", "#9ca3af"},
     {"gray", "#9ca3af"},
     {"black", "#000000"},
     {"white", "#ffffff"}}};

}  // namespace

std::optional<std::string> parse(std::string_view spelling) {
  for (const auto& [name, hex] : named) {
    if (name == spelling) return std::string(hex);
  }
  if (!spelling.starts_with('#') ||
      spelling.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
    return std::nullopt;
  }
  if (spelling.size() == 7) return std::string(spelling);
  if (spelling.size() != 4) return std::nullopt;
  std::string hex = "#";
  for (const char digit : spelling.substr(1)) hex.append(2, digit);
  return hex;
}

std::string names() {
  std::string list;
  for (const auto& entry : named) list.append(list.empty() ? "" : ", ").append(entry.first);
  return list;
}

std::array<int, 3> channels(std::string_view hex) {
  const int all = std::stoi(std::string(hex.substr(1)), nullptr, 16);
  return {all / 0x10000, all / 0x100 % 0x100, all % 0x100};
}

double distance(std::string_view a, std::string_view b) {
  const std::array<int, 3> from = channels(a);
  const std::array<int, 3> to = channels(b);
  return std::hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

std::string_view ink_on(std::string_view fill) {
  const auto [red, green, blue] = channels(fill);
  const double brightness = 0.299 * red + 0.587 * green + 0.114 * blue;  // As in ITU-R BT.601.
  return brightness < 128 ? floor : text;
}

}  // namespace statewalk::driver::colour
