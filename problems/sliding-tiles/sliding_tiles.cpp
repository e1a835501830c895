// Sliding-tile puzzles: the fewest moves that put a board in order.

#include <array>
#include <map>
#include <memory>
#include <utility>
#include <variant>

#include <statewalk/plugin.hpp>

#include "board_reader.hpp"
#include "puzzle.hpp"

namespace statewalk::tiles {
namespace {

/// Whether a board that is read for the goal 0 1 2 ... was plainly written for 1 2 ... 0.
bool is_meant_for_blank_last(const Frame& first, const WrittenBoard& board) {
  const Frame last{first.rows, first.cols, true};
  if (first.cells() < 6 || !last.is_solvable(board.tiles)) return false;
  const auto distance_in = [&](const Frame& frame) {
    int steps = 0;
    for (int cell = 0; cell != frame.cells(); ++cell) {
      if (board.tiles[cell] != 0) steps += frame.distance(cell, frame.home(board.tiles[cell]));
    }
    return steps;
  };
  const int factor = board.has_x || !first.is_solvable(board.tiles) ? 1 : 3;
  return factor * distance_in(last) <= distance_in(first);
}

struct SlidingTiles {
  using AnyPuzzle = std::variant<Puzzle<16>, Puzzle<most_cells>>;

  static constexpr std::array<Setting, 4> settings{{
      {"width", "", "the number of columns, if the boards are not square"},
      {"goal", "blank-first", "blank-first for 0 1 2 ..., or blank-last for 1 2 ... 0"},
      {"heuristic", "patterns", "manhattan, or patterns to build tables once boards prove hard"},
      {"judge", "plain", "plain, or poj-1077 for its goal, blank-last, and its udlr moves"},
  }};

  /// Keeps the tables, with their pattern databases, for each size of board in the run.
  class Context {
   public:
    explicit Context(const Settings& given)
        : reader_(given.integer("width", 1, most_cells)),
          is_poj_(given.choice("judge", {"plain", "poj-1077"}) == "poj-1077"),
          blank_last_(given.choice("goal", {"blank-first", "blank-last"}) == "blank-last" ||
                      is_poj_),
          may_hint_(!blank_last_ && !given.is_given("goal")),
          patterns_(given.choice("heuristic", {"manhattan", "patterns"}) == "patterns") {}

    void read(judge::Reader& /*in*/) { reader_.begin_file(); }

    judge::NextCase find_case(judge::Reader& in) {
      return reader_.find(in) ? judge::NextCase::found : judge::NextCase::none;
    }

    AnyPuzzle read_puzzle(judge::Reader& in) {
      const WrittenBoard board = reader_.read(in);
      const Frame frame{static_cast<int>(board.tiles.size()) / board.cols, board.cols, blank_last_};
      if (may_hint_ && is_meant_for_blank_last(frame, board)) {
        may_hint_ = false;
        in.note(board.position,
                "the goal is 0 1 2 ..., but this board looks meant for 1 2 ... 0; if so, add --set "
                "goal=blank-last");
      }
      if (frame.cells() <= 16) return Puzzle<16>(tables_for(small_, frame), board.tiles, is_poj_);
      return Puzzle<most_cells>(tables_for(large_, frame), board.tiles, is_poj_);
    }

   private:
    template <int Cells>
    using TablesBySize = std::map<std::pair<int, int>, std::shared_ptr<const FrameTables<Cells>>>;

    template <int Cells>
    std::shared_ptr<const FrameTables<Cells>> tables_for(TablesBySize<Cells>& by_size,
                                                         const Frame& frame) const {
      auto& known = by_size[{frame.rows, frame.cols}];
      if (!known) known = std::make_shared<FrameTables<Cells>>(frame, patterns_);
      return known;
    }

    BoardReader reader_;
    bool is_poj_;
    bool blank_last_;
    bool may_hint_;
    bool patterns_;
    TablesBySize<16> small_;
    TablesBySize<most_cells> large_;
  };

  static AnyPuzzle read(judge::Reader& in, Context& context) { return context.read_puzzle(in); }
};

STATEWALK_PLUGIN(SlidingTiles, "sliding-tiles", "Fewest moves that put a sliding puzzle in order");

}  // namespace
}  // namespace statewalk::tiles
