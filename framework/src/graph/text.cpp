#include "graph/text.hpp"

#include <algorithm>

namespace statewalk::detail {

std::size_t width_of(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string text_of(const Picture& picture) {
  if (picture.cells.size() == 0) return picture.text;
  std::size_t width = 1;
  for (const std::string& label : picture.cells) width = std::max(width, width_of(label));
  std::string text;
  for (int row = 0; row != picture.cells.rows(); ++row) {
    if (row != 0) text += '\n';
    for (int col = 0; col != picture.cells.cols(); ++col) {
      const std::string& label = picture.cells[{row, col}];
      text.append(width - width_of(label) + (width > 1 && col != 0 ? 1 : 0), ' ').append(label);
    }
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace statewalk::detail
