#pragma once

#include <cstdint>
#include <optional>

#include <statewalk/core/detail/cost.hpp>

namespace statewalk::detail {

/// Chooses the threshold of each round of IDA*. `Cost` is Depth or double.
///
/// The plain choice is the least estimate that the last round cut. Where costs take many values,
/// that adds a node or two a round, and the search is quadratic. So when the rounds stop doubling,
/// the threshold reaches further. Such a round is speculative: it gets a limited number of nodes,
/// and a solution that it finds is only an upper bound, which later rounds close in on.
template <class Cost>
class Thresholds {
 public:
  struct Round {
    Cost threshold;
    /// Whether no solution costs less. If so, the round has to run to its end.
    bool tight;
    std::uint64_t most_nodes;
  };

  /// No solution costs less than `floor`, and none above `bound` is wanted.
  Thresholds(Cost floor, Depth bound, double tolerance);

  /// Empty once the last solution found is optimal, or there is none. Report each round's outcome.
  [[nodiscard]] std::optional<Round> next();

  /// The round had no solution. `least_cut` is empty if its threshold cut nothing.
  void exhausted(std::optional<Cost> least_cut, std::uint64_t nodes);
  void solved(Cost cost);
  /// The round met its `most_nodes`.
  void overran();

  /// No solution costs less.
  [[nodiscard]] Cost floor() const { return floor_; }

  /// A threshold that lets in every path of this cost, however its sum was rounded.
  static Cost widened(Cost cost, double tolerance = cost_tolerance);

 private:
  Cost floor_;
  Cost ceiling_;  // The dearest solution still of interest.
  Cost threshold_ = 0;
  Cost overshoot_ = 0;              // How far past the floor to look.
  std::uint64_t spent_ = 0;         // In exhausted rounds.
  std::uint64_t last_doubled_ = 0;  // The size of the round that last doubled,
  int stalls_ = 0;                  // and the rounds since.
  bool last_overran_ = false;
  bool over_ = false;
};

extern template class Thresholds<Depth>;
extern template class Thresholds<double>;

}  // namespace statewalk::detail
