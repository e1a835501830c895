// The state store, on states that are a few whole numbers, and on those that it cannot see through.

#include <array>
#include <atomic>
#include <tuple>
#include <vector>

#include <boost/unordered/unordered_set.hpp>

#include <statewalk/grid/cell.hpp>

#include "search/disguised.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

struct Word {
  using State = std::uint64_t;
  static State hide(std::int64_t number) { return number; }
  static std::int64_t find(State state) { return static_cast<std::int64_t>(state); }
};

/// Two cells, of which the second is stored as a difference.
struct Piece {
  struct State {
    grid::Cell a;
    grid::Cell b;
  };
  static State hide(std::int64_t n) {
    const grid::Cell a{static_cast<int>(n & 0x3FF), static_cast<int>(n >> 10 & 0x3FF)};
    return {a, {static_cast<int>(n >> 32), a.col + 1}};
  }
  static std::int64_t find(State state) { return state.a.row | state.a.col << 10; }
};

/// Scalars of every kind, which outgrow a word when the values spread.
struct Mixed {
  enum class Shade : std::int8_t { dark = -3, light = 100 };
  using State =
      std::tuple<Shade, std::array<std::uint16_t, 2>, bool, std::pair<std::int64_t, char>>;
  static State hide(std::int64_t n) {
    return {n % 2 == 0 ? Shade::dark : Shade::light,
            {static_cast<std::uint16_t>(n), static_cast<std::uint16_t>(n >> 16 & 0xF)},
            n < 0,
            {n >> 20, static_cast<char>(n >> 50)}};
  }
  static std::int64_t find(const State& state) {
    return std::get<1>(state)[0] | std::get<1>(state)[1] << 16;
  }
};

/// Its author's equality ignores a member, and its hash collides often.
struct Coarse {
  struct State {
    std::int64_t number;
    int ignored;

    friend bool operator==(State a, State b) { return a.number == b.number; }
    friend std::size_t hash_value(State state) { return state.number & 0xFFFFC; }
  };
  static State hide(std::int64_t number) {
    static std::atomic<int> calls = 0;
    return {number, ++calls};
  }
  static std::int64_t find(State state) { return state.number; }
};

static_assert(detail::format_of<Disguised<Mixed>> == detail::StateFormat::fields);
static_assert(detail::format_of<Disguised<Coarse>> == detail::StateFormat::hashed);
static_assert(!detail::Packable<std::pair<int, double>>, "0.0 equals -0.0");

/// One state with a great many moves, beside another.
struct Fan {
  using State = int;
  using Transition = int;
  static constexpr int blades = (1 << 20) + 100;

  static std::array<int, 2> initials() { return {-1, -2}; }
  static bool is_goal(int at) { return at == blades - 1; }
  static void transitions(int at, auto&& offer) {
    for (int blade = 0; at < 0 && blade < (at == -1 ? blades : 1); ++blade) offer(blade);
  }
  static int apply(int /*at*/, int blade) { return blade; }
};

/// Runs of neighbouring states, each with a sparse mask. The masks widen with the depth.
struct Runs {
  using State = std::pair<int, std::uint64_t>;
  using Transition = int;
  int mask_bits;

  static State initial() { return {0, 0}; }
  static bool is_goal(State /*state*/) { return false; }
  static void transitions(State /*state*/, auto&& offer) {
    for (const int move : {-1, 1, 5, 0}) offer(move);
  }
  [[nodiscard]] State apply(State state, int move) const {
    if (move != 0) return {(state.first + move) & 31, state.second};
    const std::uint64_t mask = state.second * 77 + static_cast<std::uint64_t>(state.first);
    return {state.first, mask & ((std::uint64_t{1} << mask_bits) - 1)};
  }
};

}  // namespace

TEST_CASE("keys of every length share slots without being confused") {
  constexpr Depth depth = 11;
  for (const int mask_bits : {8, 16, 24, 32, 33, 47, 48, 54, 55, 57, 58, 59, 60}) {
    const Runs runs{mask_bits};
    boost::unordered_set<Runs::State> seen{Runs::initial()};
    std::vector layer{Runs::initial()};
    std::vector<std::uint64_t> by_depth;
    while (!layer.empty() && std::ssize(by_depth) <= depth) {
      by_depth.push_back(layer.size());
      for (const Runs::State& state : std::exchange(layer, {})) {
        Runs::transitions(state, [&](int move) {
          const Runs::State next = runs.apply(state, move);
          if (seen.insert(next).second) layer.push_back(next);
        });
      }
    }
    CAPTURE(mask_bits);
    CHECK(count_states(runs, at_most(depth)).by_depth == by_depth);
  }
}

TEST_CASE_TEMPLATE("searches agree with std::map, whatever the values", Mask, Word, Piece, Mixed,
                   Coarse) {
  compare_with_plain_searches<Mask>();
}

TEST_CASE_TEMPLATE("several threads give one thread's layers, paths and nodes", Mask, Mixed,
                   Coarse) {
  for (const unsigned seed : {10, 11}) {
    const Graph graph(seed, 70'000);
    const Disguised<Mask> problem{&graph, seed};
    const Limits threads{.threads = 3};
    CHECK(count_states(problem, any(), {.limits = threads}).by_depth ==
          count_states(problem).by_depth);
    for (const Engine engine : {Engine::bfs, Engine::ucs}) {
      const Question question = engine == Engine::bfs ? any() : shortest();
      const auto one = solve(problem, question, {.engine = engine});
      const auto many = solve(problem, question, {.engine = engine, .limits = threads});
      CHECK(one.solved());
      CHECK(many.path.moves == one.path.moves);
      CHECK(many.statistics.nodes == one.statistics.nodes);
    }
  }
}

TEST_CASE("a move is named rightly among a million") {
  const auto result = solve(Fan{}, shortest());
  CHECK(result.path.start == 0);
  CHECK(result.path.moves == std::vector{Fan::blades - 1});
}
