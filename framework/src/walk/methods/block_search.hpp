#pragma once

#include <optional>
#include <vector>

#include "walk/methods/lengths.hpp"
#include "walk/methods/plan.hpp"

namespace statewalk::detail::methods {

/// Tracks which lengths the walks through one block can have, and runs the methods that decide more
/// of them. Each length is found, ruled out, or still open. `effort` limits the work of a call, in
/// sweep states per junction.
class BlockSearch {
 public:
  /// `block` must outlive this.
  explicit BlockSearch(const Maze& block);

  [[nodiscard]] const Maze& block() const { return *block_; }
  [[nodiscard]] const Lengths& found() const { return found_; }
  /// Those not ruled out.
  [[nodiscard]] const Lengths& possible() const { return possible_; }
  [[nodiscard]] bool is_open() const { return !possible_.without(found_).empty(); }
  /// The walk that growing goes on from.
  [[nodiscard]] const Steps& current() const { return current_; }

  const Plans& plans(Budget& budget);

  /// Rules out the lengths outside these bounds.
  void confine(Depth floor, Depth ceiling) { possible_ = possible_.within(floor, ceiling); }

  /// Rules out the lengths that the period of the block's corridors does not allow.
  void confine_to_period(Budget& budget);

  /// Brings the current walk nearer to a length of `goal`, if it can.
  void grow(Depth goal, std::size_t effort, Budget& budget);

  /// Sweeps for the open lengths from `floor` on. A walk that is nearer to `goal` than the
  /// current one takes its place.
  void sweep(Depth floor, Depth goal, std::size_t effort, Budget& budget);

  /// A walk of a length that was found. The result is meaningless if the budget stops.
  Steps walk(Depth length, Budget& budget);

 private:
  /// A sweep that can be run again for a walk of any length that it found.
  struct Record {
    std::size_t turn;
    Span window;
    std::size_t beam;
    Lengths found;
  };

  void keep(Steps walk, Depth goal);

  const Maze* block_;
  Lengths found_;
  Lengths possible_;
  Steps current_;
  std::vector<Steps> others_;
  std::optional<Plans> plans_;
  std::vector<Record> records_;
  unsigned seed_ = 0;
};

}  // namespace statewalk::detail::methods
