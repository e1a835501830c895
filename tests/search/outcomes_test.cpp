#include <algorithm>
#include <atomic>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/check.hpp>
#include <statewalk/core/detail/names.hpp>

#include "search/connect_four.hpp"

namespace statewalk::test {
namespace {

using two_player::outcomes;
using two_player::Value;
using two_player::Verdict;

struct GraphGame {
  using State = int;
  using Transition = int;
  std::vector<std::vector<int>> moves;
  std::vector<Verdict> verdicts;
  std::vector<int> starts;

  [[nodiscard]] std::vector<int> initials() const { return starts; }
  [[nodiscard]] Verdict verdict(int at) const { return verdicts[at]; }
  void transitions(int at, auto&& offer) const {
    for (const int to : moves[at]) offer(to);
  }
  static int apply(int /*at*/, int to) { return to; }
};

/// Every position is a start. Moves are short, so that there are long games and many components.
GraphGame random_game(unsigned seed, bool has_cycles) {
  std::mt19937 random(seed);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  const int size = 1 + below(60);
  const int reach = 1 + below(12);
  GraphGame game;
  for (int at = 0; at != size; ++at) {
    game.starts.push_back(at);
    game.verdicts.push_back(below(10) == 0 ? static_cast<Verdict>(below(4)) : Verdict::open);
    std::vector<int>& moves = game.moves.emplace_back();
    for (int left = below(12) == 0 ? 0 : 1 + below(3); left != 0; --left) {
      const int to = has_cycles && below(3) == 0 ? at - below(reach) : at + 1 + below(reach);
      if (to >= 0 && to < size) moves.push_back(to);
    }
  }
  std::ranges::shuffle(game.starts, random);
  return game;
}

/// The value of a position, given those of its successors.
Value minimax(const GraphGame& game, int at, const auto& value_of) {
  if (game.verdicts[at] != Verdict::open) return {game.verdicts[at]};
  Value best{Verdict::lost};
  for (const int to : game.moves[at]) {
    const auto [verdict, moves] = value_of(to);
    if (verdict == Verdict::lost && (best.verdict != Verdict::won || moves + 1 < best.moves))
      best = {Verdict::won, moves + 1};
    if (verdict == Verdict::drawn && best.verdict == Verdict::lost) best = {Verdict::drawn};
    if (verdict == Verdict::won && best.verdict == Verdict::lost)
      best.moves = std::max(best.moves, moves + 1);
  }
  return best;
}

Value by_recursion(const GraphGame& game, int at, std::vector<Value>& known) {
  if (known[at].verdict == Verdict::open)
    known[at] = minimax(game, at, [&](int to) { return by_recursion(game, to, known); });
  return known[at];
}

/// Round n finds the games that are decided within n moves.
std::vector<Value> by_value_iteration(const GraphGame& game) {
  std::vector<Value> values(game.moves.size(), {Verdict::drawn});
  for (std::vector<Value> before; before != values;) {
    before = values;
    for (const int at : game.starts)
      values[at] = minimax(game, at, [&](int to) { return before[to]; });
  }
  return values;
}

void check_table(const GraphGame& game, const std::vector<Value>& expected) {
  const auto table = outcomes(game);
  REQUIRE(table.size() == expected.size());
  CHECK(!table.contains(-1));
  for (const int at : game.starts) {
    CAPTURE(at);
    REQUIRE(table.contains(at));
    REQUIRE(detail::name_of(table[at]) == detail::name_of(expected[at]));
    const std::optional<int> best = table.best_move(at);
    REQUIRE(best.has_value() == (game.verdicts[at] == Verdict::open && !game.moves[at].empty()));
    if (!best) continue;
    GraphGame forced = game;
    forced.moves[at] = {*best};
    CHECK(minimax(forced, at, [&](int to) { return expected[to]; }) == expected[at]);
  }
}

/// Positions 0 to `last`, which has no move. With `may_return`, each may also move to the one
/// before it, which makes one component of them.
struct Line {
  using State = int;
  using Transition = int;
  int last;
  bool may_return = false;

  static int initial() { return 0; }
  static Verdict verdict(int /*at*/) { return Verdict::open; }
  void transitions(int at, auto&& offer) const {
    offer(1, at < last);
    offer(-1, may_return && at > 0 && at < last);
  }
  static int apply(int at, int step) { return at + step; }
};

/// Its `==` leaves out what its verdict depends on. Breadth-first search comes to position 4 by way
/// of 2, and depth-first search by way of 1 and 3.
struct Forgetful {
  struct State {
    int at = 0;
    int steps = 0;
    bool operator==(const State& other) const { return at == other.at; }
    friend std::size_t hash_value(const State& state) { return state.at; }
  };
  using Transition = int;

  static State initial() { return {}; }
  static Verdict verdict(State state) {
    return state.at != 4 ? Verdict::open : state.steps == 2 ? Verdict::won : Verdict::lost;
  }
  static void transitions(State state, auto&& offer) {
    offer(1, state.at == 0);
    offer(std::min(state.at + 2, 4));
  }
  static State apply(State state, int to) { return {to, state.steps + 1}; }
};

TEST_CASE("a game without cycles has the values of plain recursion") {
  for (unsigned seed = 0; seed != 500; ++seed) {
    CAPTURE(seed);
    const GraphGame game = random_game(seed, false);
    std::vector<Value> known(game.moves.size());
    for (const int at : game.starts) by_recursion(game, at, known);
    check_table(game, known);
  }
}

TEST_CASE("a game with cycles has the values of value iteration") {
  for (unsigned seed = 0; seed != 3000; ++seed) {
    CAPTURE(seed);
    const GraphGame game = random_game(seed, true);
    check_table(game, by_value_iteration(game));
  }
}

TEST_CASE("a game behind a long path with loops keeps its values") {
  for (unsigned seed = 0; seed != 100; ++seed) {
    CAPTURE(seed);
    GraphGame game = random_game(seed, true);
    const std::vector<Value> expected = by_value_iteration(game);
    // The search finishes what the first start leads to, and then follows the path to the others.
    const std::vector<int> others(game.starts.begin() + 1, game.starts.end());
    const int first = static_cast<int>(game.moves.size());
    for (int at = first; at != first + 2000; ++at) game.moves.push_back({at, at + 1});
    game.moves.push_back(others);
    game.verdicts.resize(game.moves.size(), Verdict::open);
    game.starts = {game.starts.front(), first};
    const auto table = outcomes(game);
    for (int at = 0; at != first; ++at)
      REQUIRE(detail::name_of(table[at]) == detail::name_of(expected[at]));
  }
}

TEST_CASE("the line of best play is as long as the value says, or ends in a draw") {
  for (unsigned seed = 0; seed != 300; ++seed) {
    CAPTURE(seed);
    const GraphGame game = random_game(seed, true);
    const std::vector<Value> values = by_value_iteration(game);
    const detail::Answer answer = detail::in_own_job({.record_path = true}, [&](detail::Job& job) {
      return detail::make_case(game)->solve({}, job);
    });
    std::vector<int> line{game.starts.at(answer.route->start)};
    for (const detail::Choice choice : answer.route->choices)
      line.push_back(game.moves[line.back()].at(choice));
    const Value value = values[line.front()];
    CHECK(answer.verdict == value.verdict);
    if (value.verdict != Verdict::drawn) {
      CHECK(answer.length == value.moves);
    } else if (answer.loop) {
      CHECK(line.at(answer.loop->prefix) == line.back());
      CHECK(answer.loop->prefix + answer.loop->cycle == answer.length);
    } else {
      CHECK(game.verdicts[line.back()] == Verdict::drawn);
    }
    // The first player chooses among the starts.
    if (std::ranges::count(values, Verdict::won, &Value::verdict) != 0)
      CHECK(value.verdict == Verdict::won);
  }
}

TEST_CASE("Connect Four on 4 x 4 has 161,029 positions, and is a draw") {
  const auto table = outcomes(ConnectFour{4, 4});
  CHECK(table.size() == 161'029);
  CHECK(table[{}] == Value{Verdict::drawn});
}

TEST_CASE("a game may be deeper than the call stack, on any number of threads") {
  CHECK(outcomes(Line{500'001})[0] == Value{Verdict::won, 500'001});
  for (const unsigned threads : {1U, 3U}) {
    const auto table = outcomes(Line{500'000, true}, {.limits = {.threads = threads}});
    CHECK(table[499'999] == Value{Verdict::won, 1});
    CHECK(table[499'998] == Value{Verdict::drawn});
    CHECK(table.best_move(499'998) == -1);
  }
}

TEST_CASE("a position that cannot be reached is open, and has no best move") {
  const auto table = outcomes(starting_at(Line{5}, 3));
  CHECK(table.size() == 3);
  CHECK(table[3] == Value{Verdict::lost, 2});
  CHECK(table[2] == Value{});
  CHECK(!table.best_move(2));
}

TEST_CASE("goals, costs, pruners and symmetry play no part") {
  struct Never {
    static bool cuts(const Line& /*game*/, int /*at*/, StepsLeft /*left*/) { return true; }
  };
  struct Adorned : Line {
    static bool is_goal(int /*at*/) { return true; }
    static int cost(int /*at*/, int /*step*/) { return -7; }
    static Canonical<int> canonical(int /*at*/) { return 0; }
    static std::tuple<Never> pruners() { return {}; }
  };
  CHECK(outcomes(Adorned{{5}})[0] == Value{Verdict::won, 5});
}

TEST_CASE("a limit leaves every position unknown") {
  const std::atomic<bool> cancelled = true;
  const std::vector<std::pair<Limits, Stop>> limits{{{.nodes = 1000}, Stop::nodes},
                                                    {{.time = Seconds{0.01}}, Stop::time},
                                                    {{.memory = 1}, Stop::memory},
                                                    {{.cancel = &cancelled}, Stop::cancelled}};
  for (const auto& [limit, stop] : limits) {
    Solver solver({.limits = limit});
    const auto table = solver.outcomes(Line{2'000'000'000, true});
    CHECK(table.stopped_by() == stop);
    CHECK(solver.stopped_by() == stop);
    CHECK(table.size() == 0);
    CHECK(table[0] == Value{});
    CHECK(!table.best_move(0));
  }
}

TEST_CASE("check passes a sound game, and finds a verdict that differs between equal states") {
  const CheckReport sound = check(random_game(1, true));
  CHECK_MESSAGE(sound, sound.text);
  CHECK(check(Forgetful{}).culprit == "minimax");
}

}  // namespace
}  // namespace statewalk::test
