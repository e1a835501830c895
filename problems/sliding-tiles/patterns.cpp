#include "patterns.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <string_view>

namespace statewalk::tiles {
namespace {

using Groups = std::vector<std::vector<int>>;

/// Tiles get in each other's way near their homes, so a group should be a compact patch. These are
/// the groups of the square puzzles, row by row, with the blank's home at the upper left.
std::string_view usual_map(const Frame& frame, int size) {
  if (frame.rows != frame.cols) return {};
  if (frame.cols == 4 && size == 5) return ".aaa bbaa bbcc bccc";
  if (frame.cols == 4) return ".abb aabb aabb accc";
  if (frame.cols == 5 && size == 5) return ".aabb aaabb cceeb cceed cdddd";
  if (frame.cols == 5) return ".aabb aaabb ccabb ccddd ccddd";
  return {};
}

/// For other frames: winds along the longer side in bands two or three cells wide, from the corner
/// opposite the blank's, and cuts off a group every `size` cells.
Groups winding_groups(const Frame& frame, int size) {
  const bool lying = frame.cols >= frame.rows;
  const int length = std::max(frame.rows, frame.cols);
  const int breadth = std::min(frame.rows, frame.cols);
  const int band = breadth == 3 ? 3 : 2;
  Groups groups;
  bool back = true;
  for (int end = breadth; end > 0; end -= band, back = !back) {
    for (int i = 0; i != length; ++i) {
      const int along = back ? length - 1 - i : i;
      for (int across = end - 1; across >= std::max(end - band, 0); --across) {
        if (along == 0 && across == 0) continue;
        if (groups.empty() || std::ssize(groups.back()) == size) groups.emplace_back();
        groups.back().push_back(lying ? across * frame.cols + along : along * frame.cols + across);
      }
    }
  }
  return groups;
}

Groups groups_of(const Frame& frame, int size) {
  std::string map(usual_map(frame, size));
  std::erase(map, ' ');
  Groups groups =
      map.empty() ? winding_groups(frame, size) : Groups(std::ranges::max(map) - 'a' + 1);
  for (int cell = 1; cell < std::ssize(map); ++cell) groups[map[cell] - 'a'].push_back(cell);
  if (frame.blank_last) {  // That goal is the other one turned half round.
    for (std::vector<int>& group : groups) {
      for (int& cell : group) cell = frame.cells() - 1 - cell;
    }
  }
  return groups;
}

/// The ways to place the tiles of each group, added up.
std::uint64_t placements(const Frame& frame, const Groups& groups) {
  std::uint64_t total = 0;
  for (const std::vector<int>& group : groups) {
    std::uint64_t ways = 1;
    for (std::size_t placed = 0; placed != group.size(); ++placed) ways *= frame.cells() - placed;
    total += ways;
  }
  return total;
}

std::vector<Pattern> abstractions(const Frame& frame, const Groups& groups) {
  std::map<std::size_t, std::shared_ptr<const Layouts>> by_size;
  std::vector<Pattern> patterns;
  for (const std::vector<int>& group : groups) {
    std::shared_ptr<const Layouts>& layouts = by_size[group.size()];
    if (!layouts) layouts = std::make_shared<Layouts>(frame, static_cast<int>(group.size()));
    patterns.emplace_back(layouts, group);
  }
  return patterns;
}

int mirrored(const Frame& frame, int cell) {
  const auto [row, col] = frame.place(cell);
  return frame.rows == frame.cols ? col * frame.cols + row : cell;
}

}  // namespace

Patterns::Patterns(const Frame& frame, const Groups& groups)
    : frame_(frame),
      groups_(groups),
      databases_(placements(frame, groups), [this] { return abstractions(frame_, groups_); }) {
  // Sliding a tile one way changes the entries by the same amount wherever the blank is. So compute
  // each step once, with the blank in a corner from which that slide is possible.
  for (const Slide slide : slides) {
    const int blank = slide == Slide::north || slide == Slide::west ? frame.cells() - 1 : 0;
    for (int tile = 1; tile != frame.cells(); ++tile) {
      const Entries before = share(tile, frame.beside(blank, slide));
      Entries& step = steps_[tile][index(slide)] = share(tile, blank);
      for (std::size_t i = 0; i != step.size(); ++i) step[i] -= before[i];
    }
  }
}

Patterns::Entries Patterns::entries(const Board& board) const {
  Entries sums{};
  for (int cell = 0; cell != frame_.cells(); ++cell) {
    const Entries part = share(board[cell], cell);
    for (std::size_t i = 0; i != sums.size(); ++i) sums[i] += part[i];
  }
  return sums;
}

const std::uint8_t* Patterns::table(std::size_t group) const {
  static constexpr std::uint8_t nothing = 0;
  return group < groups_.size() ? databases_.table(group).data() : &nothing;
}

/// What `tile` on `cell` adds to the entries, with the weights of Pattern::entry.
Patterns::Entries Patterns::share(int tile, int cell) const {
  const int home = frame_.home(tile);
  Entries part{};
  for (std::size_t group = 0; group != groups_.size(); ++group) {
    std::uint64_t weight = 1;
    for (const int member : groups_[group]) {
      if (member == home) part[group] += weight * cell;
      if (member == mirrored(frame_, home)) part[group] += weight * mirrored(frame_, cell) << 32U;
      weight *= frame_.cells();
    }
  }
  return part;
}

std::vector<std::unique_ptr<Patterns>> pattern_sets_by_size(const Frame& frame) {
  std::vector<std::unique_ptr<Patterns>> pattern_sets;
  if (frame.rows == 1 || frame.cols == 1) return pattern_sets;  // The Manhattan distance is exact.
  for (int size = 5; size <= std::min(most_tiles, frame.cells() - 1); ++size) {
    pattern_sets.push_back(std::make_unique<Patterns>(frame, groups_of(frame, size)));
  }
  return pattern_sets;
}

}  // namespace statewalk::tiles
