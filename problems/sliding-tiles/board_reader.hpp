#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/judge/reader.hpp>

#include "frame.hpp"

namespace statewalk::tiles {

/// A board as a file gives it.
struct WrittenBoard {
  int cols = 0;
  Board tiles{};
  judge::Position position{};
  bool has_x = false;  ///< Whether the blank is written as POJ 1077 writes it.
};

/// Reads the forms that docs/puzzles.md lists, and tells them apart by their content.
class BoardReader {
 public:
  /// Without a `width`, boards are square.
  explicit BoardReader(std::optional<std::int64_t> width) : width_(width) {}

  void begin_file() { *this = BoardReader(width_); }
  /// Reads up to the first line of the next board; false if there is none.
  bool find(judge::Reader& in);
  WrittenBoard read(judge::Reader& in);

 private:
  using Tokens = std::vector<judge::Token>;

  [[nodiscard]] bool is_size(std::size_t cells) const;
  [[nodiscard]] int columns_for(judge::Reader& in) const;
  [[nodiscard]] bool is_row_of_square() const;
  int read_square(judge::Reader& in, int side, Tokens all);
  void drop_line_number(judge::Reader& in);

  std::optional<std::int64_t> width_;
  Tokens tokens_;
  int listed_cols_ = 0;  // If brackets group the line into rows.
  bool is_first_line_ = true;
  std::optional<bool> numbers_lines_;  // As the file's first board does.
};

}  // namespace statewalk::tiles
