// What Engine::automatic learns as it goes, and symmetry.

#include <algorithm>
#include <array>
#include <numeric>

#include <doctest/doctest.h>

#include <statewalk/check.hpp>
#include <statewalk/core/replay.hpp>

using namespace statewalk;

namespace {

/// Appends a digit at each step, so paths never meet. Every number of 40 digits is a goal.
struct Numbers {
  using State = std::uint64_t;
  using Transition = int;

  static State initial() { return 1; }
  static bool is_goal(State number) { return number >> 40U != 0; }
  static void transitions(State number, auto&& offer) {
    for (int digit = 0; digit < 2 && !is_goal(number); ++digit) offer(digit);
  }
  static State apply(State number, int digit) { return 2 * number + digit; }
};

/// Three alike counters on a ring, which must all come to place 0.
struct Counters {
  using State = std::array<int, 3>;
  struct Transition {
    int counter;
    int by;
  };

  State start;
  int places;

  [[nodiscard]] State initial() const { return start; }
  static bool is_goal(State state) { return state == State{}; }
  void transitions(State state, auto&& offer) const {
    for (int counter = 0; counter < 3; ++counter) {
      for (const int by : {1, 3}) offer({counter, by}, places > 2 || by > state[counter] + 1);
    }
  }
  [[nodiscard]] State apply(State state, Transition move) const {
    state[move.counter] = (state[move.counter] + move.by) % places;
    return state;
  }
  /// A helper that happens to have the member's name, and is no symmetry.
  static State canonical(State /*state*/) { return {}; }
};

template <class Base>
struct Sorted : Base {
  bool is_flawed = false;

  [[nodiscard]] Canonical<Counters::State> canonical(Counters::State state) const {
    std::ranges::sort(state);
    if (is_flawed && state[2] == 4) state[2] = std::max(3, state[1]);
    return state;
  }
};

struct Priced : Counters {
  static int cost(State state, Transition move) { return state[move.counter] % 2 * move.by; }
};

template <class Plain>
void compare_with_plain(const Plain& plain, const Question& question, Engine engine) {
  const Sorted<Plain> sorted{plain};
  const auto expected = solve(plain, question, {.engine = engine});
  const auto found = solve(sorted, question, {.engine = engine});
  REQUIRE(found.status == expected.status);
  CHECK(found.count == expected.count);
  if (question.ask == Ask::shortest || question.ask == Ask::longest)
    CHECK(found.cost == expected.cost);
  if (!found.solved() || question.counts) return;
  const auto states = replay(plain, found.path);
  REQUIRE(states);
  CHECK(plain.is_goal(states->back()));
}

}  // namespace

TEST_CASE("depth-first search gets turns where breadth-first search would never end") {
  const auto result = solve(Numbers{}, any(), {.limits = {.nodes = 100'000}});
  CHECK(result.length == 40);
  CHECK(result.statistics.engine == "dfs");
  CHECK_FALSE(result.statistics.reason.empty());
}

TEST_CASE("a count goes by layers only where paths meet, and is exact past a machine word") {
  CHECK(solve(Numbers{}, at_most(17).counted()).statistics.engine == "dfs");
  const Counters ring{{1, 2, 2}, 5};
  for (const Question question :
       {exactly(60).counted(), at_most(60).counted(), at_most(4).counted()}) {
    const auto result = solve(ring, question);
    CHECK(result.statistics.engine == "layers");
    CHECK(result.count == solve(ring, question, {.engine = Engine::dfs}).count);
  }
}

TEST_CASE("symmetry changes no answer, and its paths can be played from the real start") {
  for (int seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const int places = 2 + seed % 5;
    const Counters ring{{seed % places, seed / 3 % places, seed / 7 % places}, places};
    std::vector<Question> questions{shortest(),          shortest().counted(), any(),
                                    at_most(seed % 6),   exactly(seed % 8),    exactly(7).counted(),
                                    at_most(6).counted()};
    if (places == 2) questions.insert(questions.end(), {longest(), any().counted()});
    for (const Question& question : questions) {
      CAPTURE(static_cast<int>(question.ask));
      for (const Engine engine : {Engine::automatic, Engine::dfs})
        compare_with_plain(ring, question, engine);
      compare_with_plain(Priced{ring}, question, Engine::automatic);
    }
  }
}

TEST_CASE("counts of states are of the classes, and say so") {
  const Counters ring{{0, 0, 0}, 5};
  const auto total = [](const StateCounts& counts) {
    return std::accumulate(counts.by_depth.begin(), counts.by_depth.end(), std::uint64_t{0});
  };
  CHECK(total(count_states(ring)) == 125);
  CHECK_FALSE(count_states(ring).up_to_symmetry);
  CHECK(total(count_states(Sorted<Counters>{ring})) == 35);
  CHECK(count_states(Sorted<Counters>{ring}).up_to_symmetry);
}

TEST_CASE("check passes a true symmetry, and blames a false one") {
  const Counters ring{{1, 4, 2}, 5};
  CHECK(check(Sorted<Counters>{ring}));
  CHECK(check(Sorted<Counters>{ring, true}).culprit == "canonical");
}
