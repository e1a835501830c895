#include <algorithm>
#include <limits>
#include <type_traits>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/search/detail/tree/thresholds.hpp>

namespace statewalk::detail {
namespace {

/// Small searches keep to the textbook's rounds, which are easier to follow in a picture.
constexpr std::uint64_t small_search = 1000;
constexpr int most_stalls = 3;
/// A speculative round may be this many times the size of the rounds before it.
constexpr std::uint64_t most_growth = 16;

template <class Cost>
Cost just_below(Cost cost) {
  if constexpr (std::is_integral_v<Cost>) {
    return cost - 1;
  } else {
    return cost - std::max(2 * cost_tolerance * cost, std::numeric_limits<Cost>::denorm_min());
  }
}

template <class Cost>
Cost ceiling_for(Depth bound, double tolerance) {
  if (std::is_floating_point_v<Cost> && bound >= unbounded) return cost_ceiling<Cost>;
  return Thresholds<Cost>::widened(static_cast<Cost>(std::min(bound, unbounded - 1)), tolerance);
}

}  // namespace

template <class Cost>
Thresholds<Cost>::Thresholds(Cost floor, Depth bound, double tolerance)
    : floor_(std::max<Cost>(floor, 0)), ceiling_(ceiling_for<Cost>(bound, tolerance)) {}

template <class Cost>
auto Thresholds<Cost>::next() -> std::optional<Round> {
  if (over_ || floor_ > ceiling_) return std::nullopt;
  overshoot_ = std::min(overshoot_, ceiling_ - floor_);
  // A tight round after each speculative one that overran makes sure of progress.
  const bool tight = overshoot_ == 0 || last_overran_;
  last_overran_ = false;
  threshold_ = std::min(widened(tight ? floor_ : floor_ + overshoot_), ceiling_);
  return Round{threshold_, tight,
               tight ? unlimited : most_growth * std::max(last_doubled_, small_search)};
}

template <class Cost>
void Thresholds<Cost>::exhausted(std::optional<Cost> least_cut, std::uint64_t nodes) {
  over_ = !least_cut;
  floor_ = least_cut.value_or(floor_);
  spent_ += nodes;
  // A round shrinks only when the heuristic has been sharpened.
  if (nodes >= 2 * last_doubled_ || nodes < last_doubled_) {
    last_doubled_ = nodes;
    stalls_ = 0;
    overshoot_ /= 2;
  } else if (++stalls_ >= most_stalls && spent_ > small_search && floor_ <= ceiling_) {
    overshoot_ = std::max(2 * overshoot_, floor_ - threshold_);
  }
}

template <class Cost>
void Thresholds<Cost>::solved(Cost cost) {
  ceiling_ = just_below(cost);
  overshoot_ = std::max<Cost>(ceiling_ - floor_, 0) / 2;
}

template <class Cost>
void Thresholds<Cost>::overran() {
  overshoot_ /= 4;
  last_overran_ = true;
}

template <class Cost>
Cost Thresholds<Cost>::widened(Cost cost, [[maybe_unused]] double tolerance) {
  if constexpr (std::is_integral_v<Cost>) {
    return cost;
  } else {
    return cost + tolerance * cost;
  }
}

template class Thresholds<Depth>;
template class Thresholds<double>;

}  // namespace statewalk::detail
