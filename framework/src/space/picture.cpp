#include <algorithm>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/picture.hpp>

namespace statewalk::detail {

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

}  // namespace statewalk::detail
