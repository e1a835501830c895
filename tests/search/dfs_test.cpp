#include <algorithm>
#include <set>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solver.hpp>

#include "search/random_digraph.hpp"

using namespace statewalk;
using test::Digraph;

namespace {

/// A heap state, moved in place, with costs.
struct InPlace : Digraph {
  using State = std::vector<int>;  // The vertex; `undo` finds the tail in the transition.
  using Transition = std::pair<int, int>;
  using Digraph::Digraph;

  [[nodiscard]] std::vector<State> initials() const {
    std::vector<State> states;
    states.reserve(starts.size());
    for (const int start : starts) states.push_back({start});
    return states;
  }
  [[nodiscard]] bool is_goal(const State& at) const { return goals[at[0]]; }
  void transitions(const State& at, auto&& offer) const {
    Digraph::transitions(at[0], [&](int arc) { offer(Transition{at[0], arc}); });
  }
  void apply(State& at, Transition move) const { at[0] = arcs[move.first][move.second].head; }
  static void undo(State& at, Transition move) { at[0] = move.first; }
  [[nodiscard]] Depth cost(const State& /*at*/, Transition move) const {
    return arcs[move.first][move.second].weight;
  }
};

/// The same without its cycles, so that a bounded search of it recurses and keeps no table.
struct InPlaceTree : InPlace {
  static constexpr bool tree_like = true;

  explicit InPlaceTree(unsigned seed) : InPlace(seed, {1, 2}) {
    for (int tail = 0; tail < std::ssize(arcs); ++tail) {
      std::erase_if(arcs[tail], [&](const Arc& arc) { return arc.head <= tail; });
    }
    // More moves than a list of them begins with.
    if (seed % 8 == 0 && arcs.size() > 1) arcs[0].resize(30, {1, 1});
  }
};

template <class P>
using Spelled = std::pair<std::size_t, std::vector<TransitionOf<P>>>;

/// Every solution, in depth-first order, by trying every path.
template <class P>
std::vector<Spelled<P>> brute_force(const P& problem, const Question& question) {
  const bool simple = question.ask != Ask::exactly && question.ask != Ask::at_most;
  std::vector<Spelled<P>> found;
  Spelled<P> path;
  std::vector<StateOf<P>> states;
  const auto extend = [&](const auto& self, const StateOf<P>& state) -> void {
    if (simple && std::ranges::count(states, state) != 0) return;
    const Depth length = std::ssize(path.second);
    if (problem.is_goal(state) && (question.ask != Ask::exactly || length == question.bound)) {
      found.push_back(path);
    }
    if (!simple && length == question.bound) return;
    states.push_back(state);
    detail::for_each_transition(problem, state, [&](const TransitionOf<P>& move) {
      path.second.push_back(move);
      self(self, detail::successor(problem, state, move));
      path.second.pop_back();
    });
    states.pop_back();
  };
  for (const auto& start : problem.initials()) {
    extend(extend, start);
    ++path.first;
  }
  if (question.ask == Ask::longest || question.ask == Ask::shortest) {
    const auto cost = [&](const Spelled<P>& one) {
      return detail::cost_of(problem, Path<TransitionOf<P>>{one.first, one.second});
    };
    std::set<Depth> costs;
    for (const auto& one : found) costs.insert(cost(one));
    std::erase_if(found, [&](const auto& one) {
      return cost(one) != (question.ask == Ask::longest ? *costs.rbegin() : *costs.begin());
    });
  }
  return found;
}

template <class P>
void compare_with_brute_force(const P& problem, const Question& question, const Options& options) {
  const auto expected = brute_force(problem, question);
  const ResultOf<P> one = solve(problem, question, options);
  REQUIRE(one.status == (expected.empty() ? Status::unsolvable : Status::solved));
  if (one.solved()) {
    CHECK(std::ranges::count(expected, Spelled<P>{one.path.start, one.path.moves}) == 1);
    CHECK(one.length == std::ssize(one.path.moves));
  }
  CHECK(solve(problem, question.counted(), options).count == expected.size());
  CHECK(solve(problem, question.counted(2), options).count ==
        std::min<std::size_t>(expected.size(), 2));

  std::vector<Spelled<P>> listed;
  solve_each(
      problem, question, [&](const auto& path) { listed.emplace_back(path.start, path.moves); },
      options);
  CHECK((listed == expected));
}

/// Counts up for ever, in steps of one or two.
struct Endless {
  using State = Depth;
  using Transition = int;
  Depth goal = -1;
  static Depth initial() { return 0; }
  [[nodiscard]] bool is_goal(Depth n) const { return n == goal; }
  static void transitions(Depth /*n*/, auto&& offer) {
    offer(1);
    offer(2);
  }
  static Depth apply(Depth n, int step) { return n + step; }
};

struct Overshoot {
  static constexpr std::string_view name = "overshoot";
  static constexpr auto sound_for = Questions::exactly;
  template <class P>
  bool cuts(const P& problem, Depth n, StepsLeft left) const {
    return n + left.least > problem.goal;
  }
};

struct EndlessTree : Endless {
  static constexpr bool tree_like = true;
  static std::tuple<Overshoot> pruners() { return {}; }
};

const Options dfs{.engine = Engine::dfs};

}  // namespace

TEST_CASE("every question gets brute force's solution, count and list") {
  for (unsigned seed = 0; seed < 250; ++seed) {
    CAPTURE(seed);
    for (const Question question :
         {exactly(seed % 6), at_most(seed % 5), any(), longest(), shortest()}) {
      CAPTURE(static_cast<int>(question.ask));
      for (const Options& options : {dfs, Options{}}) {
        compare_with_brute_force(Digraph(seed, {1}), question, options);
        compare_with_brute_force(InPlace(seed, {0, 1, 2, 5}), question, options);
        compare_with_brute_force(InPlaceTree(seed), question, options);
      }
    }
  }
}

TEST_CASE("an observer hears of the nodes and cuts that an unobserved search reports") {
  for (Depth goal = 0; goal < 16; ++goal) {
    CAPTURE(goal);
    const EndlessTree problem{{goal}};
    test::EventTally<EndlessTree> tally;
    const auto observed = solve(problem, exactly(6), tally.observer, dfs);
    const auto plain = depth_first_search(problem, exactly(6));
    CHECK(plain.solved() == (goal >= 6 && goal <= 12));
    CHECK(plain.path.moves == observed.path.moves);
    CHECK(tally.agrees_with(plain.statistics, plain.statistics.nodes));
  }
}

TEST_CASE("the memo counts past a machine word") {
  // The 100th Fibonacci number.
  CHECK(solve(Endless{99}, at_most(99).counted()).count.to_string() == "354224848179261915075");
}

TEST_CASE("depth is not bounded by the call stack") {
  CHECK(solve(EndlessTree{{300'000}}, exactly(300'000)).length == 300'000);
}

TEST_CASE("a search that meets a limit is unknown, and says which") {
  const Options few_nodes{.pruners = std::vector<std::string>{}, .limits = {.nodes = 500}};
  for (const Question question : {exactly(60), exactly(6000), any(), longest(), shortest()}) {
    const auto result = solve(EndlessTree{}, question, few_nodes);
    CHECK(result.status == Status::unknown);
    CHECK(result.stopped_by == Stop::nodes);
    CHECK(result.statistics.nodes < 600);
  }
  CHECK(solve(Endless{}, longest(), {.limits = {.time = Seconds(0.01)}}).stopped_by == Stop::time);
  CHECK(solve(Endless{}, longest(), {.limits = {.memory = 1 << 20}}).stopped_by == Stop::memory);
}

TEST_CASE("a pruner that is not sound for the question is left out, and may not be named") {
  const EndlessTree problem{{3}};
  CHECK(solve(problem, at_most(9)).statistics.cuts.empty());
  CHECK_THROWS_AS(solve(problem, at_most(9), {.pruners = {{"overshoot"}}}), UsageError);
  CHECK_THROWS_AS(solve(problem, exactly(9), {.pruners = {{"undershoot"}}}), UsageError);
  CHECK_THROWS_AS(solve(problem, exactly(9), {.engine = Engine::bfs}), UsageError);
}

TEST_CASE("a solver's searches share its limits") {
  Solver solver({.limits = {.nodes = 100}});
  int solved = 0;
  while (solver.solve(Endless{5}, exactly(5)).solved()) ++solved;
  CHECK(solved == 9);  // Of 11 nodes each.
  CHECK(solver.stopped_by() == Stop::nodes);
  CHECK(solver.solve(Endless{0}, exactly(0)).status == Status::unknown);
}
