// The state store, on states that own memory.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_set>

#include <statewalk/grid/bitboard.hpp>
#include <statewalk/grid/grid.hpp>

#include "search/disguised.hpp"

using namespace statewalk;
using namespace statewalk::test;

namespace {

/// As many digits as the number needs, so small ones fit in a key and large ones do not.
struct Digits {
  using State = std::vector<int>;
  static State hide(std::int64_t number) {
    State digits;
    for (auto rest = static_cast<std::uint64_t>(number < 0 ? number & 0xFFFFFFF : number);
         rest != 0; rest /= 128) {
      digits.push_back(static_cast<int>(rest % 128) - 70);
    }
    return digits;
  }
  static std::int64_t find(const State& digits) {
    std::int64_t number = 0;
    for (std::size_t i = std::min<std::size_t>(digits.size(), 3); i-- != 0;) {
      number = number * 128 + digits[i] + 70;
    }
    return number;
  }
};

struct Everything {
  struct State {
    std::string name;
    std::set<grid::Cell> cells;
    std::map<int, std::vector<bool>> flags;
    std::optional<std::int64_t> number;
    grid::Grid<char> board;
    grid::Bitboard<2> bits;
  };
  static State hide(std::int64_t n) {
    const int vertex = vertex_of(n);
    State state{
        std::to_string(vertex), {}, {}, {}, {vertex % 3, 2, static_cast<char>(n >> 30)}, {}};
    if (vertex % 2 == 0) state.cells = {{vertex % 7, -vertex}, {0, 0}};
    if (vertex % 5 == 0) state.flags[vertex % 3] = {true, n < 0};
    if (vertex % 3 != 0) state.number = n;
    state.bits.set(vertex % 128);
    return state;
  }
  static std::int64_t find(const State& state) { return std::stoi(state.name); }
};

struct Derived : std::vector<int> {
  int more = 0;
};

static_assert(detail::format_of<Disguised<Everything>> == detail::StateFormat::bytes);
static_assert(!detail::Packable<Derived>);
static_assert(!detail::Packable<std::unordered_set<int>>);
static_assert(!detail::Packable<std::set<int, std::greater<>>>);

}  // namespace

TEST_CASE_TEMPLATE("searches agree with std::map, whatever the values", Mask, Digits, Everything) {
  compare_with_plain_searches<Mask>();
}
