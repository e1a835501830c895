#include "board_reader.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace statewalk::tiles {
namespace {

constexpr std::string_view tile_letters = "0123456789xX_";
constexpr std::string_view gaps = " \t\v\f,;[](){}|";
constexpr std::int64_t longest_line = 1 << 16;
constexpr int longest_side = 5;

bool is_among(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

bool is_blank_tile(std::string_view text) { return text == "x" || text == "X" || text == "_"; }

/// A title is mostly foreign characters, and not one repeated; a board with a typo is neither.
bool is_title(std::string_view line) {
  std::string foreign;
  std::size_t known = 0;
  for (const char letter : line) {
    if (is_among(letter, tile_letters)) {
      ++known;
    } else if (!is_among(letter, gaps)) {
      foreign += letter;
    }
  }
  return foreign.size() > known && foreign.find_first_not_of(foreign[0]) != std::string::npos;
}

/// The words of the line that was just read. The first may end as a list's numbers do: "12.".
std::vector<judge::Token> split(judge::Reader& in, std::string_view line) {
  std::vector<judge::Token> tokens;
  const auto place = [&](std::size_t column) {
    judge::Position at = in.position();
    at.offset += column;
    return at;
  };
  for (std::size_t at = 0; (at = line.find_first_not_of(gaps, at)) != std::string_view::npos;) {
    std::size_t end = std::min(line.find_first_not_of(tile_letters, at), line.size());
    tokens.push_back({std::string(line.substr(at, end - at)), place(at)});
    const std::string_view rest = line.substr(end);
    if (tokens.size() == 1 && end != at && (rest.starts_with(". ") || rest.starts_with(": ")))
      ++end;
    if (end != line.size() && !is_among(line[end], gaps)) {
      in.fail(place(end), "expected a tile in a board: a number, or 0 or x for the blank");
    }
    at = end;
  }
  return tokens;
}

/// Makes a token of each character of the only one.
void split_digits(std::vector<judge::Token>& tokens) {
  judge::Token whole = std::move(tokens.front());
  tokens.clear();
  for (const char digit : whole.text) {
    tokens.push_back({{digit}, whole.position});
    ++whole.position.offset;
  }
}

}  // namespace

bool BoardReader::find(judge::Reader& in) {
  for (tokens_.clear(); tokens_.empty();) {
    if (in.at_end()) return false;
    std::string line = in.raw_line("a board of at most 25 cells", longest_line);
    line.erase(std::min(line.find('#'), line.size()));
    if (line.find_first_not_of(gaps) == std::string::npos) continue;
    if (std::exchange(is_first_line_, false) && is_title(line)) {
      in.note(in.position(), "skipped the title");
    } else {
      tokens_ = split(in, line);
      // In a list of rows, "[[1, 2, 3], [4, 0, 5]]", the first gives the width.
      const std::size_t row_end = line.find(']');
      const bool is_nested =
          row_end != std::string::npos && line.find('[', row_end) != std::string::npos;
      listed_cols_ = !is_nested ? 0 : static_cast<int>(split(in, line.substr(0, row_end)).size());
    }
  }
  return true;
}

bool BoardReader::is_size(std::size_t cells) const {
  if (cells == 0 || cells > most_cells) return false;
  if (width_) return cells % *width_ == 0;
  std::size_t side = 1;
  while (side * side < cells) ++side;
  return side * side == cells;
}

int BoardReader::columns_for(judge::Reader& in) const {
  const std::string has = "this board has " + std::to_string(tokens_.size()) + " cells";
  if (tokens_.size() > most_cells) {
    in.fail(tokens_[most_cells].position, has + ", and the most is 25; put one board on a line");
  }
  if (listed_cols_ != 0) {
    if (tokens_.size() % listed_cols_ == 0 && width_.value_or(listed_cols_) == listed_cols_)
      return listed_cols_;
    in.fail(tokens_[0].position, has + ", which do not make rows of " +
                                     std::to_string(listed_cols_) + " like its first" +
                                     (width_ ? ", or that is not the width that is set" : ""));
  }
  if (!is_size(tokens_.size())) {
    in.fail(
        tokens_[0].position,
        has + (width_ ? ", which is no multiple of the width, " + std::to_string(*width_)
                      : ", which make no square; put each board on one line, or a square's "
                        "size above its rows, and give a rectangle's columns with --set width=N"));
  }
  int cols = static_cast<int>(width_.value_or(1));
  while (!width_ && cols * cols < std::ssize(tokens_)) ++cols;
  return cols;
}

/// Whether the line is too short for a board, or has a tile that shows it to be a row of one.
bool BoardReader::is_row_of_square() const {
  const std::size_t side = tokens_.size();
  if (width_ || side < 3 || side > longest_side || numbers_lines_.value_or(false)) return false;
  const auto is_large = [](const judge::Token& tile) {
    return tile.text.size() > 1 || (tile.text >= "4" && tile.text <= "9");
  };
  return side == 3 ||
         std::ranges::any_of(tokens_.begin() + (side == 5 ? 1 : 0), tokens_.end(), is_large);
}

/// Reads the rows that follow those `all` has, and returns the width.
int BoardReader::read_square(judge::Reader& in, int side, Tokens all) {
  const judge::Position header = tokens_.front().position;
  const std::string square = "a board of size " + std::to_string(side) + ", as line " +
                             std::to_string(header.line) + " says, ";
  const std::size_t cells = static_cast<std::size_t>(side) * side;
  while (all.size() < cells) {
    if (!find(in))
      in.fail(
          header,
          square +
              "has more rows than the file has left; a board that is not square goes on one line");
    // The number was that of the boards, each on its line.
    if (all.empty() && std::ssize(tokens_) > longest_side && is_size(tokens_.size()))
      return columns_for(in);
    if (tokens_.size() == 1 && side <= 3) split_digits(tokens_);
    if (std::ssize(tokens_) != side && !(all.empty() && tokens_.size() == cells)) {
      in.fail(tokens_[0].position, square + "has " + std::to_string(side) +
                                       " cells in a row, but this row has " +
                                       std::to_string(tokens_.size()));
    }
    all.insert(all.end(), tokens_.begin(), tokens_.end());
  }
  tokens_ = std::move(all);
  return side;
}

/// One number too many may be the line's own, or a slip. So all of a file's boards must agree.
void BoardReader::drop_line_number(judge::Reader& in) {
  const bool is_numbered = listed_cols_ == 0 && !is_size(tokens_.size()) && tokens_.size() > 4 &&
                           is_size(tokens_.size() - 1) && !is_blank_tile(tokens_[0].text);
  if (!numbers_lines_) {
    numbers_lines_ = is_numbered;
    if (is_numbered)
      in.note(tokens_[0].position, "the first number of each line is taken as its index");
  }
  if (!*numbers_lines_) return;
  if (!is_numbered)
    in.fail(tokens_[0].position, "expected an index and a board, as on the lines above");
  tokens_.erase(tokens_.begin());
}

WrittenBoard BoardReader::read(judge::Reader& in) {
  WrittenBoard board{.position = tokens_.front().position};
  const std::string first = tokens_.front().text;
  if (tokens_.size() == 1 && first.size() == 1 && first[0] >= '2' &&
      first[0] <= '0' + longest_side) {
    board.cols = read_square(in, first[0] - '0', {});
  } else if (is_row_of_square()) {
    board.cols = read_square(in, static_cast<int>(tokens_.size()), tokens_);
  } else {
    const bool is_zero = first.find_first_not_of('0') == std::string::npos;
    if (tokens_.size() == 1 && first.size() >= 4 && first.size() <= 10 && !is_zero) {
      split_digits(tokens_);
    } else {
      drop_line_number(in);
    }
    board.cols = columns_for(in);
  }
  for (const judge::Token& token : tokens_) {
    board.has_x = board.has_x || token.text == "x" || token.text == "X";
    const std::int64_t number = is_blank_tile(token.text) ? 0 : in.integer(token, "a tile");
    if (number >= std::ssize(tokens_)) {
      in.fail(token.position, "a board of " + std::to_string(tokens_.size()) +
                                  " cells has no tile " + token.text +
                                  "; put each board on one line, with spaces between tiles and 0 "
                                  "or x for the blank, or its size above its rows");
    }
    const auto tile = static_cast<int>(number);
    if (std::ranges::find(board.tiles, tile) != board.tiles.end()) {
      in.fail(token.position, tile == 0 ? "this board has a second blank"
                                        : "this board has a second tile " + std::to_string(tile));
    }
    board.tiles.push_back(tile);
  }
  return board;
}

}  // namespace statewalk::tiles
