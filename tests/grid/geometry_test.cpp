#include <algorithm>
#include <bitset>
#include <numeric>
#include <ostream>
#include <random>
#include <stdexcept>

#include <doctest/doctest.h>

#include <statewalk/grid/bitboard.hpp>
#include <statewalk/grid/grid.hpp>

using namespace statewalk;

namespace {

/// A random set, both ways.
template <class Bits>
struct Twins {
  explicit Twins(std::mt19937& random) {
    for (int n = 0; n < 40; ++n) {
      const std::size_t cell = random() % Bits::capacity;
      board.flip(cell);
      plain.flip(cell);
    }
  }

  Bits board;
  std::bitset<Bits::capacity> plain;
};

template <class Bits>
std::bitset<Bits::capacity> listed(const Bits& board) {
  std::bitset<Bits::capacity> cells;
  board.for_each([&](std::size_t cell) { cells.set(cell); });
  return cells;
}

}  // namespace

TEST_CASE_TEMPLATE("a bitboard does what a std::bitset does", Bits, grid::Bitboard<1>,
                   grid::Bitboard<2>, grid::Bitboard<3>) {
  constexpr int size = Bits::capacity;
  std::mt19937 random(1);
  for (int by = -2 * size; by <= 2 * size; ++by) {
    CAPTURE(by);
    const auto [board, plain] = Twins<Bits>(random);
    const Twins<Bits> other(random);
    const int turn = (by + 2 * size) % size;
    CHECK(listed(board.rotated(by)) == (plain << turn | plain >> (size - turn)));
    CHECK(listed(board << by) == (by < 0 ? plain >> -by : plain << by));
    CHECK(listed(board >> by) == (by < 0 ? plain << -by : plain >> by));
    CHECK(listed(~board) == ~plain);
    CHECK(listed(board ^ other.board) == (plain ^ other.plain));
    CHECK(board.count() == static_cast<int>(plain.count()));

    Bits changed = board;
    ((((changed ^= other.board) <<= 3) |= board) >>= 1) &= other.board;
    CHECK(listed(changed) == (((plain ^ other.plain) << 3 | plain) >> 1 & other.plain));
  }
}

TEST_CASE("a direction times a number moves a cell any distance") {
  grid::Cell at{5, 5};
  CHECK(at + grid::east * 1000 == grid::Cell{5, 1005});
  CHECK(at - 2 * grid::Direction{1, -2} == grid::Cell{3, 9});
  CHECK((at += grid::north * std::size_t{4}) == grid::Cell{1, 5});
  const grid::Direction leap = grid::south * 2;
  CHECK(leap == grid::Direction{2, 0});
  CHECK_THROWS_AS(static_cast<void>(grid::turn_left(grid::south * 128)), std::out_of_range);
}

TEST_CASE("a grid's values can be changed through its iterators") {
  grid::Grid<int> numbers(2, 3);
  std::iota(numbers.begin(), numbers.end(), 1);
  for (int& number : numbers) number *= 10;
  std::ranges::reverse(numbers);
  CHECK(numbers == grid::Grid<int>(2, 3, {60, 50, 40, 30, 20, 10}));
}

namespace author {

constexpr int operator*(grid::Direction /*way*/, long /*times*/) { return 1; }
constexpr int operator^(const grid::Bitboard<2>& /*a*/, const grid::Bitboard<2>& /*b*/) {
  return 2;
}
constexpr int operator<<(grid::Bitboard<2> /*cells*/, int /*by*/) { return 3; }
template <std::size_t Words>
constexpr int operator~(const grid::Bitboard<Words>& /*cells*/) {
  return 4;
}

TEST_CASE("an author's own operators are chosen before the library's") {
  const grid::Bitboard<2> cells;
  CHECK((grid::east * 2) == 1);
  CHECK((cells ^ grid::Bitboard<2>{}) == 2);
  CHECK((cells << std::uint8_t{1}) == 3);
  CHECK((~cells) == 4);
}

}  // namespace author
