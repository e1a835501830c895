#pragma once

// The bounds of the special methods, as pruners for the depth-first engine. They need a walk that
// takes four ways and has a target.

#include <algorithm>
#include <string_view>

#include <statewalk/prune/pruner.hpp>

#include "grid/methods/maze.hpp"
#include "grid/methods/verdict.hpp"

namespace statewalk::detail::methods {

enum class Bound : std::uint8_t { distance, blocks, colours, matching };

/// Whether `bound` shows that no walk through `maze` has a length in `left`.
bool rules_out(Bound bound, Maze maze, StepsLeft left);

/// A pruner that surveys all the free cells, which costs as much as that many nodes or more. So it
/// works on credit: it always looks at the root, goes on looking while one look in sixteen ends in
/// a cut, and otherwise looks only now and then. Not looking is always sound.
template <Bound Kind>
class Surveyor {
 public:
  static constexpr auto sound_for = Questions::all;

  template <class P>
  bool cuts(const P& problem, const StateOf<P>& state, StepsLeft left) {
    const auto price = static_cast<std::int64_t>(problem.walk().board.size());
    if (++credit_ < 0) return false;
    if (Kind != Bound::distance && left.least <= 0) return false;
    const grid::Cell head = problem.head(state);
    if (head == problem.target()) return false;
    const auto is_free = [&](grid::Cell at) { return problem.is_free(state, at); };
    const Flood flood(problem.walk(), head, left.most);
    const bool is_cut = rules_out(Kind, flood.run(is_free, nullptr), left);
    credit_ = std::min(credit_ + (is_cut ? looks_per_cut * price : 0), most_looks * price);
    credit_ -= price;
    return is_cut;
  }

 private:
  static constexpr std::int64_t looks_per_cut = 16;
  static constexpr std::int64_t most_looks = 4096;

  std::int64_t credit_ = 256;  ///< In cells. Each node asked about earns one.
};

struct Distance : Surveyor<Bound::distance> {
  static constexpr std::string_view name = names::distance;
  static constexpr std::string_view reason = "the shortest way through free cells is too long";
};

struct Blocks : Surveyor<Bound::blocks> {
  static constexpr std::string_view name = names::blocks;
  static constexpr std::string_view reason = "too few free cells lie outside dead ends";
};

struct Colours : Surveyor<Bound::colours> {
  static constexpr std::string_view name = names::colours;
  static constexpr std::string_view reason = "too few free cells of one chessboard colour remain";
};

struct Matching : Surveyor<Bound::matching> {
  static constexpr std::string_view name = names::matching;
  static constexpr std::string_view reason = "the free cells cannot be paired into enough steps";
};

}  // namespace statewalk::detail::methods
