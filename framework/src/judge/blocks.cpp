#include "judge/blocks.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <statewalk/core/detail/text.hpp>

#include "judge/shape.hpp"

namespace statewalk::judge {
namespace {

constexpr std::size_t bytes_scanned_for_block = 64 << 10;

/// Whether the next line is a row of a block. A line with a wall and mostly cells counts as a row
/// even if it has a stray character, which is then reported as an error. Skipping the line as a
/// title would silently split the block in two.
bool at_row(Scanner& in, const Alphabet& alphabet) {
  std::size_t cells = 0;
  std::size_t foreign = 0;
  bool has_wall = false;
  for (std::size_t ahead = 0; ahead < bytes_scanned_for_block && !ends_line(in.peek(ahead));) {
    const int byte = in.peek(ahead);
    const bool is_cell = byte != ' ' && alphabet.has(byte);
    if (byte == ';' && !is_cell && cells == 0) return false;  // A comment.
    const std::size_t blank = is_cell ? 0 : in.blank_length(ahead);
    if (blank == 0) ++(is_cell ? cells : foreign);
    has_wall = has_wall || byte == in.format().framing.wall;
    ahead += std::max<std::size_t>(blank, 1);
  }
  return has_wall && cells > foreign;
}

bool has_only_blanks_left(Scanner& in) { return ends_line(in.peek(in.past_blanks())); }

/// Appends the row to `cells`, less its trailing blanks.
void scan_row(Scanner& in, const Alphabet& alphabet, MarkTally& marks, std::string& cells) {
  const std::size_t start = cells.size();
  while (!ends_line(in.peek())) {
    if (cells.size() >= max_cells) fail_too_many_cells(in);
    const std::size_t blank = in.blank_length();
    if (const char cell = alphabet.cell(in.peek())) {
      if (alphabet.is_mark(cell)) marks.add(in, cell);
      cells += cell;
      in.advance();
    } else if (in.peek() == ' ' || blank > 1) {
      cells += ' ';
      in.advance(blank);
    } else {
      // The width of a tab or separator is unknown, so one is allowed only at the end of a row.
      if (!has_only_blanks_left(in)) in.fail_unexpected(alphabet.describe());
      in.at_line_end();
    }
  }
  while (cells.size() > start && cells.back() == ' ') cells.pop_back();
}

}  // namespace

bool seek_block(Scanner& in, const Alphabet& cells) {
  while (in.peek() != Window::end) {
    if (at_row(in, cells)) return true;
    in.skip_line();
  }
  return false;
}

grid::Grid<char> scan_block(Scanner& in, const Alphabet& alphabet, BlockEnd end,
                            std::deque<Position>& rows) {
  in.set_value(in.position());
  rows.clear();
  MarkTally marks(alphabet.marks());
  std::string ragged;
  std::deque<std::size_t> starts{0};
  std::size_t cols = 0;
  do {
    rows.push_back(in.position());
    scan_row(in, alphabet, marks, ragged);
    cols = std::max(cols, ragged.size() - starts.back());
    starts.push_back(ragged.size());
    if (rows.size() * cols > max_cells) fail_too_many_cells(in);
    in.skip_line();
  } while (end == BlockEnd::other_line ? at_row(in, alphabet) : !has_only_blanks_left(in));
  marks.check_complete(in);

  std::vector<char> cells(rows.size() * cols, ' ');
  for (std::size_t row = 0; row < rows.size(); ++row) {
    ragged.copy(cells.data() + row * cols, starts[row + 1] - starts[row], starts[row]);
  }
  return {static_cast<int>(rows.size()), static_cast<int>(cols), std::move(cells)};
}

Position locate_column(const Window& text, Position row, int col) {
  for (const char byte : text.kept_from(row.offset)) {
    if (is_line_break(byte) || (!detail::continues_character(byte) && col-- == 0)) break;
    ++row.offset;
  }
  return row;
}

}  // namespace statewalk::judge
