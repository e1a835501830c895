#include "walk/methods/verdict.hpp"

#include <string>

namespace statewalk::detail::methods {
namespace {

/// A NO verdict whose proof ends in a number of steps. The string is allocated only once, because a
/// second allocation measurably slows the easiest cases.
Verdict because(std::string_view method, std::string_view lead, Depth steps) {
  constexpr std::size_t longest_ending = 32;
  std::string proof;
  proof.reserve(lead.size() + longest_ending);
  proof.append(lead).append(std::to_string(steps)).append(steps == 1 ? " step." : " steps.");
  return ruled_out_by(method, std::move(proof));
}

}  // namespace

Verdict wrong_parity(Depth manhattan_distance) {
  return ruled_out_by(names::parity, manhattan_distance % 2 == 0
                                         ? "The start and the target have the same chessboard "
                                           "colour, so every walk has an even length."
                                         : "The start and the target differ in chessboard colour, "
                                           "so every walk has an odd length.");
}

Verdict too_far_apart(Depth manhattan_distance) {
  return because(names::manhattan, "Even without walls, reaching the target takes ",
                 manhattan_distance);
}

Verdict starts_on_target() {
  return ruled_out_by(names::distance, "The walk starts on its target, so it cannot take a step.");
}

Verdict out_of_reach(Depth bound) {
  if (bound != unbounded)
    return because(names::distance, "No way leads to the target within ", bound);
  return ruled_out_by(names::distance, "No way leads from the start to the target.");
}

Verdict too_long(std::string_view method, Depth most) {
  if (method == names::blocks) {
    return because(method, "Without their dead ends, the free cells in reach allow at most ", most);
  }
  if (method == names::colours) {
    return because(
        method, "Steps alternate in chessboard colour, so the cells in reach allow at most ", most);
  }
  return because(method,
                 "At most two steps meet at a cell, and the largest such matching in reach allows ",
                 most);
}

Verdict off_period(Depth length) {
  return because(names::period,
                 "The corridors lengthen a walk only by fixed amounts, which never make ", length);
}

Verdict swept_out(Depth length) {
  return because(names::frontier, "A frontier sweep over every way across finds no walk of ",
                 length);
}

Verdict searched_out(std::string_view method) {
  return ruled_out_by(method, "A depth-first search tried every walk that its pruners left.");
}

}  // namespace statewalk::detail::methods
