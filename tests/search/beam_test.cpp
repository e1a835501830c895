// The beam, marked fields, `upper_bound` and `estimate`, against brute force.

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <set>
#include <sstream>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solver.hpp>

#include "search/random_digraph.hpp"

namespace statewalk::test {
namespace {

const Options without_hints{.engine = Engine::dfs, .pruners = std::vector<std::string>{}};

/// Its heuristic is admissible and not consistent, and its estimate is noise.
struct Guided : Digraph {
  std::vector<Depth> least;

  Guided(unsigned seed, const std::vector<Depth>& weights) : Digraph(seed, weights) {
    for (int at = 0; at != std::ssize(arcs); ++at) {
      const Depth distance = distance_from({at});
      least.push_back(distance == unbounded ? distance : distance / (1 + at % 3));
    }
  }
  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
  [[nodiscard]] Depth heuristic(int at) const { return least[at]; }
  static Roughly<double> estimate(int at) { return at * 7 % 5 - 1.5; }
};

/// A trip of a few steps on a graph. An arc burns fuel and takes time, and every third vertex sells
/// some fuel.
struct Trip {
  struct State {
    int at;
    int steps_left;
    std::array<MoreIsBetter<int>, 1> fuel;
    LessIsBetter<double> time;
  };
  using Transition = int;
  Digraph graph;

  explicit Trip(unsigned seed) : graph(seed, {-1, 0, 1, 2, 3}) {}
  [[nodiscard]] State initial() const { return {graph.starts[0], 7, {5}, 0}; }
  [[nodiscard]] bool is_goal(const State& now) const {
    return now.steps_left < 3 && now.at % 2 == 0;
  }
  void transitions(const State& now, auto&& offer) const {
    graph.transitions(now.at, [&](int arc) {
      const State next = apply(now, arc);
      offer(arc, next.steps_left >= 0 && next.fuel[0] >= 0 && next.time < 4.2);
    });
  }
  [[nodiscard]] State apply(State now, int arc) const {
    const auto [head, weight] = graph.arcs[now.at][arc];
    now.fuel[0] -= (arc + now.at) % 3 - (head % 3 == 0 ? 1 : 0);
    now.time += 0.25 * static_cast<double>(3 - weight);
    return {head, now.steps_left - 1, now.fuel, now.time};
  }
  [[nodiscard]] Depth cost(const State& now, int arc) const {
    return graph.arcs[now.at][arc].weight + 1;
  }
  static AtMost<int> upper_bound(const State& now) { return 4 * now.steps_left; }
};
static_assert(detail::Flat<Trip::State>);

/// Two counters that grow at each step, in a state on the heap with a hash of its own.
struct Purse {
  struct State {
    int step;
    MoreIsBetter<unsigned> coins;
    std::vector<LessIsBetter<float>> debts;

    friend bool operator==(const State&, const State&) = default;
    friend std::size_t hash_value(const State& state) { return state.step * 1000U + state.coins; }
  };
  using Transition = int;

  static State initial() { return {0, 0, {0}}; }
  static bool is_goal(const State& now) { return now.step == 30; }
  static void transitions(const State& now, auto&& offer) {
    for (const int take : {1, 2, 3}) offer(take, now.step < 30);
  }
  static State apply(const State& now, int take) {
    return {now.step + 1, now.coins + take, {now.debts[0] + (take == 3 ? 0.5F : 1.5F)}};
  }
};

/// Counts up by one or two, and from `top` back to 0.
struct Wheel {
  using State = int;
  using Transition = int;
  int top;

  static int initial() { return 0; }
  [[nodiscard]] bool is_goal(int at) const { return at == top; }
  static void transitions(int /*at*/, auto&& offer) {
    for (const int by : {1, 2}) offer(by);
  }
  [[nodiscard]] int apply(int at, int by) const { return (at + by) % (top + 1); }
  static AtMost<int> upper_bound(int /*at*/) { return 1000; }
};

/// Strings of digits, which all differ, with a reward that a guess only partly foresees.
struct Digits {
  using State = std::string;
  using Transition = char;
  std::size_t length;

  static State initial() { return {}; }
  [[nodiscard]] bool is_goal(const State& digits) const { return digits.size() == length; }
  void transitions(const State& digits, auto&& offer) const {
    for (char digit = '0'; digit <= '9'; ++digit) offer(digit, digits.size() < length);
  }
  static State apply(const State& digits, char digit) { return digits + digit; }
  static int cost(const State& digits, char digit) {
    return static_cast<int>((digits.size() * 3 + (digits.empty() ? 0 : digits.back() * digit)) %
                            11);
  }
  static Roughly<int> estimate(const State& /*digits*/) { return 0; }
};

/// With diagonals, paths of two lengths lead to some states.
struct Field : Lattice {
  bool has_diagonals;
  [[nodiscard]] State apply(State at, bool south) const {
    const State next = Lattice::apply(at, south);
    return has_diagonals && next.row == side - 9 && next.col < side ? State{next.row, next.col + 1}
                                                                    : next;
  }
  static int cost(State at, bool south) { return (at.row * at.col + at.col) % 7 - (south ? 3 : 0); }
};

std::uint64_t cuts_by(const Statistics& statistics, std::string_view name) {
  const auto row = std::ranges::find(statistics.cuts, name, &Cuts::pruner);
  return row == statistics.cuts.end() ? 0 : row->nodes;
}

template <Problem P>
void require_legal(const P& rules, const Path<TransitionOf<P>>& path, CostOf<P> cost) {
  const auto states = replay(rules, path).value();
  CHECK(rules.is_goal(states.back()));
  CHECK(detail::cost_of(rules, path) == cost);
  for (auto state = states.begin(); state != states.end(); ++state) {
    CHECK(std::none_of(states.begin(), state,
                       [&](const auto& earlier) { return detail::Equal{}(earlier, *state); }));
  }
}

/// `found` may be unknown, and `optimum` is empty if there is no solution.
template <Problem P>
void require_sound(const P& rules, const Question& question, const ResultOf<P>& found,
                   std::optional<CostOf<P>> optimum) {
  if (found.status != Status::unknown) REQUIRE(found.solved() == optimum.has_value());
  if (found.solved()) require_legal(rules, found.path, found.cost);
  if (found.solved() && question.ask != Ask::any) CHECK(found.cost == optimum);
  if (found.best) require_legal(rules, found.best->path, found.best->cost);
  if (found.closest) CHECK(replay(rules, *found.closest));
  if (optimum && found.bound) CHECK(found.bound <= optimum);
  if (optimum && found.upper_bound) CHECK(found.upper_bound >= optimum);
  CHECK(found.stopped_by.has_value() == (found.status == Status::unknown));
}

/// Runs the beam to its end, at each width and node count, and beside another engine.
template <Problem P>
void compare_beams(const P& rules, const Question& question, std::optional<CostOf<P>> optimum) {
  for (const Options& options : {Options{.engine = Engine::beam}, Options{.best_so_far = true}}) {
    const auto whole = solve(rules, question, options);
    REQUIRE(whole.status != Status::unknown);
    require_sound(rules, question, whole, optimum);
    for (Options short_of_nodes = options;
         short_of_nodes.limits.nodes > whole.statistics.nodes / 8 + 1;) {
      short_of_nodes.limits.nodes =
          std::min(short_of_nodes.limits.nodes, whole.statistics.nodes) * 7 / 8;
      require_sound(rules, question, solve(rules, question, short_of_nodes), optimum);
    }
  }
  for (const std::size_t width : {1, 2, 3}) {
    require_sound(rules, question,
                  solve(rules, question, {.engine = Engine::beam, .beam_width = width}), optimum);
  }
}

}  // namespace

TEST_CASE("a marked field is used as its number") {
  MoreIsBetter<int> fuel = 3;
  fuel += 4;
  CHECK(fuel-- == 7);
  CHECK(++fuel == 7);
  static_assert(std::same_as<decltype(fuel * 0.5), double>);
  const LessIsBetter<double> time = fuel;
  std::ostringstream out;
  out << fuel << ' ' << time / 2;
  CHECK(out.str() == "7 3.5");
  CHECK(detail::fields_of(LessIsBetter<double>(-0.0)) ==
        detail::fields_of(LessIsBetter<double>(0)));
  CHECK(detail::merit_of(-2.5, true) < detail::merit_of(-1.0, true));
  CHECK(detail::merit_of(-1, false) > detail::merit_of(1, false));
}

TEST_CASE("a bound that its type cannot hold is no bound, and a fraction is rounded up") {
  CHECK(AtMost<int>(2.1) == 3);
  CHECK(AtMost<int>(-2.9) == -2);
  CHECK(AtMost<unsigned>(-1) == 0);
  CHECK(AtMost<int>(std::numeric_limits<double>::infinity()) == std::numeric_limits<int>::max());
  struct Rich : Lattice {
    static Depth cost(State at, bool south) { return south ? at.col * Depth{5'000'000'000} : 1; }
    static AtMost<int> upper_bound(State /*at*/) { return std::numeric_limits<Depth>::max(); }
  };
  CHECK(solve(Rich{{3}}, longest()).cost == 45'000'000'003);
}

TEST_CASE("a width asks for the beam") {
  CHECK(solve(Lattice{3}, shortest(), {.beam_width = 1}).statistics.engine == "beam");
}

TEST_CASE("the beam is exact at its end, and before that its bounds enclose the optimum") {
  for (unsigned seed = 0; seed != 500; ++seed) {
    CAPTURE(seed);
    const Guided graph(seed, {0, 1, 2, 5});
    const auto paths = graph.paths_from(graph.starts);
    const auto cost = [&](const auto& entry) {
      return paths.empty() ? std::nullopt : std::optional(entry->first);
    };
    compare_beams(graph, shortest(), cost(paths.begin()));
    compare_beams(graph, longest(), cost(paths.rbegin()));
    compare_beams(graph, any(), cost(paths.begin()));
    const bool is_within = !paths.empty() && paths.begin()->first <= 2;
    compare_beams(graph, shortest(2), is_within ? cost(paths.begin()) : std::nullopt);
    require_sound(graph, any(), solve(graph, any(), {.engine = Engine::greedy}),
                  cost(paths.begin()));
  }
}

TEST_CASE("marks and an upper bound change no answer of any engine, and no count") {
  std::uint64_t dominated = 0;
  std::uint64_t bounded = 0;
  for (unsigned seed = 0; seed != 400; ++seed) {
    CAPTURE(seed);
    const Trip trip(seed);
    for (const Question question : {shortest(), longest(), any(), at_most(5)}) {
      const auto plain = solve(trip, question, without_hints);
      const auto optimum = plain.solved() ? std::optional(plain.cost) : std::nullopt;
      if (question.ask != Ask::at_most) compare_beams(trip, question, optimum);
      for (const Engine engine : {Engine::automatic, Engine::dfs}) {
        const auto found = solve(trip, question, {.engine = engine});
        REQUIRE(found.status == plain.status);
        if (question.ask != Ask::at_most) require_sound(trip, question, found, optimum);
        CHECK(found.length <= question.bound);
        dominated += cuts_by(found.statistics, "dominated");
        bounded += engine == Engine::dfs ? cuts_by(found.statistics, "bound") : 0;
        CHECK(solve(trip, question.counted(), {.engine = engine}).count ==
              solve(trip, question.counted(), without_hints).count);
      }
    }
  }
  CHECK(dominated > 1000);
  CHECK(bounded > 1000);
}

TEST_CASE("marks are found in containers, and in a state with a hash of its own") {
  for (const Question question : {shortest(), longest(), any()}) {
    const auto found = solve(Purse{}, question);
    CHECK(found.length == 30);
    CHECK(found.statistics.expanded <= 31);
  }
}

TEST_CASE("an observer hears of every node and cut of the beam") {
  for (unsigned seed = 0; seed != 100; ++seed) {
    const Trip trip(seed);
    for (const Engine engine : {Engine::beam, Engine::ucs, Engine::bfs}) {
      EventTally<Trip> tally;
      const Question question = engine == Engine::bfs ? any() : shortest();
      const auto found = solve(trip, question, tally.observer, {.engine = engine});
      CHECK(tally.agrees_with(found.statistics, found.statistics.nodes));
    }
  }
}

TEST_CASE("a cycle that breaks the promise of an upper bound is an error") {
  CHECK_THROWS_AS(solve(Wheel{6}, longest()), UsageError);
  CHECK(solve(Wheel{6}, longest(), {.pruners = std::vector<std::string>{}}).cost == 6);
}

TEST_CASE("a callback hears each improvement, and the last is the result's best") {
  std::vector<Depth> heard;
  const Digits digits{40};
  const auto hear = [&](const Path<char>& path, Depth cost) {
    require_legal(digits, path, cost);
    heard.push_back(cost);
  };
  const auto found = solve_anytime(digits, longest(), hear, {.limits = {.nodes = 300'000}});
  CHECK(found.status == Status::unknown);
  CHECK(heard.size() > 1);
  CHECK(std::ranges::adjacent_find(heard, std::greater_equal{}) == heard.end());
  CHECK(found.best.value().cost == heard.back());
  CHECK(found.bound == heard.back());
}

TEST_CASE("a wide beam finds the same on any number of threads") {
  const auto on = [](unsigned threads) {
    return solve(Digits{8}, longest(),
                 {.engine = Engine::beam, .limits = {.threads = threads}, .beam_width = 9000});
  };
  const auto one = on(1);
  CHECK(one.stopped_by == Stop::width);
  CHECK(one.best.value().path.moves == on(3).best.value().path.moves);
}

TEST_CASE("a longest path of a large space is found a depth at a time, if its depths do not mix") {
  for (const bool has_diagonals : {false, true}) {
    const Field field{{300}, has_diagonals};
    const auto found = solve(field, longest());
    CHECK(found.statistics.engine == "dp");
    CHECK(ends_in_goal(field, found.path));
    CHECK(found.cost == solve(field, longest().counted()).cost);
  }
}

}  // namespace statewalk::test
