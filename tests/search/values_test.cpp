// longest(), counted any(), moduli, fold and state_after, against plain recursion.

#include <algorithm>
#include <bitset>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solver.hpp>

#include "search/random_digraph.hpp"

namespace statewalk::test {
namespace {

struct Weighted : Digraph {
  using Digraph::Digraph;
  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
};

/// By the seed it has no cycle, a few small ones, or any.
Weighted random_graph(unsigned seed, const std::vector<Depth>& weights) {
  Weighted graph(seed, weights);
  for (int tail = 0; tail < std::ssize(graph.arcs) && seed % 3 != 2; ++tail) {
    std::erase_if(graph.arcs[tail], [&](const Digraph::Arc& arc) {
      return seed % 3 == 0 ? arc.head <= tail : arc.head / 3 < tail / 3;
    });
  }
  return graph;
}

/// A graph that is given by its arcs, and starts at 0.
Weighted graph_of(std::vector<std::vector<Digraph::Arc>> arcs) {
  Weighted graph(0, {1});
  graph.goals.assign(arcs.size(), false);
  graph.goals.back() = true;
  graph.arcs = std::move(arcs);
  graph.starts = {0};
  return graph;
}

/// Two copies of a graph, between which an arc of odd weight crosses. Costs are in tenths.
struct Mirrored {
  using State = std::pair<int, bool>;
  using Transition = int;
  Weighted graph;

  [[nodiscard]] State initial() const { return {graph.starts[0], true}; }
  [[nodiscard]] bool is_goal(State at) const { return graph.goals[at.first]; }
  void transitions(State at, auto&& offer) const { graph.transitions(at.first, offer); }
  /// The mirror image lists its arcs backwards.
  [[nodiscard]] Digraph::Arc arc_of(State at, int arc) const {
    const auto& arcs = graph.arcs[at.first];
    return arcs[at.second ? arcs.size() - 1 - arc : arc];
  }
  [[nodiscard]] State apply(State at, int arc) const {
    return {arc_of(at, arc).head, at.second != (arc_of(at, arc).weight % 2 != 0)};
  }
  [[nodiscard]] double cost(State at, int arc) const {
    return static_cast<double>(arc_of(at, arc).weight) / 10;
  }
  static Canonical<State> canonical(State at) { return State{at.first, false}; }
};

/// Strings of bits, of which a state remembers the last `window`.
struct Bits {
  struct State {
    int length;
    std::bitset<70> last;
  };
  using Transition = bool;
  int length;
  int window;

  static State initial() { return {}; }
  [[nodiscard]] bool is_goal(const State& state) const { return state.length == length; }
  void transitions(const State& state, auto&& offer) const {
    for (const bool bit : {false, true}) offer(bit, state.length < length);
  }
  [[nodiscard]] State apply(State state, bool bit) const {
    return {state.length + 1, (state.last << 1U).set(0, bit).reset(window)};
  }
};
static_assert(detail::Flat<Bits::State>);

/// Goes round by `table`, and pays the number of the state that it leaves.
template <class Cost>
struct Ring {
  using State = int;
  std::vector<int> table;
  Cost scale;

  static int initial() { return 0; }
  [[nodiscard]] int next(int at) const { return table[at]; }
  [[nodiscard]] Cost cost(int at) const { return at * scale; }
};

}  // namespace

TEST_CASE("the longest paths are found, counted and listed, with negative costs and cycles") {
  for (unsigned seed = 0; seed != 1500; ++seed) {
    CAPTURE(seed);
    const Weighted graph = random_graph(seed, {-3, -1, 0, 1, 1, 2});
    const auto paths = graph.paths_from(graph.starts);
    const auto one = solve(graph, longest());
    CHECK(one.statistics.engine == "dp");
    REQUIRE(one.solved() == !paths.empty());
    if (paths.empty()) continue;
    const auto [best, ways] = *paths.rbegin();
    CHECK(one.cost == best);
    const auto states = replay(graph, one.path).value();
    CHECK(graph.is_goal(states.back()));
    CHECK(std::set(states.begin(), states.end()).size() == states.size());

    const auto counted = solve(graph, longest().counted());
    CHECK(counted.count == ways);
    CHECK(counted.cost == best);
    CHECK(solve(graph, longest().counted(2)).count == std::min<std::uint64_t>(ways, 2));
    const auto list = [&](Engine engine) {
      std::vector<std::pair<std::size_t, std::vector<int>>> listed;
      solve_each(graph, longest(),
                 [&](const Path<int>& path) { listed.emplace_back(path.start, path.moves); },
                 {.engine = engine});
      return listed;
    };
    CHECK(list(Engine::automatic).size() == ways);
    CHECK(list(Engine::automatic) == list(Engine::dfs));

    std::uint64_t all = 0;
    for (const auto& [weight, number] : paths) all += number;
    CHECK(solve(graph, any().counted()).count == all);
    CHECK(solve(graph, any().counted(3)).count == std::min<std::uint64_t>(all, 3));
  }
}

TEST_CASE("at any node limit, a bound is the cost of a path and a count is not too high") {
  for (unsigned seed = 0; seed != 300; ++seed) {
    const Weighted graph = random_graph(seed, {-2, 1, 3});
    const auto paths = graph.paths_from(graph.starts);
    const Count all = solve(graph, any().counted()).count;
    for (std::uint64_t nodes = 1; nodes != 40; ++nodes) {
      CAPTURE(seed);
      CAPTURE(nodes);
      const Options options{.limits = {.nodes = nodes}};
      const auto found = solve(graph, longest(), options);
      CHECK((found.status != Status::unsolvable || paths.empty()));
      if (found.solved()) CHECK(found.cost == paths.rbegin()->first);
      if (found.bound) CHECK(paths.contains(*found.bound));
      if (found.best) CHECK(ends_in_goal(graph, found.best->path));
      if (found.bound && seed % 3 == 0) CHECK(found.best.value().cost == found.bound);
      const auto counted = solve(graph, any().counted(), options);
      CHECK((counted.status == Status::unknown ? counted.count <= all : counted.count == all));
    }
  }
}

TEST_CASE("symmetric states are merged only where no cycle makes that unsound") {
  std::uint64_t saved = 0;
  for (unsigned seed = 0; seed != 600; ++seed) {
    CAPTURE(seed);
    const Mirrored rules{random_graph(seed, {1, 2, 3})};
    for (const Question question : {longest(), longest().counted(), any().counted()}) {
      const auto found = solve(rules, question);
      const auto plain = solve(rules, question, {.engine = Engine::dfs});
      REQUIRE(found.status == plain.status);
      CHECK(found.count == plain.count);
      CHECK(found.cost == doctest::Approx(plain.cost));
      if (found.solved() && !question.counts) CHECK(ends_in_goal(rules, found.path));
      if (seed % 3 == 0) CHECK(found.statistics.expanded <= rules.graph.arcs.size());
      saved += found.statistics.expanded < plain.statistics.expanded;
    }
  }
  CHECK(saved > 100);
}

TEST_CASE("every question counts modulo p, in every engine") {
  for (unsigned seed = 0; seed != 400; ++seed) {
    CAPTURE(seed);
    const Weighted graph = random_graph(seed, {0, 1, 1});
    const Digraph& plain = graph;
    const std::uint64_t p = 1 + seed % 5;
    for (const Question question : {exactly(7), at_most(6), any(), shortest(), longest()}) {
      for (const Engine engine : {Engine::automatic, Engine::dfs}) {
        const auto compare = [&](const auto& rules, Question asked) {
          const auto whole = solve(rules, asked, {.engine = engine});
          const auto rest = solve(rules, asked.modulo(p), {.engine = engine});
          CHECK(rest.status == whole.status);
          CHECK(rest.count == whole.count % p);
        };
        compare(graph, question.counted());
        compare(plain, question.counted());
        compare(plain, question.counted(4));
      }
    }
  }
}

TEST_CASE("large counts are exact, and agree with their remainders") {
  const Count whole =
      Count::from_string("90548514656103281165404177077484163874504589675413336841320");
  CHECK(whole % 1'000'000'007 == 407'336'795);
  for (const Question question : {any(), longest(), shortest(), exactly(200)}) {
    CHECK(solve(Lattice{100}, question.counted()).count == whole);
    CHECK(solve(Lattice{100}, question.modulo(1e9 + 7)).count == 407'336'795);
    constexpr auto largest = std::numeric_limits<std::int64_t>::max();
    CHECK(solve(Lattice{100}, question.modulo(largest)).count == whole % largest);
  }
  CHECK_THROWS_AS(static_cast<void>(any().modulo(0)), UsageError);
  CHECK_THROWS_AS(static_cast<void>(any().modulo(-7)), UsageError);
  CHECK_THROWS_AS(static_cast<void>(any().modulo(2.5)), UsageError);
  CHECK_THROWS_AS(static_cast<void>(any().modulo(std::uint64_t{1} << 63U)), UsageError);
}

TEST_CASE("a deep space with more moves than are held takes a node for each move") {
  constexpr int size = 1200;
  std::vector<std::vector<Digraph::Arc>> arcs(size);
  for (int tail = 0; tail != size; ++tail) {
    for (int head = tail + 1; head != size; ++head)
      arcs[tail].push_back({head, 1 - (head - tail) % 2 * 3});
  }
  const auto found = solve(graph_of(std::move(arcs)), longest());
  CHECK(found.cost == 599 - 2);
  CHECK(found.statistics.expanded == size);
}

TEST_CASE("a chain of cycles is solved one cycle at a time, and an unknown one says why") {
  std::vector<std::vector<Digraph::Arc>> arcs;
  for (int first = 0; first != 3 * 20'000; first += 3) {
    for (int i = 0; i != 3; ++i)
      arcs.push_back({{first + (i + 1) % 3, 1}, {first + (i + 2) % 3, 1}, {first + 3, 1}});
  }
  arcs.emplace_back();
  CHECK(solve(graph_of(arcs), longest()).cost == 3 * 20'000);

  arcs.assign(20, {});
  for (auto& from : arcs) {
    for (int head = 0; head != 20; ++head) from.push_back({head, 1});
  }
  for (const Engine engine : {Engine::automatic, Engine::dfs}) {
    const auto found =
        solve(graph_of(arcs), longest(), {.engine = engine, .limits = {.nodes = 9999}});
    CHECK(found.bound == 19);
    CHECK(found.statistics.tried_paths_on_cycles);
  }
  CHECK(solve(graph_of(arcs), any().counted(5)).count == 5);
}

TEST_CASE("a tree goes to depth-first search on any threads, unless its paths meet higher up") {
  for (const unsigned threads : {1, 3}) {
    const auto tree = solve(Bits{17, 69}, any().counted(), {.limits = {.threads = threads}});
    CHECK(tree.statistics.engine == "dfs");
    CHECK(tree.count == 1U << 17U);
  }
  const auto meeting = solve(Bits{40, 15}, any().counted());
  CHECK(meeting.statistics.engine == "dp");
  CHECK(meeting.count == std::uint64_t{1} << 40U);
}

TEST_CASE("fold gives each state the value of a plain recursion, or shows a state on a cycle") {
  for (unsigned seed = 0; seed != 600; ++seed) {
    CAPTURE(seed);
    const Weighted graph = random_graph(seed, {1});
    std::set<int> reached;
    std::set<int> on_cycles;
    std::vector<int> path;
    const std::function<std::string(int)> spell = [&](int at) {
      const auto before = std::ranges::find(path, at);
      on_cycles.insert(before, path.end());
      if (before != path.end()) return std::string();
      reached.insert(at);
      path.push_back(at);
      std::string text = std::to_string(at) + '(';
      for (int arc = 0; arc != std::ssize(graph.arcs[at]); ++arc)
        text += std::to_string(arc) + spell(graph.apply(at, arc));
      path.pop_back();
      return text + ')';
    };
    for (const int start : graph.starts) spell(start);

    Solver solver;
    std::size_t calls = 0;
    const auto fold = [&] {
      return solver.fold<std::string>(graph, [&](int at, const auto& next) {
        ++calls;
        std::string text = std::to_string(at) + '(';
        for (const auto& [arc, rest] : next) text += std::to_string(arc) + rest;
        return text + ')';
      });
    };
    try {
      const auto values = fold();
      CHECK(on_cycles.empty());
      CHECK(values.size() == reached.size());
      CHECK(calls == reached.size());
      for (const int at : std::set(reached)) CHECK(values[at] == spell(at));
      CHECK_FALSE(values.contains(99));
      CHECK_THROWS_AS(static_cast<void>(values[99]), UsageError);
    } catch (const UsageError& error) {
      const std::string text = error.what();
      CHECK(on_cycles.contains(std::stoi(text.substr(text.find("the state ") + 10))));
    }
  }
}

TEST_CASE("a fold that meets a limit knows no state") {
  Solver solver({.limits = {.nodes = 50}});
  const auto values = solver.fold<int>(Lattice{30}, [](auto, const auto&) { return 7; });
  CHECK(values.stopped_by() == Stop::nodes);
  CHECK(solver.stopped_by() == Stop::nodes);
  CHECK(values.size() == 0);
  CHECK(values[{30, 30}] == 0);
}

TEST_CASE("state_after adds up the costs round a loop, and follow() takes the same rules") {
  for (unsigned seed = 0; seed != 300; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    std::vector<int> table(1 + random() % 200);
    for (int& next : table) next = static_cast<int>(random() % table.size());
    const Ring<int> ring{table, -3};
    const auto followed = solve(ring, follow());
    std::map<int, Depth> first_met;
    int at = 0;
    Depth cost = 0;
    for (Depth steps = 0; steps != 1200; ++steps, cost += ring.cost(at), at = ring.next(at)) {
      if (!first_met.emplace(at, steps).second && steps == std::ssize(first_met)) {
        CHECK(followed.loop->prefix == first_met[at]);
        CHECK(followed.length == steps);
      }
      if (steps % 109 > 1) continue;
      const whole_space::Position<int> far = whole_space::state_after(ring, steps);
      CHECK(far.state == at);
      CHECK(far.cost == cost);
      CHECK(whole_space::state_after(Ring<double>{table, 0.5}, steps).cost * -6 ==
            static_cast<double>(cost));
      if (!far.loop && steps < 1000) continue;
      CHECK(far.loop.value().prefix == followed.loop->prefix);
      CHECK(far.loop.value().cycle == followed.loop->cycle);
    }
  }
}

TEST_CASE("state_after keeps its state where the sum overflows, and binds as three members") {
  constexpr Depth most = std::numeric_limits<Depth>::max();
  const Ring<Depth> ring{{1, 2, 1}, most / 4};
  const auto [state, steps, stopped_by] = Solver().state_after(ring, most);
  CHECK(state == 1);
  CHECK(steps == most);
  CHECK_FALSE(stopped_by);
  CHECK(whole_space::state_after(ring, most).cost == most);
}

}  // namespace statewalk::test
