// Uses each header, type, function and member that 1.2 added and that its manual describes.

#include <statewalk/plugin.hpp>

// Puzzles lean on the standard headers that plugin.hpp brings with it.
namespace supplied {
using std::accumulate, std::bitset, std::deque, std::set;
}  // namespace supplied

#include <iostream>

#include <statewalk/core/hints.hpp>
#include <statewalk/core/two_player.hpp>
#include <statewalk/judge/name_table.hpp>
#include <statewalk/search/cycle_detector.hpp>
#include <statewalk/search/fold.hpp>
#include <statewalk/search/outcomes.hpp>
#include <statewalk/search/state_after.hpp>
#include <statewalk/space/cell_style.hpp>

using namespace statewalk;

// Names that a program may have for itself.
struct Legend {};
struct NameTable {};
struct Outcomes {};
struct Value {};
struct Values {};
enum class Verdict { open };
constexpr int fold = 1, ground = 2, outcomes = 3, piece = 4;
int own_names(Legend, NameTable, Outcomes, Value, Values, Verdict) {
  return fold + ground + outcomes + piece;
}

void show(std::string_view what, const auto&... values) {
  std::cout << what << ':';
  ((std::cout << ' ' << values), ...) << '\n';
}

template <class Error>
bool throws(const auto& action) {
  try {
    action();
  } catch (const Error&) {
    return true;
  }
  return false;
}

// On each of `days`, rest, or spend 2 or 3 fuel for 3 or 5 points. Resting loses a point.
struct Shifts {
  struct State {
    int day;
    MoreIsBetter<int> fuel;
  };
  using Transition = int;  // The fuel spent.
  int days, fuel;

  State initial() const { return {0, fuel}; }
  bool is_goal(State now) const { return now.day == days; }
  void transitions(State now, auto&& offer) const {
    for (const int spent : {0, 2, 3}) offer(spent, now.day < days && spent <= now.fuel);
  }
  State apply(State now, Transition spent) const { return {now.day + 1, now.fuel - spent}; }
  int cost(State, Transition spent) const { return 2 * spent - 1; }
  AtMost<int> upper_bound(State now) const { return 5 * (days - now.day); }
  Roughly<double> estimate(State now) const { return 1.5 * now.fuel; }
};

// 0, 1, 2, 3, 4, 2, ...; a step costs the number that it leaves.
struct Lasso {
  using State = int;

  State initial() const { return 0; }
  State next(State at) const { return at == 4 ? 2 : at + 1; }
  int cost(State at) const { return at; }
};

// Take one or two stones. Whoever cannot has lost.
struct Heap {
  using State = int;
  using Transition = int;

  State initial() const { return 7; }
  two_player::Verdict verdict(State) const { return two_player::Verdict::open; }
  void transitions(State left, auto&& offer) const {
    for (const int taken : {1, 2}) offer(taken, taken <= left);
  }
  State apply(State left, Transition taken) const { return left - taken; }
};

void use_marks() {
  MoreIsBetter<int> fuel = 5;
  fuel += 4;
  fuel -= 3;
  fuel *= 4;
  fuel /= 2;
  ++fuel;
  --fuel;
  const int before = fuel++;
  fuel--;
  std::array<LessIsBetter<double>, 2> times{1.5, 2};
  times[1] = 4;
  static_assert(std::is_same_v<decltype(fuel + 1), int>);
  static_assert(std::is_same_v<decltype(+times[0]), double>);
  static_assert(!std::is_same_v<AtMost<int>, int> && !std::is_same_v<AtMost<int>, Roughly<int>>);
  show("marks", fuel, before, fuel == 12, times[0] < times[1], std::max(+times[0], 2.5));
}

void use_scores(Solver& solver) {
  const Shifts week{7, 10}, year{365, 500};
  show("longest", solve(week, longest()).cost, solve(Shifts{4, 0}, longest()).cost,
       solve(week, longest(), {.engine = Engine::beam}).cost);

  // Which solution a stopped search has is free. It must be legal, and lie within the bounds.
  const auto is_honest = [&](const Result<int>& result) {
    constexpr Depth optimum = 2 * 500 - 365;
    Depth cost = 0;
    for (const int spent : result.best.value().path.moves) cost += year.cost({}, spent);
    return result.status == Status::unknown && std::ssize(result.best->path.moves) == year.days &&
           cost == result.best->cost && cost <= optimum && result.bound.value_or(0) <= optimum &&
           result.upper_bound.value_or(optimum) >= optimum;
  };
  const auto narrow = solve(year, longest(), {.engine = Engine::beam, .beam_width = 1});
  const auto stopped = solve(year, longest(), {.limits = {.nodes = 5000}, .best_so_far = true});
  show("unproved", is_honest(narrow), narrow.stopped_by.has_value(), narrow.closest.has_value(),
       is_honest(stopped), stopped.stopped_by == Stop::nodes);

  std::vector<Depth> heard;
  const auto hear = [&](const Path<int>&, Depth cost) { heard.push_back(cost); };
  const Depth alone = solve_anytime(week, longest(), hear).cost;
  const bool improves = std::ranges::adjacent_find(heard, std::greater_equal{}) == heard.end();
  show("solve_anytime", alone, heard.back(), improves);
  heard.clear();
  const Depth shared = solver.solve_anytime(week, longest(), hear).cost;
  show("Solver::solve_anytime", shared, heard.back());

  // The 3^50 ways to spend fuel that never runs out.
  const Shifts rich{50, 150};
  const std::uint64_t remainder = solver.solve(rich, any().counted()).count % 1'000'000'007;
  const auto none_left = solver.solve(rich, any().counted().modulo(3));
  show("modulo", remainder, solver.solve(rich, any().counted().modulo(1'000'000'007)).count,
       none_left.count, none_left.solved());
}

void use_fold(Solver& solver) {
  const Heap heap;
  const whole_space::Values<Heap, int> games = solver.fold<int>(heap, [](int left, const auto& next) {
    int ways = left == 0;
    for (const auto& [taken, later] : next) ways += later;
    return ways;
  });
  show("fold", games[7], games.size(), games.contains(0), games.contains(8),
       games.stopped_by().has_value(), throws<UsageError>([&] { return games[8]; }));
}

void use_next(Solver& solver) {
  const whole_space::Position<int> far = solver.state_after(Lasso{}, 1'000'000'000'000);
  const auto [state, steps, stopped_by] = whole_space::state_after(Lasso{}, 5);
  show("state_after", far.state, far.cost, far.loop.value().prefix, far.loop->cycle, state, steps,
       stopped_by.has_value());
  show("next", detect_cycle(Lasso{}).loop.value().prefix, solve(Lasso{}, follow()).loop.value().cycle,
       solver.solve(Lasso{}, follow()).loop.value().cycle);
}

void use_games(Solver& solver) {
  const Heap heap;
  const two_player::Outcomes<Heap> table = solver.outcomes(heap);
  const two_player::Value start = table[7];
  show("outcomes", start.verdict == two_player::Verdict::won, start.moves, table.best_move(7).value(),
       table[6].verdict == two_player::Verdict::lost, table[8].verdict == two_player::Verdict::open,
       table[0].verdict == two_player::Verdict::drawn, table.best_move(0).has_value(), table.size());
  const auto stopped = two_player::outcomes(heap, {.limits = {.nodes = 2}});
  show("stopped outcomes", stopped.stopped_by() == Stop::nodes, stopped.size());
}

void use_restart() {
  Solver solver({.limits = {.nodes = 1000}});
  const bool is_solved = solver.solve(Shifts{365, 500}, longest()).solved();
  const bool is_stopped = solver.stopped_by().has_value();
  solver.restart();
  show("restart", is_solved, is_stopped, solver.stopped_by().has_value(), solver.statistics().nodes);
  show("after restart", solver.solve(Shifts{2, 5}, longest()).cost);
}

void use_grids() {
  using grid::Direction;
  show("from_letter", Direction::from_letter('N') == grid::north,
       Direction::from_letter('R') == grid::east, Direction::from_letter('v') == grid::south,
       throws<std::exception>([] { return Direction::from_letter('?'); }));
  const cell_style::Legend legend{cell_style::piece('@', "#15803d", "☻", "head"),
                                  cell_style::piece('o', "green"),
                                  cell_style::ground('^', "#ccc", "▲", "spikes"),
                                  cell_style::ground('~', "blue")};
  show("legend", legend.size());
}

void use_reader() {
  judge::Reader in(
      "off x=-3..4\n"
      "red bags hold 1 blue bag, 2 green bags.\n"
      "mem[7] = 2.5 k\n"
      "leaf\n"
      "1 2 3 4 5 6\n");
  if (!in.next_case()) return;
  const bool is_on = in.try_match<int, int>("on x={}..{}").has_value();
  const auto [from, to] = in.try_match<int, int>("off x={}..{}").value();
  const auto [outer, counts, inner] =
      in.match<std::string, std::vector<int>, std::vector<std::string>>(
          "{a colour} [bag holds|bags hold] [{} {} bag[s], ...].");
  const auto [address, real, unit] = in.match<std::uint8_t, double, char>(R"(mem\[{}] = {} {})");
  const auto [word, weight] = in.match<judge::Token, int>("{}[ ({})]");
  show("match", is_on, from, to, outer, counts.back(), inner.front(), +address, real, unit, word.text,
       weight);
  show("table", in.table({2, 3}, [&] { return in.integer("a number"); }).cols());

  judge::NameTable names;
  const int first = names.number("b"), second = names.number("a");
  show("names", first, second, names.number("b"), names.find("a").value(),
       names.find("c").has_value(), names.name(1), names.size());
}

int main() {
  Solver solver;
  use_marks();
  use_scores(solver);
  use_fold(solver);
  use_next(solver);
  use_games(solver);
  use_restart();
  use_grids();
  use_reader();
  show("own names", own_names({}, {}, {}, {}, {}, Verdict::open));
}
