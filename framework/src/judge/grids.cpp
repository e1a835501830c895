#include "judge/grids.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <new>
#include <utility>
#include <vector>

namespace statewalk::judge {
namespace {

// A grid's full size is reserved only after this many cells have been read, so that a header alone
// cannot cause a huge allocation. Reserved memory that is never filled is never touched, and
// reserving it all at once avoids copying a large vector.
constexpr std::size_t proof_of_size = 4 << 20;

bool has_marks(std::string_view cells, const Marks& marks) {
  const auto count = [&](char mark) { return std::count(cells.begin(), cells.end(), mark); };
  for (const char mark : marks.once) {
    if (count(mark) != 1) return false;
  }
  return std::all_of(marks.at_least_once.begin(), marks.at_least_once.end(), count);
}

/// The fast path, which nearly every grid takes: a small grid, already in the buffer, with one row
/// a line and nothing else. Otherwise it consumes nothing and returns false, leaving all errors to
/// GridScanner. It copies and tests fixed numbers of bytes, because a loop over a few cells would
/// cause a branch misprediction at every row.
bool scan_clean_grid(Scanner& in, const Shape& shape, const Alphabet& alphabet,
                     std::vector<char>& cells) {
  constexpr std::size_t most_cols = 32;
  constexpr std::size_t most_cells = 1024;
  const std::string_view text = in.available();
  const std::size_t rows = shape.all_rows();
  const std::size_t cols = shape.size.cols;
  const std::size_t size = rows * cols;
  if (cols > most_cols || size > most_cells || text.size() < rows * (cols + 2) + most_cols) {
    return false;
  }

  std::array<char, most_cells + Alphabet::block_size> joined;
  const char* row = text.data();
  for (std::size_t filled = 0;;) {
    std::memcpy(&joined[filled], row, most_cols);
    filled += cols;
    if (filled == size) break;
    row += row[cols] == '\r' ? cols + 1 : cols;
    if (*row++ != '\n') return false;
  }
  std::memset(&joined[size], text.front(), Alphabet::block_size);
  if (!is_line_break(row[cols]) || !alphabet.has_all({joined.data(), size}) ||
      !has_marks({joined.data(), size}, alphabet.marks())) {
    return false;
  }

  cells = std::vector<char>(joined.data(), joined.data() + size);
  if (rows > 1) in.advance_lines(row - text.data(), rows - 1);
  in.advance(cols);
  return true;
}

/// Collects the cells of one grid from lines of any shape.
class GridScanner {
 public:
  GridScanner(Scanner& in, const Alphabet& alphabet, std::size_t most_cells)
      : in_(in), alphabet_(alphabet), marks_(alphabet.marks()), most_cells_(most_cells) {}

  grid::Grid<char> scan(const Shape& shape, bool on_header_line) {
    const std::size_t cols = shape.size.cols;
    take(cols);
    if (cells_.size() == cols && !in_.at_line_end(alphabet_)) {
      finish_one_line(shape, on_header_line);
    } else {
      finish_row(shape, 0);
      for (int row = 1; row < shape.all_rows(); ++row) {
        const Position before = in_.position();
        if (in_.skip_space(alphabet_) == Window::end)
          in_.fail_cut_short(before, shape.name_row(row));
        take(cols);
        finish_row(shape, row);
      }
    }
    return finish(shape.all_rows(), shape.size.cols);
  }

  grid::Grid<char> scan_bare() {
    take(most_cells_);
    if (alphabet_.has(in_.peek())) fail_too_many_cells(in_);
    const Shape shape{{0, static_cast<int>(cells_.size())}, in_.value().line, true};
    for (int row = 0;; take(shape.size.cols)) {
      finish_row(shape, row++);
      if (in_.peek() != Window::end) in_.next_line();
      if (in_.at_line_end(alphabet_)) return finish(row, shape.size.cols);
      if (cells_.size() + shape.size.cols > most_cells_) fail_too_many_cells(in_);
    }
  }

 private:
  /// Takes up to `count` cells from this line. Stops early at its end or a foreign character.
  void take(std::size_t count) {
    const std::size_t goal = cells_.size() + count;
    while (cells_.size() < goal && !in_.at_line_end(alphabet_) && alphabet_.has(in_.peek())) {
      const std::string_view text = in_.available().substr(0, goal - cells_.size());
      make_room(text.size());
      const std::size_t plain = alphabet_.plain_prefix(text);
      cells_.insert(cells_.end(), text.begin(), text.begin() + plain);
      in_.advance(plain);
      for (const char byte : text.substr(plain, 4 * Alphabet::block_size)) {
        if (const char cell = alphabet_.cell(byte)) {
          if (alphabet_.is_mark(cell)) marks_.add(in_, cell);
          cells_.push_back(cell);
        } else if (byte != ' ') {
          break;
        }
        in_.advance();
      }
    }
  }

  void make_room(std::size_t more) {
    const std::size_t needed = cells_.size() + more;
    if (needed <= cells_.capacity()) return;
    try {
      cells_.reserve(needed > proof_of_size ? most_cells_ : std::min(2 * needed, most_cells_));
    } catch (const std::bad_alloc&) {
      cells_.reserve(std::min(2 * needed, most_cells_));  // The address space is limited.
    }
  }

  /// Passes the cells that are left on this line, and returns their number.
  std::uint64_t count_surplus() {
    std::uint64_t surplus = 0;
    for (; !in_.at_line_end(alphabet_) && alphabet_.has(in_.peek()); in_.advance()) ++surplus;
    return surplus;
  }

  [[noreturn]] void fail_foreign(const std::string& place) {
    in_.fail_unexpected(alphabet_.describe() + " in " + place);
  }

  void finish_row(const Shape& shape, int row) {
    const std::size_t found = cells_.size() - static_cast<std::size_t>(row) * shape.size.cols;
    const bool full = found == static_cast<std::size_t>(shape.size.cols) && found != 0;
    if (in_.at_line_end(alphabet_)) {
      if (!full) fail_row_length(in_, in_.position(), shape, row, found);
    } else if (alphabet_.has(in_.peek())) {
      const Position where = in_.position();
      fail_row_length(in_, where, shape, row, found + count_surplus());
    } else if (full && !shape.bare) {
      in_.fail_unexpected("the end of " + shape.name_row(row));
    } else {
      fail_foreign(shape.name_row(row));
    }
  }

  /// Called when the first line has more cells than a row, so it must hold the whole grid. The next
  /// case's header may follow on the same line. If digits are also cells, that is accepted only
  /// when this grid's own header is on the line too.
  void finish_one_line(const Shape& shape, bool on_header_line) {
    const Position surplus = in_.position();
    take(shape.cells() - cells_.size());
    const bool complete = cells_.size() == shape.cells();
    const bool at_end = in_.at_line_end(alphabet_);
    const int next = in_.peek();
    if (complete && (at_end || (is_digit(next) && (on_header_line || !alphabet_.has(next)))))
      return;
    if (at_end || alphabet_.has(next)) {
      fail_row_length(in_, surplus, shape, 0, cells_.size() + count_surplus());
    }
    if (complete) in_.fail_unexpected("the end of the grid");
    if (cells_.size() == static_cast<std::size_t>(shape.size.cols)) finish_row(shape, 0);
    fail_foreign(shape.name_row(static_cast<int>(cells_.size() / shape.size.cols)));
  }

  grid::Grid<char> finish(int rows, int cols) {
    marks_.check_complete(in_);
    return {rows, cols, std::move(cells_)};
  }

  Scanner& in_;
  const Alphabet& alphabet_;
  MarkTally marks_;
  std::size_t most_cells_;
  std::vector<char> cells_;
};

/// Fails if the header's line goes on with numbers alone, where those cannot be cells.
void refuse_longer_header(Scanner& in, const Alphabet& alphabet) {
  const Position surplus = in.position();
  if (!in.starts_number() || alphabet.has(in.peek())) return;
  constexpr std::size_t most_ahead = 200;
  const std::size_t ahead = in.look_at_line(most_ahead).size();
  const std::size_t before = surplus.offset - surplus.line_offset;
  const std::string_view line = in.kept_from(surplus.line_offset).substr(0, before + ahead);
  if (line.empty() || line.find_first_not_of("0123456789+- \t,;") != std::string_view::npos) return;
  const auto count_in = [](std::string_view text) {
    constexpr std::array words{"no", "one", "two", "three", "four", "five", "six", "seven"};
    std::size_t count = 0;
    for (std::size_t i = 0; i != text.size(); ++i) {
      if (is_digit(text[i]) && (i == 0 || !is_digit(text[i - 1]))) ++count;
    }
    return count < words.size() ? words.at(count) : std::to_string(count);
  };
  in.fail(surplus, "this header has " + count_in(line) + " numbers, but must have " +
                       count_in(line.substr(0, before)));
}

[[noreturn]] void fail_memory(Scanner& in) {
  in.fail(in.value(), "there is not enough memory for this grid");
}

}  // namespace

grid::Grid<char> scan_grid(Scanner& in, const Shape& shape, const Alphabet& alphabet) {
  in.begin_text("a grid", alphabet);
  if (std::vector<char> cells; scan_clean_grid(in, shape, alphabet, cells)) {
    return {shape.all_rows(), shape.size.cols, std::move(cells)};
  }
  if (in.value().line == shape.line) refuse_longer_header(in, alphabet);
  try {
    return GridScanner(in, alphabet, shape.cells()).scan(shape, in.value().line == shape.line);
  } catch (const std::bad_alloc&) {
    fail_memory(in);
  }
}

grid::Grid<char> scan_bare_grid(Scanner& in, const Alphabet& alphabet) {
  in.begin_text("a grid", alphabet);
  try {
    return GridScanner(in, alphabet, max_cells).scan_bare();
  } catch (const std::bad_alloc&) {
    fail_memory(in);
  }
}

Position locate_cell(const Window& text, Position start, const Alphabet& alphabet,
                     std::size_t index) {
  Position at = start;
  char previous = 0;
  for (const char byte : text.kept_from(start.offset)) {
    if (alphabet.has(byte) && index-- == 0) return at;
    ++at.offset;
    if (is_line_break(byte)) {
      at.line += previous == '\r' && byte == '\n' ? 0 : 1;
      at.line_offset = at.offset;
    }
    previous = byte;
  }
  return start;
}

}  // namespace statewalk::judge
