#include "judge/shape.hpp"

#include "judge/quote.hpp"

namespace statewalk::judge {

std::string Shape::name_row(int row) const {
  if (bare) return "row " + std::to_string(row + 1);
  std::string name =
      "row " + std::to_string(row % size.rows + 1) + " of " + std::to_string(size.rows);
  if (levels > 1) name += " on level " + std::to_string(row / size.rows + 1);
  return name;
}

void fail_size(Scanner& in, Position where, std::int64_t levels, std::int64_t rows,
               std::int64_t cols) {
  in.fail(where, "a grid must have from 1 to " + std::to_string(max_cells) + " cells, not " +
                     (levels == 1 ? "" : std::to_string(levels) + " x ") + std::to_string(rows) +
                     " x " + std::to_string(cols));
}

void fail_too_many_cells(Scanner& in) {
  in.fail(in.position(), "this grid passes the limit of " + detail::counted(max_cells, "cell"));
}

void fail_row_length(Scanner& in, Position where, const Shape& shape, int row,
                     std::uint64_t found) {
  const std::string line = std::to_string(shape.line);
  const auto cols = static_cast<std::uint64_t>(shape.size.cols);
  std::string message = "this row has " + detail::counted(found, "cell") + ", but ";
  if (shape.bare) {
    message += "the first row, on line " + line + ", has ";
  } else {
    message += shape.line == 0 ? "needs " : "the header on line " + line + " says ";
  }
  message += std::to_string(cols);
  if (row == 0 && shape.all_rows() > 1) {
    if (found == static_cast<std::uint64_t>(shape.size.rows) && shape.line != 0) {
      message += "; are rows and columns swapped?";
    } else if (found > cols + 1) {
      message += " (or " + std::to_string(shape.cells()) + " for the whole grid on one line)";
    }
  }
  in.fail(where, message);
}

void MarkTally::add(Scanner& in, char mark) {
  if (const std::size_t place = seen_.find(mark); place == std::string::npos) {
    seen_ += mark;
    lines_.push_back(in.position().line);
  } else if (marks_.once.find(mark) != std::string_view::npos) {
    in.fail(in.position(), "expected one " + quote({&mark, 1}) + ", but this is a second; the " +
                               "first is on line " + std::to_string(lines_[place]));
  }
}

void MarkTally::check_complete(Scanner& in) const {
  const auto require = [&](std::string_view marks, const char* how_many) {
    for (const char mark : marks) {
      if (seen_.find(mark) != std::string::npos) continue;
      in.fail(in.value(), how_many + quote({&mark, 1}) + ", but this grid has none");
    }
  };
  require(marks_.once, "expected one ");
  require(marks_.at_least_once, "expected at least one ");
}

}  // namespace statewalk::judge
