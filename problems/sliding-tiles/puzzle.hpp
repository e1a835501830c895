#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <statewalk/prune/pruner.hpp>

#include "moves.hpp"
#include "patterns.hpp"

namespace statewalk::tiles {

/// What the boards of one frame share.
template <int Cells>
struct FrameTables {
  MoveTable<Cells> table;
  Packed<Cells> goal;
  Frame frame;
  /// From the cheapest to the strongest; none for the Manhattan distance alone.
  std::vector<std::unique_ptr<Patterns>> pattern_sets;

  FrameTables(const Frame& shape, bool with_patterns)
      : table(shape), goal(Packed<Cells>::of(shape.goal())), frame(shape) {
    if (with_patterns) pattern_sets = pattern_sets_by_size(frame);
  }
};

/// Moves keep a board among those that can reach the goal, or among those that cannot.
struct Parity {
  static constexpr std::string_view name = "parity";
  static constexpr auto sound_for = Questions::all;
  static constexpr auto asked = Asked::at_root;
  static constexpr std::string_view reason = "sliding cannot bring the tiles into the goal's order";

  template <class P>
  bool cuts(const P& puzzle, const StateOf<P>& state, StepsLeft /*left*/) const {
    return !puzzle.is_solvable(state);
  }
};

template <int Cells>
class PatternPuzzle;

/// A board of at most `Cells` cells, with the Manhattan distance as its heuristic.
template <int Cells>
class Puzzle {
 public:
  using State = Packed<Cells>;
  using Transition = Move;

  /// With `spells_moves`, the answer is the blank's moves and not their number.
  Puzzle(std::shared_ptr<const FrameTables<Cells>> frame_tables, const Board& board,
         bool spells_moves = false)
      : frame_tables_(std::move(frame_tables)),
        start_(State::of(board)),
        spells_moves_(spells_moves) {}

  [[nodiscard]] State initial() const { return start_; }
  [[nodiscard]] bool is_goal(State state) const { return state == frame_tables_->goal; }
  void transitions(State state, auto&& offer) const {
    frame_tables_->table.choices[state.blank()].offer_each(offer);
  }
  [[nodiscard]] State apply(State state, const Move& move) const {
    return {state.word + state.field(move.shift) * effect(move).carry};
  }

  [[nodiscard]] Reversible<State> backward() const { return frame_tables_->goal; }

  static bool reverses(Move last, Move next) { return next.slide() == opposite(last.slide()); }
  void transitions_after(const Move& last, State /*state*/, auto&& offer) const {
    effect(last).onward.offer_each(offer);
  }

  /// A move takes one tile one step.
  [[nodiscard]] int heuristic(State state) const {
    int steps = 0;
    for (int cell = 0; cell != frame().cells(); ++cell) {
      steps += frame_tables_->table.distances[cell][state.field(cell * State::bits)];
    }
    return steps;
  }
  [[nodiscard]] int heuristic_change(State state, const Move& move) const {
    return effect(move).change[state.field(move.shift)];
  }

  [[nodiscard]] std::optional<PatternPuzzle<Cells>> sharpened(Effort& effort) const {
    for (auto set = frame_tables_->pattern_sets.rbegin(); set != frame_tables_->pattern_sets.rend();
         ++set) {
      if ((*set)->build_if_hard(effort)) return PatternPuzzle<Cells>(*this, **set);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t rank(State state) const
    requires(Cells <= 16)
  {
    return state.rank(frame().cells());
  }
  [[nodiscard]] std::uint64_t rank_count() const
    requires(Cells <= 16)
  {
    std::uint64_t orders = 1;
    for (int n = 2; n <= frame().cells(); ++n) orders *= n;
    return orders;
  }

  static std::tuple<Parity> pruners() { return {}; }
  [[nodiscard]] bool is_solvable(State state) const { return frame().is_solvable(tiles(state)); }
  [[nodiscard]] auto draw(State state) const { return frame().draw(tiles(state)); }
  [[nodiscard]] std::string output(const Result<Move>& result) const {
    if (!result.solved()) return "unsolvable";
    if (!spells_moves_) return std::to_string(result.length);
    std::string letters;
    for (const Move& move : result.path.moves) letters += "ulrd"[index(move.slide())];
    return letters;
  }
  [[nodiscard]] Board tiles(State state) const { return state.unpacked(frame().cells()); }

 private:
  [[nodiscard]] const Frame& frame() const { return frame_tables_->frame; }
  [[nodiscard]] const auto& effect(const Move& move) const {
    return frame_tables_->table.effects[move.number];
  }

  std::shared_ptr<const FrameTables<Cells>> frame_tables_;
  State start_;
  bool spells_moves_;
};

/// The same board under pattern databases. A state carries its entries, and a move adds to them.
template <int Cells>
class PatternPuzzle {
  static constexpr std::size_t groups = most_groups(Cells);

 public:
  struct State {
    Packed<Cells> board;
    std::array<Patterns::EntryPair, groups> entries;
  };
  using Transition = Move;

  PatternPuzzle(const Puzzle<Cells>& plain, const Patterns& patterns)
      : plain_(plain), patterns_(&patterns), start_{plain.initial(), {}} {
    const Patterns::Entries entries = patterns.entries(plain.tiles(plain.initial()));
    std::copy_n(entries.begin(), groups, start_.entries.begin());
    for (std::size_t group = 0; group != groups; ++group) tables_[group] = patterns.table(group);
  }

  [[nodiscard]] State initial() const { return start_; }
  [[nodiscard]] bool is_goal(const State& state) const { return plain_.is_goal(state.board); }
  void transitions(const State& state, auto&& offer) const {
    plain_.transitions(state.board, offer);
  }
  [[nodiscard]] State apply(const State& state, const Move& move) const {
    const Patterns::Entries& step = patterns_->step(state.board.field(move.shift), move.slide());
    return [&]<std::size_t... Group>(std::index_sequence<Group...>) -> State {
      return {plain_.apply(state.board, move), {state.entries[Group] + step[Group]...}};
    }(std::make_index_sequence<groups>{});
  }

  static bool reverses(Move last, Move next) { return Puzzle<Cells>::reverses(last, next); }
  void transitions_after(const Move& last, const State& state, auto&& offer) const {
    plain_.transitions_after(last, state.board, offer);
  }

  /// Each table counts the moves of its own tiles, so they add. A mirrored board is as far from the
  /// goal as the board.
  [[nodiscard]] int heuristic(const State& state) const {
    int straight = 0;
    int mirrored = 0;
    for (std::size_t group = 0; group != groups; ++group) {
      straight += tables_[group][static_cast<std::uint32_t>(state.entries[group])];
      mirrored += tables_[group][state.entries[group] >> 32U];
    }
    return std::max(straight, mirrored);
  }

  static std::tuple<Parity> pruners() { return {}; }
  [[nodiscard]] bool is_solvable(const State& state) const {
    return plain_.is_solvable(state.board);
  }

 private:
  Puzzle<Cells> plain_;
  const Patterns* patterns_;
  std::array<const std::uint8_t*, groups> tables_{};
  State start_;
};

}  // namespace statewalk::tiles
