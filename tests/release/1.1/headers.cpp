// Uses each header, type, function and member that 1.1 added outside detail/.

#include <statewalk/plugin.hpp>

// Puzzles lean on the standard headers that plugin.hpp brings with it.
namespace supplied {
using std::array, std::atomic, std::chrono::steady_clock, std::from_chars, std::function, std::map,
    std::memcpy, std::numeric_limits, std::optional, std::ostringstream, std::popcount,
    std::runtime_error, std::sort, std::span, std::string, std::string_view, std::strtol,
    std::tuple, std::unique_ptr, std::variant, std::vector;
inline void check(bool holds) { assert(holds); }
}  // namespace supplied

#include <iostream>

#include <statewalk/core/starting_at.hpp>
#include <statewalk/grid/bitboard.hpp>
#include <statewalk/search/whole_space.hpp>
#include <statewalk/walk/pruners.hpp>
#include <statewalk/walk/walk.hpp>

using namespace statewalk;

// Names that a program may have for itself.
struct Distances {};
struct Exploration {};
struct Layer {};
struct Position {};
enum class Verdict { open };
int distances(Distances, Exploration) { return 1; }
int explore(Layer, Position, Verdict) { return 2; }

void show(std::string_view what, const auto&... values) {
  std::cout << what << ':';
  ((std::cout << ' ' << values), ...) << '\n';
}

// From 0 to 5 or 7 on a ring of 12, a step at a time.
struct Ring {
  using State = int;
  using Transition = int;

  State initial() const { return 0; }
  bool is_goal(State at) const { return at == 5 || at == 7; }
  void transitions(State, auto&& offer) const {
    offer(1);
    offer(-1);
  }
  State apply(State at, Transition step) const { return (at + step + 12) % 12; }
  int heuristic(State at) const { return std::min(std::abs(at - 5), std::abs(at - 7)); }
  statewalk::Canonical<State> canonical(State at) const { return std::min(at, (12 - at) % 12); }
  statewalk::Reversible<State> backward() const { return std::vector{5, 7}; }

  // These mean nothing to 1.1.
  static constexpr statewalk::HelperNames helpers{"weight"};
  int weight(State) const { return 9; }
  int estimate(State) const { return 99; }
  int upper_bound(State) const { return 0; }
  Verdict verdict(State) const { return Verdict::open; }
};

struct Doubling {
  using State = int;
  State initial() const { return 1; }
  State next(State n) const { return 2 * n % 11; }
};

// A walk across 3 x 3 cells, for the pruners that flood a board.
struct Crossing {
  struct State {
    grid::Cell head;
    unsigned seen;
  };
  using Transition = grid::Direction;
  static constexpr auto neighbourhood = grid::four_ways;
  grid::Grid<char> map{3, 3, '.'};

  const grid::Grid<char>& board() const { return map; }
  grid::Cell head(const State& now) const { return now.head; }
  grid::Cell target() const { return {2, 2}; }
  bool is_free(const State& now, grid::Cell at) const { return !(now.seen >> map.index(at) & 1); }
};

void use_whole_space(Solver& solver) {
  const Ring ring;
  const whole_space::Distances<Ring> near = whole_space::distances(ring, 2, Options{});
  static_assert(std::same_as<whole_space::Distances<Ring>::State, int>);
  const whole_space::Distances<Ring>::Cost never = near.never;
  const Statistics& statistics = near.statistics();
  show("distances", near.size(), near[10], near[6] == never, near.contains(3),
       near.stopped_by().has_value(), near.path_to(2)->moves.size(), statistics.expanded != 0);
  Depth sum = 0;
  for (whole_space::Distances<Ring>::Iterator at = near.begin(); at != near.end(); ++at)
    sum += (*at).first * (*at).second;
  show("iterated", sum, solver.distances(ring).size(), solver.distances(ring, 1).size());

  const whole_space::Exploration<Ring> all = whole_space::explore(ring);
  show("explore", all.optimum(), all.to_goal(6), all.is_dead(3), all.is_on_best_path(6),
       all.is_on_best_path(11), solver.explore(ring)[6]);

  const whole_space::Layer<int> layer = whole_space::states_after(ring, 3);
  show("states_after", layer.size(), layer.states.size(), layer.stopped_by.has_value(),
       *std::max_element(layer.begin(), layer.end()), solver.states_after(ring, 2).size());

  const whole_space::Position<int> far = whole_space::state_after(Doubling{}, 1'000'000'000'003);
  show("state_after", far.state, far.steps, far.stopped_by.has_value(),
       solver.state_after(Doubling{}, 4).state);

  const StateCounts counts = solver.count_states(ring);
  show("count_states", counts.by_depth.size(), counts.up_to_symmetry,
       count_states(Doubling{}).by_depth.size());
}

void use_searches(Solver& solver) {
  const Ring ring;
  const Canonical<int> one(3);
  const Reversible<int> back(5);
  const HelperNames names = Ring::helpers;
  show("members", one.state, back.goals.size(), names.names);
  show("engines", solve(ring, shortest(), {.engine = Engine::bidirectional}).cost,
       solve(ring, any(), {.engine = Engine::greedy}).solved(),
       solve(ring, shortest(), {.weight = 2}).cost <= 10);
  show("starting_at", solver.solve(starting_at(ring, 3), shortest()).cost,
       statewalk::starting_at(Ring{}, 6).is_goal(7));

  int goals = 0;
  const ObserverOf<Ring> observer{.goal = [&](NodeId) { ++goals; }};
  const auto watched = solver.solve(ring, shortest(), observer);
  show("observed", watched.cost, goals);

  int listed = 0;
  const auto count = [&](const Path<int>&) { ++listed; };
  const auto first = [&](const Path<int>&) {
    return ++listed > 0 ? AfterSolution::stop : statewalk::AfterSolution::go_on;
  };
  solver.solve_each(ring, shortest(), count);
  solver.solve_each(ring, shortest(), first);
  const bool solved = solve_each(ring, shortest(), first).solved();
  show("solve_each", listed, solved);
}

void use_walks(Solver& solver) {
  const grid::Walk walk{.board = {3, 3, '.'},
                        .starts = {{0, 0}},
                        .target = grid::Cell{2, 2},
                        .allows = [](const grid::WalkView&, grid::Cell next) {
                          return next != grid::Cell{1, 1};
                        }};
  int listed = 0;
  solver.solve_each(walk, any(), [&](const Path<grid::Direction>&) { ++listed; });
  show("allows", listed);

  const Crossing crossing;
  const Crossing::State start{{0, 0}, 1};
  const Crossing::State shut_in{{0, 0}, 0b1011};
  show("flooding pruners", grid::Reachable{}.cuts(crossing, start, {4, 4}),
       grid::Reachable{}.cuts(crossing, shut_in, {4, 4}),
       grid::DeadEnds{}.cuts(crossing, start, {8, 8}),
       grid::DeadEnds{}.cuts(crossing, start, {10, 10}));
}

void use_grids() {
  grid::Cell at = grid::Cell{0, 0} + grid::east * 300 - 2 * grid::north;
  at += grid::south * 2;
  at -= 100 * grid::east;
  const grid::Direction leap = grid::west * 3;
  show("steps", at.row, at.col, int{leap.cols});

  grid::Grid<int> numbers(2, 2, 1);
  for (int& number : numbers) number *= 7;
  show("grid", numbers[{1, 1}]);

  grid::Bitboard<2> bits;
  bits.set(3);
  bits |= bits << 70;
  bits ^= bits >> 1;
  bits <<= 2;
  bits >>= 1;
  bits &= ~grid::Bitboard<2>{};
  show("bitboard", bits.count(), bits.test(74), (bits ^ ~bits).count());
}

void use_reader() {
  const auto on_note = [](const std::string& note) { show("note", note.ends_with("mind this")); };
  judge::Reader in("  a title\n\np=0,4 v=3,-3\n\n #\n###\n", {.title = false}, {.on_note = on_note});
  const bool found =
      in.next_case([&] { return in.at_end() ? judge::NextCase::none : judge::NextCase::found; });
  const std::string title = in.raw_line("a title", 80);
  in.note(in.position(), "mind this");
  const bool ends = in.at_section_end();
  const std::vector<std::int64_t> numbers = in.integers("a robot", {4, 4}, {-9, 9});
  const grid::Grid<char> map = in.ragged_grid("#");
  show("reader", found, title, ends, numbers.back(), map.rows(), map.cols(), in.at_end());

  judge::Reader rows("1 2 3\n4 5 6\n");
  if (rows.next_case()) show("table", rows.table([&] { return rows.integer("a number"); }).cols());

  static_assert(requires(const Settings& settings) { bool{settings.is_given("key")}; });
}

int main() {
  Solver solver;
  use_whole_space(solver);
  use_searches(solver);
  use_walks(solver);
  use_grids();
  use_reader();
  show("own names", distances(Distances{}, Exploration{}),
       explore(Layer{}, Position{}, Verdict::open));
}
