// One lattice behind states of every shape, through every engine. A shape hides a row and a column.

#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/grid/grid.hpp>
#include <statewalk/search/solve.hpp>
#include <statewalk/search/whole_space.hpp>
#include <statewalk/space/detail/make_space.hpp>

using namespace statewalk;
using grid::Cell;

namespace shapes {

struct Pt {
  int row;
  int col;
};

/// `hide(cell, steps)` may keep the steps taken, where its `==` ignores them.
struct Iterable {
  std::array<int, 1> rows;
  int col;
  [[nodiscard]] auto begin() const { return rows.begin(); }
  [[nodiscard]] auto end() const { return rows.end(); }
  static Iterable hide(Cell at, int /*steps*/) { return {{at.row}, at.col}; }
  [[nodiscard]] Cell find() const { return {rows[0], col}; }
};

struct IterableCArray {
  int rows[2];  // NOLINT(*-avoid-c-arrays)
  int col;
  [[nodiscard]] const int* begin() const { return rows; }
  [[nodiscard]] const int* end() const { return rows + 2; }
  static IterableCArray hide(Cell at, int /*steps*/) { return {{0, at.row}, at.col}; }
  [[nodiscard]] Cell find() const { return {rows[1], col}; }
};

// NOLINTBEGIN(google-explicit-constructor)
struct Converts {
  Pt at;
  operator bool() const { return at.row >= 0; }
  static Converts hide(Cell at, int /*steps*/) { return {{at.row, at.col}}; }
  [[nodiscard]] Cell find() const { return {at.row, at.col}; }
};

class ConvertsPrivately {
 public:
  explicit ConvertsPrivately(Cell at) : at_(at) {}
  operator int() const { return at_.row; }
  static ConvertsPrivately hide(Cell at, int /*steps*/) { return ConvertsPrivately(at); }
  [[nodiscard]] Cell find() const { return at_; }

 private:
  Cell at_;
};
// NOLINTEND(google-explicit-constructor)

class PrivateContainer {
 public:
  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }
  static PrivateContainer hide(Cell at, int /*steps*/) {
    PrivateContainer made;
    made.values_ = {at.row, at.col};
    return made;
  }
  [[nodiscard]] Cell find() const { return {values_[0], values_[1]}; }

 private:
  std::vector<int> values_;
};

struct Mixin {
  friend bool operator==(Mixin, Mixin) = default;
};
struct Level : Pt {};
struct Derived : Level, Mixin {
  static Derived hide(Cell at, int /*steps*/) { return {{{at.row, at.col}}, {}}; }
  [[nodiscard]] Cell find() const { return {row, col}; }
};

struct WithMixin : Mixin {
  Cell at;
  static WithMixin hide(Cell at, int /*steps*/) { return {{}, at}; }
  [[nodiscard]] Cell find() const { return at; }
};

struct DerivedVector : std::vector<Pt> {
  using vector::vector;
  static DerivedVector hide(Cell at, int /*steps*/) { return {Pt{at.row, at.col}}; }
  [[nodiscard]] Cell find() const { return {front().row, front().col}; }
};

struct ExtendedVector : std::vector<int> {
  int col;
  friend bool operator==(const ExtendedVector&, const ExtendedVector&) = default;
  static ExtendedVector hide(Cell at, int /*steps*/) { return {{at.row}, at.col}; }
  [[nodiscard]] Cell find() const { return {front(), col}; }
};

struct IgnoresNumber {
  Cell at;
  int steps;
  bool operator==(const IgnoresNumber& other) const { return at == other.at; }
  static IgnoresNumber hide(Cell at, int steps) { return {at, steps}; }
  [[nodiscard]] Cell find() const { return at; }
  [[nodiscard]] int taken() const { return steps; }
};

struct IgnoresContainer {
  std::vector<int> at;
  std::string history;
  bool operator==(const IgnoresContainer& other) const { return at == other.at; }
  static IgnoresContainer hide(Cell at, int steps) {
    return {{at.row, at.col}, std::string(steps, '.')};
  }
  [[nodiscard]] Cell find() const { return {at[0], at[1]}; }
  [[nodiscard]] int taken() const { return static_cast<int>(history.size()); }
};

struct IgnoresWithin {
  std::vector<IgnoresNumber> pieces;
  static IgnoresWithin hide(Cell at, int steps) { return {{{at, steps}}}; }
  [[nodiscard]] Cell find() const { return pieces[0].at; }
  [[nodiscard]] int taken() const { return pieces[0].steps; }
};

struct OwnHash {
  Cell at;
  int steps;
  bool operator==(const OwnHash& other) const { return at == other.at; }
  friend std::size_t hash_value(const OwnHash& state) { return state.at.row; }
  static OwnHash hide(Cell at, int steps) { return {at, steps}; }
  [[nodiscard]] Cell find() const { return at; }
  [[nodiscard]] int taken() const { return steps; }
};

struct Pegs {
  std::array<std::vector<int>, 2> pegs;
  std::optional<std::vector<Pt>> spare;
  std::optional<std::pair<Pt, int>> held;
  std::queue<Pt> waiting;
  std::stack<int> pile;
  static Pegs hide(Cell at, int /*steps*/) {
    Pegs state{{std::vector<int>(at.row), {}}, {}, {}, {}, {}};
    if (at.col == 1) state.spare = {{1, 1}};
    if (at.col == 2) state.held = {{1, 1}, 1};
    if (at.col == 3) state.waiting.push({});
    return state;
  }
  [[nodiscard]] Cell find() const {
    return {static_cast<int>(pegs[0].size()), spare ? 1 : held ? 2 : waiting.empty() ? 0 : 3};
  }
};

struct Unpacked {
  std::variant<Pt, int> choice;
  std::complex<int> place;
  std::chrono::seconds time;
  __int128_t wide;
  std::unordered_map<int, Pt> notes;
  std::priority_queue<int> heap;
  static Unpacked hide(Cell at, int steps) {
    Unpacked state{Pt{},
                   {0, at.row % 2},
                   std::chrono::seconds(at.row / 2),
                   static_cast<__int128_t>(at.col % 2) << 100U,
                   {},
                   {}};
    if (at.col >= 2) state.choice = 0;
    for (int i = 0; i != 4; ++i) {  // In an order that depends on the way here.
      state.notes[(i + steps) % 4] = {};
      state.heap.push((i + steps) % 4);
    }
    return state;
  }
  [[nodiscard]] Cell find() const {
    return {place.imag() + 2 * static_cast<int>(time.count()),
            static_cast<int>(wide >> 100U) + 2 * static_cast<int>(choice.index())};
  }
};

struct Tree {  // NOLINT(misc-no-recursion)
  int row;
  std::vector<Tree> children;
  static Tree hide(Cell at, int /*steps*/) { return {at.row, {Tree{at.col, {}}}}; }
  [[nodiscard]] Cell find() const { return {row, children[0].row}; }
};

/// A 3 by 4 lattice from corner to corner; or, as a `ring`, the same cells row by row and round.
template <class Shape>
struct Lattice {
  using State = Shape;
  using Transition = grid::Direction;
  static constexpr Cell corner{2, 3};
  bool ring = false;

  static State initial() { return Shape::hide({}, 0); }
  [[nodiscard]] bool is_goal(const State& state) const { return !ring && state.find() == corner; }
  void transitions(const State& state, auto&& offer) const {
    for (const Transition way : grid::four_ways) {
      const Cell to = state.find() + way;
      offer(way, ring ? way == grid::east : to.row >= 0 && to.row < 3 && to.col >= 0 && to.col < 4);
    }
  }
  static State apply(const State& state, Transition way) {
    const Cell to = state.find() + way;
    int steps = to.row * 5 + way.rows + 1;
    if constexpr (requires { state.taken(); }) steps = state.taken() + 1;
    return Shape::hide(to.col == 4 ? Cell{(to.row + 1) % 3, 0} : to, steps);
  }
  static int heuristic(const State& state) { return corner.row - state.find().row; }
  static Reversible<State> backward() { return Shape::hide(corner, 0); }
};

struct Extended : Pt {
  int more;
};
struct ExtendedAgain : Extended {};
struct ExtendedCell : Cell {
  explicit ExtendedCell(int given) : more(given) {}
  int more;
};
struct BareExtendedVector : std::vector<int> {
  int more;
};
struct InheritsHash : OwnHash {
  int more;
};

template <class... T>
constexpr bool are_refused =
    ((detail::obstacle_in<std::vector<T>, true, true>() == detail::Anatomy::derived) && ...);
static_assert(are_refused<Extended, ExtendedAgain, ExtendedCell, BareExtendedVector, InheritsHash>);
static_assert(detail::Flat<Iterable> && detail::Flat<Derived> && detail::Packable<Pegs>);
static_assert(!detail::may_pack_too_much<Cell>(), "a defaulted == costs nothing");

}  // namespace shapes

using namespace shapes;

TEST_CASE_TEMPLATE("every engine tells the same states apart", Shape, Iterable, IterableCArray,
                   Converts, ConvertsPrivately, PrivateContainer, Derived, WithMixin, DerivedVector,
                   ExtendedVector, IgnoresNumber, IgnoresContainer, IgnoresWithin, OwnHash, Pegs,
                   Unpacked, Tree) {
  const Lattice<Shape> lattice;
  const auto ask = [&](const Question& question, Engine engine = Engine::automatic) {
    return solve(lattice, question, {.engine = engine, .limits = {.nodes = 100'000}});
  };
  for (const Engine engine : {Engine::bfs, Engine::ucs, Engine::astar, Engine::idastar}) {
    CHECK(ask(shortest(), engine).length == 5);
    CHECK(ask(shortest().counted(), engine).count == 10);
  }
  CHECK(ask(shortest(), Engine::bidirectional).length == 5);
  CHECK(ask(any(), Engine::greedy).solved());
  CHECK(ask(any(), Engine::dfs).solved());
  CHECK(ask(longest()).length == 11);
  CHECK(ask(any().counted()).count == 38);  // OEIS A006192
  CHECK(ask(exactly(7).counted()).count == 133);
  CHECK(ask(exactly(7).counted(), Engine::dfs).count == 133);
  CHECK(solve(Lattice<Shape>{true}, follow(), {.limits = {.nodes = 1000}}).length == 12);

  const auto space = detail::make_space(lattice);
  space->starts();
  for (detail::StateId id = 0; id != space->size() && id != 100; ++id) space->successors(id);
  CHECK(space->size() == 12);
}

TEST_CASE("a member that == ignores comes back from the store as it went in") {
  const auto map = whole_space::distances(Lattice<IgnoresNumber>{});
  CHECK(map.size() == 12);
  for (const auto& [state, steps] : map) CHECK(state.steps == steps);
  CHECK(map[IgnoresNumber{{1, 1}, 99}] == 2);
}
