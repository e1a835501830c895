// tests.cmake builds this as a debugging build is: unoptimised, and without NDEBUG.

#include <doctest/doctest.h>

#include <statewalk/grid/volume.hpp>

using namespace statewalk::grid;

TEST_CASE("a cell off a grid or a volume throws, even where its index lies within") {
  const Grid<short> flat(2, 3);
  const Volume<short> deep(2, flat);
  CHECK(flat[Cell{1, 2}] == 0);
  CHECK_THROWS_WITH((flat[{0, 3}]), doctest::Contains("Cell{0, 3} is off the 2 x 3 grid"));
  CHECK_THROWS_WITH((deep[{0, {1, 0}}]), doctest::Contains("is off the 1 x 3 grid"));
  CHECK_THROWS_WITH((deep[{2, {0, 0}}]), doctest::Contains("level 2"));
}
