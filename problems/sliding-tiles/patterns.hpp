#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <statewalk/search/pattern_database.hpp>

#include "pattern.hpp"

namespace statewalk::tiles {

/// The most groups that the tiles of so many cells are split into.
constexpr std::size_t most_groups(int cells) { return (cells - 1 + 4) / 5; }

/// Additive pattern databases for one split of a frame's tiles into groups.
class Patterns {
 public:
  /// A group's entry for the board and, in the upper half, for the board's mirror image in the
  /// diagonal through the blank's home. Only a square has such an image; others repeat the first.
  using EntryPair = std::uint64_t;
  using Entries = std::array<EntryPair, most_groups(most_cells)>;

  /// Each group is given by the goal cells of its tiles.
  Patterns(const Frame& frame, const std::vector<std::vector<int>>& groups);

  bool build_if_hard(Effort& effort) { return databases_.build_if_hard(effort); }

  [[nodiscard]] Entries entries(const Board& board) const;
  /// What is added to them, modulo 2^64, when `slide` moves `tile`.
  [[nodiscard]] const Entries& step(unsigned tile, Slide slide) const {
    return steps_[tile][index(slide)];
  }
  /// Once built. A group beyond the last has one entry, which is zero.
  [[nodiscard]] const std::uint8_t* table(std::size_t group) const;

 private:
  [[nodiscard]] Entries share(int tile, int cell) const;

  Frame frame_;
  std::vector<std::vector<int>> groups_;
  std::array<std::array<Entries, 4>, most_cells> steps_{};
  PatternDatabases<Pattern> databases_;
};

/// Groups of five tiles, whose tables are quickly built, and then groups of six.
std::vector<std::unique_ptr<Patterns>> pattern_sets_by_size(const Frame& frame);

}  // namespace statewalk::tiles
