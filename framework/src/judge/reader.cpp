#include <stdexcept>

#include <statewalk/judge/reader.hpp>

#include "judge/blocks.hpp"
#include "judge/cases.hpp"
#include "judge/grids.hpp"
#include "judge/lines.hpp"
#include "judge/match.hpp"
#include "judge/values.hpp"

namespace statewalk::judge {
namespace {

/// Error messages need the input position of a table's cells. A Position is larger than a cell, so
/// it is kept only for the first this many.
constexpr std::size_t most_table_places = std::size_t{1} << 16U;

}  // namespace

struct Reader::Parts {
  Scanner in;
  Cases cases{};
  Shape header{};  // The one read last.
  Alphabet letters{};
  Mismatch mismatch{};

  // The grid read last, to find its cells again.
  Alphabet cells{};
  Position grid_start{};
  std::size_t grid_cols = 0;
  std::deque<Position> block_rows{};
  std::vector<Position> table_cells{};

  Size read_header(bool width_first, Range judge_first, Range judge_second) {
    const std::int64_t first = scan_integer(in, width_first ? "the width" : "the number of rows",
                                            {.least = 1}, judge_first);
    const Position start = in.value();
    const std::int64_t second = scan_integer(
        in, width_first ? "the height" : "the number of columns", {.least = 1}, judge_second);
    check_size(in, start, 1, first, second);
    in.set_value(start);
    header.size = {static_cast<int>(width_first ? second : first),
                   static_cast<int>(width_first ? first : second)};
    header.line = start.line;
    return header.size;
  }

  /// Checks the size again, because the puzzle may have supplied it instead of reading a header.
  Shape shape_of(int levels, Size size) {
    check_size(in, in.value(), levels, size.rows, size.cols);
    const bool from_header = size.rows == header.size.rows && size.cols == header.size.cols;
    return {size, from_header ? header.line : 0, false, levels};
  }

  const Alphabet& alphabet_of_grid(std::string_view alphabet, const Marks& marks) {
    cells.assign(alphabet, marks, in.format());
    block_rows.clear();
    table_cells.clear();
    return cells;
  }

  const Alphabet& alphabet_of_word(std::string_view alphabet) {
    letters.assign(alphabet, {}, in.format());
    return letters;
  }

  grid::Grid<char> remember(grid::Grid<char>&& found) {
    grid_start = in.value();
    grid_cols = found.cols();
    return std::move(found);
  }

  [[nodiscard]] Position locate(grid::Cell at) const {
    if (grid_cols == 0 || at.row < 0 || at.col < 0) return in.value();
    if (block_rows.empty()) return locate_cell(in, grid_start, cells, at.row * grid_cols + at.col);
    if (static_cast<std::size_t>(at.row) >= block_rows.size()) return grid_start;
    return locate_column(in, block_rows[at.row], at.col);
  }
};

Reader::Reader(Source source, std::string file_name, const Format& format, ReaderOptions options)
    : parts_(new Parts{
          {Window(std::move(source)), std::move(file_name), format, std::move(options)}}) {}

Reader::Reader(std::string_view text, const Format& format, ReaderOptions options)
    : parts_(new Parts{{Window(text), "input", format, std::move(options)}}) {}

Reader::Reader(Reader&& other) noexcept = default;
Reader& Reader::operator=(Reader&& other) noexcept = default;
Reader::~Reader() = default;

bool Reader::next_case() { return parts_->cases.next(parts_->in); }
bool Reader::next_case(const std::function<NextCase()>& find) {
  return parts_->cases.next(parts_->in, find);
}
std::uint64_t Reader::case_number() const { return parts_->in.case_number(); }
bool Reader::strict() const { return parts_->in.strict(); }

std::int64_t Reader::read_integer(std::string_view name, Range range, Range judge) {
  return scan_integer(parts_->in, name, range, judge);
}

std::int64_t Reader::integer(const Token& token, std::string_view name, Range range) {
  return parse_integer(parts_->in, token, name, range);
}

double Reader::real(std::string_view name, double least, double most) {
  return scan_real(parts_->in, name, least, most);
}

std::string Reader::word(std::string_view name, std::string_view alphabet, Range length) {
  return scan_word(parts_->in, name, parts_->alphabet_of_word(alphabet), length);
}

Token Reader::token(std::string_view name, std::string_view alphabet) {
  return {word(name, alphabet), position()};
}

std::vector<Token> Reader::line(std::string_view name, std::string_view alphabet) {
  return scan_line(parts_->in, name, parts_->alphabet_of_word(alphabet));
}

std::string Reader::raw_line(std::string_view name, std::int64_t longest) {
  return scan_raw_line(parts_->in, name, longest);
}

std::vector<std::int64_t> Reader::integers(std::string_view name, Range count, Range range) {
  return scan_integers(parts_->in, name, count, range);
}

bool Reader::read_fields(std::string_view pattern, std::span<const detail::PatternField> fields) {
  return scan_match(parts_->in, pattern, fields, parts_->mismatch);
}

void Reader::fail_match() { fail_mismatch(parts_->in, parts_->mismatch); }

bool Reader::at_end() {
  parts_->in.open();
  return parts_->in.skip_space() == Window::end;
}

bool Reader::at_section_end() { return scan_section_end(parts_->in); }

Size Reader::size(Range judge_rows, Range judge_cols) {
  return parts_->read_header(false, judge_rows, judge_cols);
}

Size Reader::size_width_first(Range judge_cols, Range judge_rows) {
  return parts_->read_header(true, judge_cols, judge_rows);
}

grid::Grid<char> Reader::grid(Size size, std::string_view alphabet, const Marks& marks) {
  return parts_->remember(
      scan_grid(parts_->in, parts_->shape_of(1, size), parts_->alphabet_of_grid(alphabet, marks)));
}

grid::Grid<char> Reader::grid(std::string_view alphabet, const Marks& marks) {
  return parts_->remember(scan_bare_grid(parts_->in, parts_->alphabet_of_grid(alphabet, marks)));
}

grid::Grid<char> Reader::ragged_grid(std::string_view alphabet, const Marks& marks) {
  const Alphabet& cells = parts_->alphabet_of_grid(alphabet, marks);
  parts_->in.begin_line("a grid");
  return parts_->remember(scan_block(parts_->in, cells, BlockEnd::empty_line, parts_->block_rows));
}

grid::Volume<char> Reader::volume(int levels, Size size, std::string_view alphabet,
                                  const Marks& marks) {
  const Shape shape = parts_->shape_of(levels, size);
  return {levels, parts_->remember(
                      scan_grid(parts_->in, shape, parts_->alphabet_of_grid(alphabet, marks)))};
}

grid::Grid<char> Reader::block(const Marks& marks) {
  const Framing& framing = parts_->in.format().framing;
  if (framing.kind != Framing::Kind::blocks) {
    throw std::logic_error("Reader::block needs a format that is framed by judge::blocks");
  }
  return parts_->remember(scan_block(parts_->in, parts_->alphabet_of_grid(framing.cells, marks),
                                     BlockEnd::other_line, parts_->block_rows));
}

Size Reader::read_table(std::optional<Size> size, const std::function<void()>& read_cell) {
  parts_->grid_cols = 0;
  std::vector<Position> places;
  const auto shape = size ? std::optional(parts_->shape_of(1, *size)) : std::nullopt;
  const Size found = scan_table(parts_->in, shape, [&] {
    read_cell();
    if (places.size() < most_table_places) places.push_back(position());
  });
  parts_->table_cells = std::move(places);
  parts_->grid_cols = found.cols;
  return found;
}

Position Reader::position() const { return parts_->in.value(); }

void Reader::note(Position where, std::string_view message) { parts_->in.note(where, message); }

void Reader::fail(std::string_view message) { fail(position(), message); }
void Reader::fail(Position where, std::string_view message) { parts_->in.fail(where, message); }
void Reader::fail(grid::Cell where, std::string_view message) {
  const std::vector<Position>& table = parts_->table_cells;
  if (table.empty()) fail(parts_->locate(where), message);
  const std::size_t index = where.row * parts_->grid_cols + where.col;
  if (index < table.size()) fail(table[index], message);
  fail(table.front(), "row " + std::to_string(where.row + 1) + ", column " +
                          std::to_string(where.col + 1) +
                          " of this table: " + std::string(message));
}

}  // namespace statewalk::judge
