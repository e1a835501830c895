#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include <statewalk/grid/grid.hpp>
#include <statewalk/judge/reader.hpp>

namespace statewalk::sokoban {

/// The rows of one level in XSB notation, whatever notation the file has, with their places in it.
class Drawing {
 public:
  /// Whether a line of a collection is a row of a level. One with a stray character counts, and is
  /// then refused: skipping it as a title would silently split a level.
  static bool is_row(std::string_view line);
  /// Whether a line has several rows, and a player.
  static bool is_whole_level(std::string_view line);
  /// Whether a line is all floor, written as '-' or '_', and boxes on goals. Having no wall, it
  /// lies outside any level, whether it is decoration or a rule between two levels.
  static bool is_outside(std::string_view line);

  /// Adds the row, or with '|' the rows, of a line that begins at `where`.
  void add(judge::Reader& in, std::string_view line, judge::Position where);

  [[nodiscard]] bool empty() const { return rows_.empty(); }
  /// Whether it is one row of runs, which a title such as "12#" could be too.
  [[nodiscard]] bool is_lone_run() const { return is_run_length_ && rows_.size() == 1; }
  /// Whether it has any of these XSB characters.
  [[nodiscard]] bool has(std::string_view tiles) const {
    return tiles_.find_first_of(tiles) != std::string::npos;
  }
  [[nodiscard]] grid::Grid<char> map() const;
  [[nodiscard]] judge::Position position_of(grid::Cell at) const;

 private:
  struct Row {
    std::size_t end;  ///< Within `tiles_`.
    judge::Position position;
    bool is_plain;  ///< Whether its columns are those of the file.
  };

  void add_row(judge::Reader& in, std::string_view row, judge::Position where, bool is_plain);

  std::string tiles_;
  std::deque<Row> rows_;
  std::size_t cols_ = 0;
  bool is_run_length_ = false;
};

}  // namespace statewalk::sokoban
