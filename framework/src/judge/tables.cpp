#include "judge/grids.hpp"

namespace statewalk::judge {
namespace {

/// Reads cells for their caller, and keeps the place of the first.
class TableScanner {
 public:
  TableScanner(Scanner& in, const std::function<void()>& read_cell)
      : in_(in), read_cell_(read_cell) {}

  Size scan(const Shape& shape) {
    const std::uint64_t cols = shape.size.cols;
    for (int row = 0; row < shape.all_rows(); ++row) {
      std::uint64_t found = take(cols);
      if (found == cols && in_.at_line_end()) continue;
      const Position where = in_.position();
      if (row == 0 && found == cols) {
        // All on one line. More may follow only if the header shares the line too.
        if (!in_.at_line_end() && cols < shape.cells()) found += take(shape.cells() - cols);
        if (found == shape.cells() && (in_.at_line_end() || start_->line == shape.line)) break;
      }
      fail_row_length(in_, where, shape, row, found + count_surplus());
    }
    return finish(shape.size);
  }

  Size scan_bare() {
    const std::uint64_t cols = take(max_cells);
    if (!in_.at_line_end()) fail_too_many_cells(in_);
    const Shape shape{{0, static_cast<int>(cols)}, start_->line, true};
    for (int rows = 1;; ++rows) {
      if (in_.peek() != Window::end) in_.next_line();
      if (in_.at_line_end()) return finish({rows, shape.size.cols});
      if ((rows + 1) * cols > max_cells) fail_too_many_cells(in_);
      const std::uint64_t found = take(cols);
      if (found == cols && in_.at_line_end()) continue;
      const Position where = in_.position();
      fail_row_length(in_, where, shape, rows, found + count_surplus());
    }
  }

 private:
  /// Reads the next cell and those after it on its line, up to `most`; returns their number.
  std::uint64_t take(std::uint64_t most) {
    std::uint64_t count = 0;
    do {
      read_cell_();
      if (!start_) start_ = in_.value();
    } while (++count < most && !in_.at_line_end());
    return count;
  }

  std::uint64_t count_surplus() { return in_.at_line_end() ? 0 : take(max_cells); }

  Size finish(Size size) {
    in_.set_value(*start_);
    return size;
  }

  Scanner& in_;
  const std::function<void()>& read_cell_;
  std::optional<Position> start_;
};

}  // namespace

Size scan_table(Scanner& in, const std::optional<Shape>& shape,
                const std::function<void()>& read_cell) {
  TableScanner table(in, read_cell);
  return shape ? table.scan(*shape) : table.scan_bare();
}

}  // namespace statewalk::judge
