#include <array>
#include <atomic>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/replay.hpp>
#include <statewalk/grid/grid.hpp>

using namespace statewalk;

namespace {

struct Point {
  int x;
  char name;
};

struct Scene {
  std::vector<Point> points;
  std::optional<Point> held;
  std::pair<Point, int> pair;
  std::array<std::uint8_t, 3> bytes;
  grid::Grid<bool> lit;
  std::map<int, std::string> notes;
};

class Opaque {
  [[maybe_unused]] int secret_ = 0;
};

struct Counter {
  using State = int;
  using Transition = int;
  static int initial() { return 0; }
  static bool is_goal(int n) { return n == 3; }
  static void transitions(int n, auto&& offer) {
    offer(1);
    offer(2, n == 0);
  }
  static int apply(int n, int step) { return n + step; }
};

static_assert(State<Scene> && State<int> && State<std::set<int>> && !State<Opaque>);
static_assert(Problem<Counter> && !Problem<Point>);

}  // namespace

TEST_CASE("aggregates compare and hash by every member, with no code from their author") {
  const Scene scene{{{1, 'a'}}, Point{2, 'b'}, {{3, 'c'}, 4}, {5, 6, 7}, {1, 2, false}, {{8, "d"}}};
  std::vector<Scene> others(7, scene);
  others[1].points[0].name = 'z';
  others[2].held.reset();
  others[3].pair.first.x = 0;
  others[4].bytes[2] = 0;
  others[5].lit[{0, 1}] = true;
  others[6].notes[8] = "e";
  for (std::size_t i = 0; i < others.size(); ++i) {
    CAPTURE(i);
    CHECK(detail::Equal{}(scene, others[i]) == (i == 0));
    CHECK((detail::Hash{}(scene) == detail::Hash{}(others[i])) == (i == 0));
  }
}

TEST_CASE("equal unordered sets hash alike") {
  std::unordered_set<int> rising;
  std::unordered_set<int> falling(500);
  for (int n = 0; n < 50; ++n) {
    rising.insert(n);
    falling.insert(49 - n);
  }
  CHECK(detail::Hash{}(rising) == detail::Hash{}(falling));
}

TEST_CASE("a count is exact beyond a machine word") {
  Count count = 1;
  for (int i = 0; i < 100; ++i) count += count;
  CHECK(count.to_string() == "1267650600228229401496703205376");
  CHECK(count == Count::from_string("001267650600228229401496703205376"));
  CHECK(count > unlimited);
  CHECK(Count::from_string("010") == 10);
  CHECK_THROWS_AS(Count::from_string("1e3"), std::invalid_argument);
}

TEST_CASE("replay gives a path's states, and refuses a move that is not offered") {
  CHECK(replay(Counter{}, {0, {2, 1}}) == std::vector{0, 2, 3});
  CHECK_FALSE(replay(Counter{}, {0, {1, 2}}));
  CHECK_FALSE(replay(Counter{}, {1, {}}));
}

TEST_CASE("a budget allows exactly its nodes, slices included") {
  const Limits limits{.nodes = 1000};
  detail::Budget budget(limits);
  detail::Budget slice = budget.slice(99);
  while (slice.spend()) {
  }
  budget.absorb(slice);
  CHECK_FALSE(budget.stopped());
  int allowed = 0;
  while (budget.spend()) ++allowed;
  CHECK(allowed == 900);
  CHECK(budget.stopped() == Stop::nodes);
  CHECK_FALSE(budget.spend(0));
}

TEST_CASE("a budget stops at its time, its memory and its cancel flag") {
  const std::atomic<bool> cancel = true;
  const auto reason = [](const Limits& limits) {
    detail::Budget budget(limits, false);
    while (budget.spend()) {
    }
    return budget.stopped();
  };
  CHECK(reason({.time = Seconds(0.001)}) == Stop::time);
  CHECK(reason({.memory = 1000}) == Stop::memory);
  CHECK(reason({.cancel = &cancel}) == Stop::cancelled);
}

namespace {

template <class Bound>
concept BoundsShortest = requires(Bound bound) { statewalk::shortest(bound); };

static_assert(BoundsShortest<int> && !BoundsShortest<double>, "a fraction would be dropped");

}  // namespace
