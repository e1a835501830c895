#include "drawing.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace statewalk::sokoban {
namespace {

constexpr std::string_view xsb_tiles = "#.$*@+-_";
// The .sok format has letters for the player and the boxes too.
constexpr std::string_view written = "#.$*@+ -_pPbB";
constexpr std::string_view meaning = "#.$*@+   @+$*";
constexpr std::string_view run_marks = "0123456789()|";

/// A few characters can spell a vast level, so these have a lower limit than other grids.
constexpr std::size_t most_run_length_cells = 1'000'000;

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Without its comment, and the commas that spreadsheets leave at the end of a line. A ';' that
/// more tiles follow at once is no comment, but a slip or a separator, and is refused later.
std::string_view trimmed(std::string_view line) {
  const std::size_t mark = line.find(';');
  const bool is_inner = mark != std::string_view::npos && mark != 0 && mark + 1 != line.size() &&
                        !is_among(line[mark - 1], " \t") && is_among(line[mark + 1], xsb_tiles);
  if (!is_inner) line = line.substr(0, mark);
  return line.substr(0, line.find_last_not_of(" \t,;") + 1);
}

/// Whether a line begins and ends with a wall, apart from floor and the marks of runs. A title
/// such as "#12" or "Bob #2b" does not.
bool is_walled(std::string_view line) {
  if (line.empty() || is_digit(line.back())) return false;
  constexpr std::string_view outside = " -_0123456789()|";
  const std::size_t first = line.find_first_not_of(outside);
  return first != std::string_view::npos && is_among(line[first], "#*B") &&
         is_among(line[line.find_last_not_of(outside)], "#*B");
}

judge::Position moved(judge::Position where, std::size_t columns) {
  where.offset += columns;
  return where;
}

[[noreturn]] void fail_run_length(judge::Reader& in, judge::Position where) {
  in.fail(where, "a run-length encoded level may have at most " +
                     std::to_string(most_run_length_cells) + " cells");
}

/// Spells out runs such as "3#" and "2(#-)".
std::string expanded(judge::Reader& in, std::string_view line, judge::Position where) {
  struct Group {
    std::size_t begin;
    std::size_t count;
  };
  std::string text;
  std::vector<Group> open;
  for (std::size_t at = 0; at != line.size(); ++at) {
    const judge::Position here = moved(where, at);
    Group run{text.size(), is_digit(line[at]) ? 0U : 1U};
    for (; at != line.size() && is_digit(line[at]); ++at) {
      run.count = 10 * run.count + (line[at] - '0');
      if (run.count > most_run_length_cells) fail_run_length(in, here);
    }
    if (at == line.size() || run.count == 0 || (line[at] == ')' && run.count != 1)) {
      in.fail(here, "expected a positive count and then the tile that it repeats, such as 3#");
    }
    if (line[at] == '(') {
      open.push_back(run);
      continue;
    }
    if (line[at] != ')') {
      text += line[at];
    } else if (open.empty()) {
      in.fail(here, "this ')' closes no '('");
    } else {
      run = open.back();
      open.pop_back();
    }
    const std::size_t length = text.size() - run.begin;
    if (run.begin + length * run.count > most_run_length_cells) fail_run_length(in, here);
    for (std::size_t i = 1; i < run.count && length != 0; ++i) text.append(text, run.begin, length);
  }
  if (!open.empty()) in.fail(moved(where, line.size()), "expected ')'");
  return text;
}

}  // namespace

bool Drawing::is_row(std::string_view line) {
  line = trimmed(line);
  const std::string_view text = line.substr(std::min(line.find_first_not_of(" \t,"), line.size()));
  if (text.starts_with(';') || text.starts_with("::") || !is_among('#', line)) return false;
  if (is_whole_level(line)) return true;
  const bool has_any_notation = is_walled(line);
  std::size_t cells = 0;
  std::size_t foreign = 0;
  for (const char letter : line) {
    if (is_among(letter, " \t,;")) continue;
    const bool is_cell = has_any_notation ? is_among(letter, written) || is_among(letter, run_marks)
                                          : is_among(letter, xsb_tiles);
    ++(is_cell ? cells : foreign);
  }
  // A title such as "#1." is mostly tiles too, but has only one wall, and no box or player.
  const bool is_numbered_title = !has_any_notation && foreign != 0 &&
                                 std::ranges::count(line, '#') == 1 &&
                                 line.find_first_of("$@+") == std::string_view::npos;
  return cells > foreign && !is_numbered_title;
}

bool Drawing::is_whole_level(std::string_view line) {
  line = trimmed(line);
  return line.find("#|") != std::string_view::npos &&
         line.find_first_of("@+pP") != std::string_view::npos;
}

bool Drawing::is_outside(std::string_view line) {
  line = trimmed(line);
  return !line.empty() && line.find_first_not_of(is_walled(line) ? " -_*B0123456789()" : " -_") ==
                              std::string_view::npos;
}

void Drawing::add(judge::Reader& in, std::string_view line, judge::Position where) {
  line = trimmed(line);
  for (std::size_t at = 0; at != line.size(); ++at) {
    if (is_among(line[at], written) || is_among(line[at], run_marks)) continue;
    const bool is_visible = line[at] > ' ' && line[at] <= '~';
    in.fail(moved(where, at), "expected one of '#.$*@+-_' or a blank, but found " +
                                  (line[at] == '\t' ? "a tab"
                                   : is_visible     ? '\'' + std::string(1, line[at]) + '\''
                                                    : "another character"));
  }
  if (line.find_first_of(run_marks) == std::string_view::npos)
    return add_row(in, line, where, true);
  is_run_length_ = true;
  const std::string rows = expanded(in, line, where);
  for (std::size_t at = 0; at < rows.size();) {
    const std::size_t end = std::min(rows.find('|', at), rows.size());
    add_row(in, std::string_view(rows).substr(at, end - at), where, false);
    at = end + 1;
  }
}

void Drawing::add_row(judge::Reader& in, std::string_view row, judge::Position where,
                      bool is_plain) {
  cols_ = std::max(cols_, row.size());
  const std::size_t cells = (rows_.size() + 1) * std::max<std::size_t>(cols_, 1);
  if (is_run_length_ && cells > most_run_length_cells) fail_run_length(in, where);
  if (cells > judge::max_cells) {
    in.fail(where, "this level passes the limit of " + std::to_string(judge::max_cells) + " cells");
  }
  for (const char letter : row) tiles_ += meaning[written.find(letter)];
  rows_.push_back({tiles_.size(), where, is_plain});
}

grid::Grid<char> Drawing::map() const {
  std::vector<char> cells(rows_.size() * cols_, ' ');
  std::size_t begin = 0;
  for (std::size_t row = 0; row != rows_.size(); begin = rows_[row++].end) {
    tiles_.copy(cells.data() + row * cols_, rows_[row].end - begin, begin);
  }
  return {static_cast<int>(rows_.size()), static_cast<int>(cols_), std::move(cells)};
}

judge::Position Drawing::position_of(grid::Cell at) const {
  const Row& row = rows_[at.row];
  const std::size_t length = row.end - (at.row == 0 ? 0 : rows_[at.row - 1].end);
  return moved(row.position, row.is_plain ? std::min<std::size_t>(at.col, length) : 0);
}

}  // namespace statewalk::sokoban
