#include <statewalk/plugin.hpp>
using namespace statewalk;

// A map of heights, then any number of queries "ROW COL ROW COL". A step costs 1, and more uphill.
// What is the cheapest trail between the two cells?
struct Trails {
  using State = grid::Cell;
  using Transition = grid::Direction;

  struct Context {
    std::int64_t climb;
    grid::Grid<int> heights;

    explicit Context(const Settings& given) : climb(*given.integer("climb", 0, 1000)) {}
    void read(judge::Reader& in) {
      heights = in.table(in.size(), [&] { return in.integer<int>("a height", {0, 9999}); });
    }
  };
  static constexpr std::array settings{Setting{"climb", "3", "the cost of going one unit up"}};

  const Context* map;
  grid::Cell from;
  grid::Cell to;

  State initial() const { return from; }
  bool is_goal(State at) const { return at == to; }
  void transitions(State at, auto&& offer) const {
    for (auto way : grid::four_ways)
      if (map->heights.contains(at + way)) offer(way);
  }
  State apply(State at, Transition way) const { return at + way; }
  std::int64_t cost(State at, Transition way) const {
    return 1 + map->climb * std::max(0, map->heights[at + way] - map->heights[at]);
  }
  int heuristic(State at) const { return manhattan(at, to); }
  std::uint64_t rank(State at) const { return map->heights.index(at); }
  std::uint64_t rank_count() const { return map->heights.size(); }

  static Trails read(judge::Reader& in, const Context& context) {
    const auto cell = [&] {
      return grid::Cell{in.integer<int>("a row", {1, context.heights.rows()}) - 1,
                        in.integer<int>("a column", {1, context.heights.cols()}) - 1};
    };
    return {&context, cell(), cell()};
  }
};

STATEWALK_PLUGIN(Trails, "trails", "The cheapest trail between two cells of a map of heights");
