#include "walk/methods/plan.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <tuple>
#include <utility>

namespace statewalk::detail::methods {
namespace {

/// Below this many junctions, choosing among orders costs more than it saves.
constexpr std::size_t few_junctions = 48;
/// The same holds for an order this narrow.
constexpr int cheap_width = 9;
/// Orders that look this much dearer than the best are not worth a try.
constexpr double tolerated_ratio = 6;

/// Each corridor on the frontier multiplies the states by about this much.
constexpr auto states_by_width = [] {
  std::array<double, 4 * widest_sweep> states{1};
  for (std::size_t width = 1; width != states.size(); ++width) {
    states[width] = 2.4 * states[width - 1];
  }
  return states;
}();

/// Follows `preferred`, but takes a junction early once that does not widen the frontier. Since
/// the size of a cut is submodular, doing so widens no later frontier either.
Order order_from(std::span<const Junction> junctions, std::span<const int> preferred) {
  constexpr std::int8_t taken = INT8_MAX;
  std::vector<std::int8_t> growth(junctions.size());
  for (std::size_t i = 0; i != junctions.size(); ++i) {
    growth[i] =
        static_cast<std::int8_t>(std::ranges::count_if(junctions[i].corridors, &Corridor::exists));
  }
  Order order;
  order.junctions.reserve(junctions.size());
  std::vector<int> ready;
  int width = 0;
  for (const int seed : preferred) {
    for (ready.push_back(seed); !ready.empty();) {
      const int next = ready.back();
      ready.pop_back();
      if (growth[next] == taken) continue;
      width += std::exchange(growth[next], taken);
      order.junctions.push_back(next);
      order.width = std::max(order.width, width);
      order.states += states_by_width[std::min<std::size_t>(width, states_by_width.size() - 1)];
      for (const Corridor& corridor : junctions[next].corridors) {
        if (!corridor.exists() || growth[corridor.to] == taken) continue;
        growth[corridor.to] = static_cast<std::int8_t>(growth[corridor.to] - 2);
        if (growth[corridor.to] <= 0) ready.push_back(corridor.to);
      }
    }
  }
  return order;
}

/// The junctions by their position along `heading`, and across it where that is equal.
std::vector<int> by_position(const Maze& block, std::span<const Junction> junctions,
                             grid::Direction heading) {
  std::vector<std::pair<std::int64_t, int>> keys;
  keys.reserve(junctions.size());
  for (const Junction& junction : junctions) {
    const grid::Cell at = block[junction.place].cell;
    const std::int64_t along = at.row * heading.rows + at.col * heading.cols;
    const std::int64_t across = heading.rows == 0 ? at.row : at.col;
    keys.emplace_back(along * (std::int64_t{1} << 31) + across, static_cast<int>(keys.size()));
  }
  std::ranges::sort(keys);
  std::vector<int> sorted(keys.size());
  std::ranges::transform(keys, sorted.begin(), [](const auto& key) { return key.second; });
  return sorted;
}

/// Cuts the board into bands at the lines of `along` that few corridors cross, such as the walls
/// between rooms, and takes one band after another in the order of `across`.
std::vector<int> by_bands(const Maze& block, std::span<const Junction> junctions,
                          int grid::Cell::* line, std::span<const int> along,
                          std::span<const int> across) {
  const auto line_of = [&](int junction) { return block[junctions[junction].place].cell.*line; };
  std::vector<int> bands(junctions.size(), -1);
  int band = 0;
  int crossing = 0;
  int peak = 0;
  int last_line = -1;
  for (const int junction : along) {
    if (std::exchange(last_line, line_of(junction)) != line_of(junction) && 2 * crossing <= peak) {
      ++band;
      peak = 0;
    }
    bands[junction] = band;
    for (const Corridor& corridor : junctions[junction].corridors) {
      if (corridor.exists()) crossing += bands[corridor.to] < 0 ? 1 : -1;
    }
    peak = std::max(peak, crossing);
  }
  std::vector<std::vector<int>> members(band + 1);
  for (const int junction : across) members[bands[junction]].push_back(junction);
  std::vector<int> sorted;
  for (const std::vector<int>& some : members)
    sorted.insert(sorted.end(), some.begin(), some.end());
  return sorted;
}

/// The junctions breadth first from `first`, which suits mazes that wind.
std::vector<int> by_distance(std::span<const Junction> junctions, int first) {
  std::vector<int> queue{first};
  std::vector<bool> seen(junctions.size());
  seen[first] = true;
  for (std::size_t i = 0; i != queue.size(); ++i) {
    for (const Corridor& corridor : junctions[queue[i]].corridors) {
      if (!corridor.exists() || seen[corridor.to]) continue;
      seen[corridor.to] = true;
      queue.push_back(corridor.to);
    }
  }
  // Corridors that one-way steps block in both directions were dropped, so the search may have
  // missed some junctions.
  for (std::size_t i = 0; i != junctions.size(); ++i) {
    if (!seen[i]) queue.push_back(static_cast<int>(i));
  }
  return queue;
}

}  // namespace

std::vector<Order> orders_of(const Maze& block, std::span<const Junction> junctions,
                             Budget& budget) {
  std::vector<Order> orders;
  const auto add_both_ways = [&](std::vector<int> preferred) {
    orders.push_back(order_from(junctions, preferred));
    if (junctions.size() < few_junctions) return;
    std::ranges::reverse(preferred);
    orders.push_back(order_from(junctions, preferred));
  };
  const std::vector<int> southward = by_position(block, junctions, grid::south);
  const std::vector<int> eastward = by_position(block, junctions, grid::east);
  add_both_ways(southward);
  add_both_ways(eastward);
  const auto is_wider_than = [&](int width) {
    return std::ranges::min_element(orders, {}, &Order::width)->width > width && budget.alive();
  };
  if (is_wider_than(narrow_sweep)) {
    add_both_ways(by_bands(block, junctions, &grid::Cell::row, southward, eastward));
    add_both_ways(by_bands(block, junctions, &grid::Cell::col, eastward, southward));
  }
  if (is_wider_than(cheap_width)) {
    add_both_ways(by_position(block, junctions, {1, 1}));
    if (budget.alive()) add_both_ways(by_position(block, junctions, {1, -1}));
    if (budget.alive()) add_both_ways(by_distance(junctions, by_distance(junctions, 0).back()));
  }
  // Ties are broken, so that every standard library sorts alike.
  std::ranges::sort(orders, {},
                    [](const Order& order) { return std::tie(order.states, order.junctions); });
  const double tolerated = tolerated_ratio * orders.front().states;
  const auto too_wide = [](const Order& order) { return order.width > widest_sweep; };
  if (!std::ranges::all_of(orders, too_wide)) std::erase_if(orders, too_wide);
  orders.erase(std::find_if(orders.begin() + 1, orders.end(),
                            [&](const Order& order) { return order.states > tolerated; }),
               orders.end());
  return orders;
}

Plan plan_of(const Maze& block, std::span<const Junction> junctions, const Order& order) {
  Plan plan{&block, std::vector<Stage>(junctions.size()), order.width};
  std::vector<Slots> closing(junctions.size());
  std::vector<bool> swept(junctions.size());
  Slots frontier = 0;
  int ends_swept = 0;

  for (std::size_t i = 0; i != junctions.size(); ++i) {
    const int number = order.junctions[i];
    Stage& stage = plan.stages[i];
    stage.place = junctions[number].place;
    stage.ends_swept = ends_swept == 2;
    if (stage.place == Maze::start || stage.place == block.target) {
      stage.role = stage.place == Maze::start ? Stage::Role::start : Stage::Role::target;
      ++ends_swept;
    }
    stage.closing = closing[number];
    stage.passing = frontier &= ~stage.closing;

    swept[number] = true;
    for (const Way way : ways) {
      const Corridor& corridor = junctions[number].corridors[way];
      if (!corridor.exists() || swept[corridor.to]) continue;
      const auto slot = static_cast<std::uint8_t>(std::countr_one(frontier));
      stage.opening[stage.openings++] = {corridor, junctions[corridor.to].place, way, slot};
      frontier |= Slots{1} << slot;
      closing[corridor.to] |= Slots{1} << slot;
    }
  }
  Depth cells = 0;
  for (Stage& stage : std::views::reverse(plan.stages)) {
    stage.cells_later = cells;
    cells += stage.own_cells();
    for (const Stage::Opening& opening : stage.opening) cells += opening.corridor.cells;
  }
  return plan;
}

}  // namespace statewalk::detail::methods
