#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include <boost/container/small_vector.hpp>

namespace statewalk::sokoban {

/// The cost of a pair that may not be assigned. Sums of the other costs must stay far below it.
inline constexpr int forbidden = std::numeric_limits<int>::max() / 4;

template <class T>
using Scratch = boost::container::small_vector<T, 32>;

/// One row of a square matrix of costs.
struct Row {
  const int* costs;
  int cheapest;  ///< A column of least cost.
};

/// Gives each row a column of its own, at the least total cost: the Hungarian method, by shortest
/// augmenting paths. A column's potential rises as rows compete for it, so that a row always holds
/// a column that is cheapest for it, potential included.
class Assignment {
 public:
  /// Empty if it cannot be done.
  static std::optional<std::int64_t> least_cost(std::span<const Row> rows) {
    Assignment assignment(rows.size());
    Scratch<const int*> waiting;
    for (const Row& row : rows) {
      if (row.costs[row.cheapest] == forbidden) return std::nullopt;
      const int*& holder = assignment.columns_[row.cheapest].holder;
      const int* costs = row.costs;
      // If two rows want the same column, the one that costs less there gets it, as it is likelier
      // to keep it. The other is assigned later by `add`.
      if (holder == nullptr || costs[row.cheapest] < holder[row.cheapest]) std::swap(holder, costs);
      if (costs != nullptr) waiting.push_back(costs);
    }
    for (const int* costs : waiting) {
      if (!assignment.add(costs)) return std::nullopt;
    }
    std::int64_t total = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) total += assignment.columns_[i].holder[i];
    return total;
  }

 private:
  struct Column {
    const int* holder = nullptr;
    int potential = 0;
    int distance = 0;
    int previous = 0;  ///< The column whose holder would move to this one; -1 for the new row.
    int settled = 0;   ///< All ones once the distance is final, for masking without a branch.
  };

  explicit Assignment(std::size_t size) : columns_(size) {}

  /// Finds a column for one more row, moving the others as cheaply as possible.
  bool add(const int* costs) {
    int at = nearest_free_column(costs);
    if (at < 0) return false;
    const int farthest = columns_[at].distance;
    for (Column& column : columns_)
      column.potential += (farthest - column.distance) & column.settled;
    for (; columns_[at].previous >= 0; at = columns_[at].previous) {
      columns_[at].holder = columns_[columns_[at].previous].holder;
    }
    columns_[at].holder = costs;
    return true;
  }

  int nearest_free_column(const int* costs) {
    for (Column& column : columns_) {
      column.distance = forbidden;
      column.settled = 0;
    }
    for (int from = -1, base = 0;;) {
      from = relax(costs, from, base);
      Column& nearest = columns_[from];
      if (nearest.distance > forbidden / 2) return -1;
      if (nearest.holder == nullptr) return from;
      nearest.settled = -1;
      costs = nearest.holder;
      base = nearest.distance - costs[from] - nearest.potential;
    }
  }

  /// One round of Dijkstra's algorithm. Returns the nearest unsettled column, a free one if tied.
  int relax(const int* costs, int from, int base) {
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    std::uint32_t i = 0;
    for (Column& column : columns_) {
      const int distance = base + costs[i] + column.potential;
      column.previous ^= (column.previous ^ from) & -static_cast<int>(distance < column.distance);
      column.distance = std::min(distance, column.distance);
      const auto order = static_cast<std::uint32_t>(
          (2 * column.distance + static_cast<int>(column.holder != nullptr)) | column.settled);
      least = std::min(least, std::uint64_t{order} << 32U | i++);
    }
    return static_cast<int>(least);
  }

  Scratch<Column> columns_;
};

}  // namespace statewalk::sokoban
