#include <array>
#include <cmath>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/detail/tree/idastar.hpp>

#include "search/random_digraph.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// Its heuristic is any value up to the true distance, -1 included: admissible, seldom consistent.
struct Guided : Digraph {
  std::vector<Depth> estimates;

  Guided(unsigned seed, const std::vector<Depth>& weights) : Digraph(seed, weights) {
    std::mt19937_64 random(seed);
    for (int at = 0; at < static_cast<int>(arcs.size()); ++at) {
      const Depth distance = distance_from({at});
      const auto less = static_cast<Depth>(random() % (distance + 2));
      estimates.push_back(random() % 2 == 0 ? distance : distance - less);
    }
  }

  [[nodiscard]] Depth heuristic(int at) const { return estimates[at]; }
};

struct Weighted : Guided {
  using Guided::Guided;
  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
  [[nodiscard]] Depth heuristic_change(int at, int arc) const {
    return estimates[apply(at, arc)] - estimates[at];
  }
};

/// The same in tenths, whose sums depend on their order.
struct Tenths : Guided {
  using Guided::Guided;
  [[nodiscard]] double cost(int at, int arc) const {
    return static_cast<double>(arcs[at][arc].weight) / 10;
  }
  [[nodiscard]] double heuristic(int at) const { return static_cast<double>(estimates[at]) / 10; }
};

/// A transition knows both its ends, and so when it is a step back.
struct Retracing : Guided {
  /// With no check for cycles, the first round goes as deep as the estimate says.
  Retracing(unsigned seed, const std::vector<Depth>& weights) : Guided(seed, weights) {
    for (Depth& estimate : estimates) estimate = std::min<Depth>(estimate, 6);
  }

  struct Transition {
    int tail;
    int place;
    int head;
  };

  void transitions(int at, auto&& offer) const {
    Digraph::transitions(at, [&](int arc) { offer(Transition{at, arc, arcs[at][arc].head}); });
    offer(Transition{at, -1, -1}, false);
  }
  static int apply(int /*at*/, Transition move) { return move.head; }
  static bool reverses(Transition last, Transition next) { return next.head == last.tail; }
};

/// The state is too large to copy, and steps back may be free.
struct InPlace : Retracing {
  using Retracing::Retracing;
  using State = std::vector<int>;

  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> all;
    all.reserve(starts.size());
    for (const int start : starts) all.push_back({start});
    return all;
  }
  [[nodiscard]] bool is_goal(const State& at) const { return goals[at[0]]; }
  void transitions(const State& at, auto&& offer) const { Retracing::transitions(at[0], offer); }
  static void apply(State& at, Transition move) { at[0] += move.head - move.tail; }
  static void undo(State& at, Transition move) { at[0] -= move.head - move.tail; }
  [[nodiscard]] Depth heuristic(const State& at) const { return estimates[at[0]]; }
  [[nodiscard]] Depth cost(const State& at, Transition move) const {
    return arcs[at[0]][move.place].weight;
  }
};

template <Problem P>
ResultOf<P> idastar(const P& problem, const Question& question, const Options& options = {},
                    const detail::Listeners<P>& listeners = {}) {
  return detail::run_in_own_job(options, [&](detail::Job& job) {
    return detail::run_idastar(problem, question, job, listeners);
  });
}

template <Problem P>
void compare_with_brute_force(const P& graph, double unit) {
  const auto paths = graph.paths_from(graph.starts);
  const auto one = idastar(graph, shortest());
  const auto counted = idastar(graph, shortest().counted());
  if (paths.empty()) {
    CHECK(one.status == Status::unsolvable);
    CHECK(counted.status == Status::unsolvable);
    CHECK(counted.count == 0);
    return;
  }
  const auto [optimum, ways] = *paths.begin();
  const auto cost = doctest::Approx(static_cast<double>(optimum) * unit).epsilon(1e-12);
  REQUIRE(one.solved());
  CHECK(static_cast<double>(one.cost) == cost);
  CHECK(ends_in_goal(graph, one.path));
  CHECK(counted.count == ways);
  CHECK(static_cast<double>(counted.cost) == cost);

  std::set<detail::Route> listed;
  const auto list = [&](const Path<TransitionOf<P>>& path) {
    CHECK(static_cast<double>(detail::cost_of(graph, path)) == cost);
    CHECK(listed.insert(detail::route_of(graph, path)).second);
  };
  idastar(graph, shortest(), {}, {.on_solution = list});
  REQUIRE(listed.size() == ways);
  CHECK(detail::route_of(graph, one.path) == *listed.begin());

  const Depth whole = unit == 1 ? optimum : (optimum + 9) / 10;
  CHECK(idastar(graph, shortest(whole)).solved());
  CHECK(idastar(graph, shortest(whole - 1)).status == Status::unsolvable);

  const auto stopped = idastar(graph, shortest(), {.limits = {.nodes = one.statistics.nodes / 2}});
  if (!stopped.solved()) {
    REQUIRE(stopped.status == Status::unknown);
    CHECK(static_cast<double>(stopped.bound.value()) <= cost);
  }
}

/// An endless binary tree whose nodes are numbered as in a heap. One node in 64 below `goal_depth`
/// is a goal, and nearly every cost is different.
template <class Cost>
struct Thicket {
  using State = std::uint64_t;
  using Transition = int;
  static constexpr bool tree_like = true;

  std::uint64_t seed;
  int goal_depth = 9;

  [[nodiscard]] std::uint64_t noise(State at) const {
    return detail::combine(detail::combine(seed, at), at) >> 8U;
  }
  static State initial() { return 1; }
  [[nodiscard]] bool is_goal(State at) const {
    return at >> goal_depth != 0 && noise(at) % 64 == 0;
  }
  static void transitions(State /*at*/, auto&& offer) {
    offer(0);
    offer(1);
  }
  static State apply(State at, int side) { return 2 * at + side; }
  [[nodiscard]] Cost cost(State at, int side) const {
    const auto millionths = static_cast<Cost>(1'000'000 + noise(apply(at, side)) % 1'000'003);
    return std::is_integral_v<Cost> ? millionths : millionths / 1'000'000;
  }

  /// The nodes that cost at most `most`, and the cheapest goal among them.
  void survey(State at, Cost spent, Cost most, std::uint64_t& nodes, Cost& best) const {
    if (spent > most) return;
    ++nodes;
    if (is_goal(at)) best = std::min(best, spent);
    for (const int side : {0, 1})
      survey(apply(at, side), spent + cost(at, side), most, nodes, best);
  }
};

/// Long and short steps round a ring that has no goal.
struct Ring {
  using State = int;
  using Transition = int;
  int size;

  static int initial() { return 0; }
  static bool is_goal(int /*at*/) { return false; }
  static void transitions(int /*at*/, auto&& offer) {
    for (const int step : {1, -1, 7, -7}) offer(step);
  }
  [[nodiscard]] int apply(int at, int step) const { return (at + step + size) % size; }
  static bool reverses(int last, int next) { return last == -next; }
};

/// Every sequence of digits below `base` is a path; those that add up to `sum` in `length` are
/// goals.
struct Digits {
  struct State {
    int length;
    int sum;
  };
  using Transition = int;
  static constexpr bool tree_like = true;

  int length;
  int sum;
  int base = 3;
  int corridor = 0;  // Steps at first that have only the digit 0.

  static State initial() { return {0, 0}; }
  [[nodiscard]] bool is_goal(State at) const { return at.length == length && at.sum == sum; }
  void transitions(State at, auto&& offer) const {
    for (int digit = 0; digit != base; ++digit) offer(digit, digit == 0 || at.length >= corridor);
  }
  static State apply(State at, int digit) { return {at.length + 1, at.sum + digit}; }
};

struct SharpDigits : Digits {
  [[nodiscard]] int heuristic(State at) const {
    const int left = length - at.length;
    return at.sum > sum || at.sum + left * (base - 1) < sum ? 1000 : std::abs(left);
  }
};

struct Sharpening : Digits {
  [[nodiscard]] std::optional<SharpDigits> sharpened(Effort& effort) const {
    rounds->push_back(effort.nodes());
    if (rounds->size() <= 5) return std::nullopt;
    return SharpDigits{*this};
  }
  std::vector<std::uint64_t>* rounds;
};

}  // namespace

TEST_CASE("IDA* finds, counts and lists the cheapest paths of random graphs") {
  const std::vector<std::vector<Depth>> kinds{{1, 2, 3}, {0, 0, 1}, {0}, {1, 7, 1'000'000'007}};
  for (unsigned seed = 0; seed != 1200; ++seed) {
    CAPTURE(seed);
    const std::vector<Depth>& weights = kinds[seed % kinds.size()];
    compare_with_brute_force(Guided(seed, {1}), 1);
    compare_with_brute_force(Weighted(seed, weights), 1);
    compare_with_brute_force(Tenths(seed, weights), 0.1);
    compare_with_brute_force(InPlace(seed, weights), 1);
    if (seed < 500) compare_with_brute_force(Retracing(seed, {1}), 1);
  }
}

TEST_CASE("without costs it gives one solution of any and at_most") {
  for (unsigned seed = 0; seed != 500; ++seed) {
    CAPTURE(seed);
    const Guided graph(seed, {1});
    const Depth distance = graph.distance_from(graph.starts);
    CHECK(idastar(graph, any()).solved() == (distance != unbounded));
    CHECK(idastar(graph, at_most(2)).solved() == (distance <= 2));
  }
}

TEST_CASE_TEMPLATE("costs that are all different do not take a round each", Cost, Depth, double) {
  for (std::uint64_t seed = 0; seed != 30; ++seed) {
    CAPTURE(seed);
    const Thicket<Cost> thicket{seed, 11};
    const auto result = idastar(thicket, shortest());
    REQUIRE(result.solved());
    std::uint64_t needed = 0;
    Cost best = 2 * result.cost;
    thicket.survey(1, 0, result.cost, needed, best);
    CHECK(result.cost == best);
    CHECK(result.statistics.nodes < 60 * needed);
    CHECK(idastar(thicket, shortest().counted()).count == 1);
  }
}

TEST_CASE("a long corridor takes few rounds, and the tree behind it is not overshot") {
  const auto result = idastar(Digits{.length = 20'008, .sum = 16, .corridor = 20'000}, shortest());
  CHECK(result.length == 20'008);
  CHECK(result.statistics.nodes < 10'000'000);
}

TEST_CASE("a finite space without a goal is unsolvable, though its tree is endless") {
  const auto result = idastar(Ring{500}, shortest(), {.limits = {.nodes = 50'000'000}});
  CHECK(result.status == Status::unsolvable);
}

TEST_CASE("a negative cost is a usage error") {
  Weighted graph(0, {1});
  graph.arcs = {{{0, -1}}};
  graph.goals = {false};
  graph.starts = {0};
  graph.estimates = {0};
  CHECK_THROWS_AS(idastar(graph, shortest()), UsageError);
}

TEST_CASE("entering nodes in batches changes neither the solutions nor their order") {
  for (const Digits& digits : {Digits{9, 14}, Digits{4, 40, 12}}) {
    std::vector<std::vector<int>> batched;
    std::vector<std::vector<int>> single;
    const auto fast = idastar(digits, shortest(), {},
                              {[&](const Path<int>& path) { batched.push_back(path.moves); }});
    const ObserverOf<Digits> idle;
    const auto plain =
        idastar(digits, shortest(), {},
                {[&](const Path<int>& path) { single.push_back(path.moves); }, &idle});
    CHECK(single.size() > 30);
    CHECK(batched == single);
    CHECK(fast.statistics.nodes == plain.statistics.nodes);
    CHECK(idastar(digits, shortest()).path.moves == single.front());
  }
}

TEST_CASE("threads find the same path and count as one thread") {
  const Digits digits{13, 23};
  const Options four{.limits = {.threads = 4}};
  CHECK(idastar(digits, shortest(), four).path.moves == idastar(digits, shortest()).path.moves);
  // The digits fall short of 2 by 3 in all: three 1s, or a 1 and a 0.
  CHECK(idastar(digits, shortest().counted(), four).count == 286 + 156);
}

TEST_CASE("a problem hears how large each round was, and its sharpened form takes over") {
  std::vector<std::uint64_t> rounds;
  const auto result = idastar(Sharpening{{40, 79}, &rounds}, shortest());
  std::vector<int> expected(40, 2);
  expected[0] = 1;
  CHECK(result.path.moves == expected);
  CHECK(rounds == std::vector<std::uint64_t>{0, 4, 13, 40, 121, 364, 1});
}

TEST_CASE("an observer hears of every node and cut that the statistics count") {
  for (unsigned seed = 0; seed != 200; ++seed) {
    CAPTURE(seed);
    EventTally<Weighted> tally;
    const auto result =
        idastar(Weighted(seed, {1, 2}), shortest(), {}, {.observer = &tally.observer});
    CHECK(tally.agrees_with(result.statistics, result.statistics.nodes));
  }
}
