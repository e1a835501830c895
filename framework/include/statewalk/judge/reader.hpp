#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <statewalk/grid/grid.hpp>
#include <statewalk/grid/volume.hpp>
#include <statewalk/judge/detail/field.hpp>
#include <statewalk/judge/format.hpp>
#include <statewalk/judge/input_error.hpp>
#include <statewalk/judge/name_table.hpp>

namespace statewalk::judge {

/// The most cells that one grid may have.
inline constexpr std::int64_t max_cells = 250'000'000;

/// Whole numbers from `least` to `most`, both included.
struct Range {
  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

struct Size {
  int rows = 0;
  int cols = 0;
};

/// Characters that a grid must have. They need not be repeated in its alphabet.
struct Marks {
  std::string_view once{};
  std::string_view at_least_once{};
};

constexpr Marks once(std::string_view marks) { return {.once = marks}; }
constexpr Marks at_least_once(std::string_view marks) { return {.at_least_once = marks}; }

/// A place in the input, to remember for Reader::fail.
struct Position {
  std::uint64_t line = 1;
  std::uint64_t line_offset = 0;  ///< Bytes before the line.
  std::uint64_t offset = 0;       ///< Bytes before the place.
};

struct Token {
  std::string text;
  Position position;
};

/// What a puzzle that finds its own cases has found.
enum class NextCase : std::uint8_t { none, found };

/// Fills a prefix of the span with the bytes available now, waiting only if there are none, and
/// returns their number: 0 at the end. What it throws passes through the reader.
using Source = std::function<std::size_t(std::span<char>)>;

struct ReaderOptions {
  /// Whether input is held to the judge's own limits too.
  bool strict = false;
  /// Called for each piece of text that is skipped, with "FILE:LINE:COLUMN: note: ...".
  std::function<void(const std::string&)> on_note{};
};

/// Reads a judge file, one case at a time; docs/input.md gives the rules. It asks its source for no
/// more than the current case needs. Bad input throws InputError, after which the reader must not
/// be used again.
///
/// A `name` says what a value is, as it would stand in "expected ...": "the entry column". A
/// `judge` range is held only under ReaderOptions::strict. An empty alphabet admits any character.
class Reader {
 public:
  Reader(Source source, std::string file_name, const Format& format, ReaderOptions options = {});
  /// Reads a copy of `text`, under the file name "input".
  explicit Reader(std::string_view text, const Format& format = {}, ReaderOptions options = {});
  Reader(Reader&& other) noexcept;
  Reader& operator=(Reader&& other) noexcept;
  ~Reader();

  /// Moves to the next case; false after the last. What precedes the cases, such as a map for many
  /// queries, is read before the first call.
  [[nodiscard]] bool next_case();
  /// The same for a file that no Framing describes. `find` passes whatever precedes a case.
  [[nodiscard]] bool next_case(const std::function<NextCase()>& find);
  /// Counted from 1; 0 before the first case.
  [[nodiscard]] std::uint64_t case_number() const;
  [[nodiscard]] bool strict() const;

  /// A whole number that lies in `range` and fits `T`.
  template <std::signed_integral T = std::int64_t>
  T integer(std::string_view name, Range range = {}, Range judge = {}) {
    range.least = std::max<std::int64_t>(range.least, std::numeric_limits<T>::min());
    range.most = std::min<std::int64_t>(range.most, std::numeric_limits<T>::max());
    return static_cast<T>(read_integer(name, range, judge));
  }
  /// The whole number that a token spells.
  std::int64_t integer(const Token& token, std::string_view name, Range range = {});

  /// A finite number such as "2", "-0.5" or "1e-3".
  double real(std::string_view name, double least = std::numeric_limits<double>::lowest(),
              double most = std::numeric_limits<double>::max());

  /// The characters up to the next blank.
  std::string word(std::string_view name, std::string_view alphabet = {}, Range length = {});

  /// The same with its place, for a word that may be a number.
  Token token(std::string_view name, std::string_view alphabet = {});

  /// The words from the next one to the end of its line: at least one.
  std::vector<Token> line(std::string_view name, std::string_view alphabet = {});

  /// The next line that is not empty, or the rest of this one: with its indent, without trailing
  /// blanks, and with any no-break space as a blank. One of more than `longest` bytes is refused.
  std::string raw_line(std::string_view name, std::int64_t longest = max_cells);

  /// All the whole numbers on that line, whatever stands between them: "p=0,4 v=3,-3" has four. A
  /// '-' after a digit is no sign, so "2-4" is 2 and 4.
  std::vector<std::int64_t> integers(std::string_view name, Range count = {}, Range range = {});

  /// Takes that line apart, by a pattern with one field for each type:
  ///
  ///     const auto [room, gold, doors] = in.match<std::string, int, std::vector<std::string>>(
  ///         "Room {a name} holds {the gold}; door[s] lead[s] to [{a name}, ...]");
  ///
  /// docs/input.md gives the syntax. A faulty pattern throws std::invalid_argument.
  template <class... Fields>
  std::tuple<Fields...> match(std::string_view pattern) {
    std::optional<std::tuple<Fields...>> values = try_match<Fields...>(pattern);
    if (!values) fail_match();
    return std::move(*values);
  }
  /// The same, but if the line has another shape or the file has ended, it reads nothing. If a
  /// `match` then fails too, its error comes from the patterns that got furthest.
  template <class... Fields>
  [[nodiscard]] std::optional<std::tuple<Fields...>> try_match(std::string_view pattern) {
    std::tuple<Fields...> values{};
    const auto erase_types = [](Fields&... each) {
      return std::array<detail::PatternField, sizeof...(Fields)>{detail::field_for(each)...};
    };
    if (!read_fields(pattern, std::apply(erase_types, values))) return std::nullopt;
    return values;
  }

  /// Whether nothing but blanks and empty lines is left.
  [[nodiscard]] bool at_end();
  /// Whether the line just read is followed by an empty one, or by the end. It passes that line, so
  /// the next call asks about the next section.
  [[nodiscard]] bool at_section_end();

  /// A header "ROWS COLUMNS": both positive, and at most `max_cells` together.
  Size size(Range judge_rows = {}, Range judge_cols = {});
  /// The same for a header "WIDTH HEIGHT".
  Size size_width_first(Range judge_cols = {}, Range judge_rows = {});

  /// A grid of characters, one row a line or all on one line. Blanks between cells are skipped,
  /// unless the alphabet has ' '.
  grid::Grid<char> grid(Size size, std::string_view alphabet, const Marks& marks = {});
  /// A bare grid, which ends at an empty line or with the file.
  grid::Grid<char> grid(std::string_view alphabet, const Marks& marks = {});
  /// The same with rows of any length, in which blanks count. It is padded with blanks.
  grid::Grid<char> ragged_grid(std::string_view alphabet, const Marks& marks = {});
  /// `levels` grids of one size, one after another.
  grid::Volume<char> volume(int levels, Size size, std::string_view alphabet,
                            const Marks& marks = {});
  /// The case of a file framed by judge::blocks, its rows padded with blanks to one length.
  grid::Grid<char> block(const Marks& marks = {});

  /// A grid of numbers or words, each of which `read_cell` reads from this reader:
  ///
  ///     auto heights = in.table(in.size(), [&] { return in.integer<int>("a height", {0, 99}); });
  ///
  /// Without a size, the table ends at an empty line or with the file.
  template <std::invocable ReadCell>
  auto table(std::optional<Size> size, ReadCell read_cell) {
    using Value = std::invoke_result_t<ReadCell&>;
    std::vector<Value> cells;
    const Size found = read_table(size, [&] { cells.push_back(read_cell()); });
    return grid::Grid<Value>(found.rows, found.cols, std::move(cells));
  }
  /// The same for `table({rows, cols}, ...)`.
  template <std::size_t Two, std::invocable ReadCell>
    requires(Two == 2)
  auto table(const int (&size)[Two], ReadCell read_cell) {  // NOLINT(*-avoid-c-arrays)
    return table(Size{size[0], size[1]}, std::move(read_cell));
  }
  template <std::invocable ReadCell>
  auto table(ReadCell read_cell) {
    return table(std::nullopt, std::move(read_cell));
  }

  /// Where the value read last begins.
  [[nodiscard]] Position position() const;

  /// Reports a remark on the input, as ReaderOptions::on_note says.
  void note(Position where, std::string_view message);

  /// Throws an InputError that points at the value read last, for a puzzle's own validation.
  [[noreturn]] void fail(std::string_view message);
  [[noreturn]] void fail(Position where, std::string_view message);
  /// The same for a cell of the grid, table or block that was just read.
  [[noreturn]] void fail(grid::Cell where, std::string_view message);

 private:
  struct Parts;

  std::int64_t read_integer(std::string_view name, Range range, Range judge);
  bool read_fields(std::string_view pattern, std::span<const detail::PatternField> fields);
  [[noreturn]] void fail_match();
  Size read_table(std::optional<Size> size, const std::function<void()>& read_cell);

  std::unique_ptr<Parts> parts_;
};

}  // namespace statewalk::judge
