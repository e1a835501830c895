// Sliding-tile puzzles: the fewest moves that put a board in order.

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <statewalk/plugin.hpp>

#include "puzzle.hpp"

namespace statewalk::tiles {
namespace {

struct SlidingTiles {
  using AnyPuzzle = std::variant<Puzzle<16>, Puzzle<most_cells>>;

  static constexpr judge::Format format{.any_case = true};
  static constexpr std::array<Setting, 3> settings{{
      {"width", "", "the number of columns, if the boards are not square"},
      {"goal", "blank-first", "blank-first for 0 1 2 ..., or blank-last for 1 2 ... 0"},
      {"heuristic", "patterns", "manhattan, or patterns to build tables once boards prove hard"},
  }};

  /// Keeps the tables, with their pattern databases, for each size of board in the run.
  class Context {
   public:
    explicit Context(const Settings& given)
        : width_(given.integer("width", 1, most_cells)),
          blank_last_(given.choice("goal", {"blank-first", "blank-last"}) == "blank-last"),
          patterns_(given.choice("heuristic", {"manhattan", "patterns"}) == "patterns") {}

    /// The frame of a board of these tokens.
    Frame frame_for(judge::Reader& in, const std::vector<judge::Token>& tokens) const {
      const std::string has = "this board has " + std::to_string(tokens.size()) + " cells";
      if (tokens.size() > most_cells) {
        in.fail(tokens[most_cells].position, has + ", and the most is 25; put one board on a line");
      }
      const auto cells = static_cast<int>(tokens.size());
      int cols = static_cast<int>(width_.value_or(1));
      while (!width_ && cols * cols < cells) ++cols;
      if (width_ && cells % cols != 0) {
        in.fail(tokens[0].position,
                has + ", which is no multiple of the width, " + std::to_string(cols));
      }
      if (!width_ && cols * cols != cells) {
        in.fail(tokens[0].position, has +
                                        ", which make no square; put each board on one line, and "
                                        "give a rectangle's columns with --set width=N");
      }
      return {cells / cols, cols, blank_last_};
    }

    AnyPuzzle puzzle(const Frame& frame, const Board& board) {
      if (frame.cells() <= 16) return Puzzle<16>(tables_for(small_, frame), board);
      return Puzzle<most_cells>(tables_for(large_, frame), board);
    }

   private:
    template <int Cells>
    using TablesBySize = std::map<int, std::shared_ptr<const FrameTables<Cells>>>;

    template <int Cells>
    std::shared_ptr<const FrameTables<Cells>> tables_for(TablesBySize<Cells>& by_size,
                                                         const Frame& frame) const {
      auto& known = by_size[frame.cells()];
      if (!known) known = std::make_shared<FrameTables<Cells>>(frame, patterns_);
      return known;
    }

    std::optional<std::int64_t> width_;
    bool blank_last_;
    bool patterns_;
    TablesBySize<16> small_;
    TablesBySize<most_cells> large_;
  };

  static AnyPuzzle read(judge::Reader& in, Context& context) {
    const std::vector<judge::Token> tokens = in.line("a board", "0123456789x");
    const Frame frame = context.frame_for(in, tokens);
    Board board;
    for (const judge::Token& token : tokens) {
      const std::int64_t number = token.text == "x" ? 0 : in.integer(token, "a tile");
      if (number >= frame.cells()) {
        in.fail(
            token.position,
            "a board of " + std::to_string(frame.cells()) + " cells has no tile " + token.text +
                "; put each board on one line, with spaces between tiles and 0 or x for the blank");
      }
      const auto tile = static_cast<int>(number);
      if (std::ranges::find(board, tile) != board.end()) {
        in.fail(token.position, tile == 0 ? "this board has a second blank"
                                          : "this board has a second tile " + std::to_string(tile));
      }
      board.push_back(tile);
    }
    return context.puzzle(frame, board);
  }
};

STATEWALK_PLUGIN(SlidingTiles, "sliding-tiles", "Fewest moves that put a sliding puzzle in order");

}  // namespace
}  // namespace statewalk::tiles
