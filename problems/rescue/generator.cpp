#include <algorithm>
#include <string>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

void generate(Draft& draft) {
  const int most = draft.chance(4) ? 200 : 12;
  const int rows = draft.extent(1, most);
  const int cols = draft.extent(rows == 1 ? 2 : 1, most);
  const int friends = draft.chance(40) ? draft.between(1, std::min(rows * cols - 1, 4)) : 1;
  auto map = draft.grid(rows, cols, '.', "x#x");
  draft.place(map, 'a' + std::string(friends, 'r'));
  draft << rows << ' ' << cols << '\n' << map;
}

}  // namespace

STATEWALK_GENERATOR("rescue", generate);
