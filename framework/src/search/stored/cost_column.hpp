#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <variant>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/cost.hpp>

namespace statewalk::detail {

/// An array of costs in the narrowest type that holds them all, which it widens as needed. Costs
/// that have not been set are `endless_cost`.
template <class Cost>
class CostColumn {
 public:
  CostColumn() = default;
  CostColumn(std::size_t size, Budget& budget) : budget_(&budget) {
    using First = std::conditional_t<std::is_integral_v<Cost>, std::uint8_t, Cost>;
    require_memory(budget, size * sizeof(First));
    values_ = std::vector<First>(size, unset<First>);
  }

  Cost operator[](std::size_t place) const {
    return std::visit([&](const auto& values) { return widened(values[place]); }, values_);
  }

  /// `cost` must not be negative. The budget must still exist.
  void set(std::size_t place, Cost cost) {
    const auto store = [&]<class T>(std::vector<T>& values) {
      const bool fits = std::is_same_v<T, Cost> || cost < static_cast<Cost>(unset<T>);
      if (fits) values[place] = static_cast<T>(cost);
      return fits;
    };
    while (!std::visit(store, values_)) {
      values_.index() == 0 ? widen_to<std::uint32_t>() : widen_to<Cost>();
    }
  }

 private:
  template <class T>
  static constexpr T unset = [] {
    if constexpr (std::is_same_v<T, Cost>) {
      return endless_cost<Cost>;
    } else {
      return std::numeric_limits<T>::max();
    }
  }();

  template <class T>
  static Cost widened(T value) {
    return value == unset<T> ? endless_cost<Cost> : static_cast<Cost>(value);
  }

  template <class Wide>
  void widen_to() {
    values_ = std::visit(
        [&]<class T>(const std::vector<T>& values) {
          require_memory(*budget_, values.size() * sizeof(Wide));
          std::vector<Wide> wide(values.size());
          for (std::size_t i = 0; i != values.size(); ++i) {
            wide[i] = values[i] == unset<T> ? unset<Wide> : static_cast<Wide>(values[i]);
          }
          return wide;
        },
        values_);
  }

  Budget* budget_ = nullptr;
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint32_t>, std::vector<Cost>> values_;
};

}  // namespace statewalk::detail
