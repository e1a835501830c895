#include <algorithm>
#include <utility>

#include <statewalk/generator.hpp>

using namespace statewalk;

namespace {

constexpr int letters = 26;  // Also the judge's most squares.

void generate(Draft& draft) {
  int narrow = std::min(draft.extent(1, 5), letters);
  int wide = draft.between(narrow, std::min(draft.size().value_or(letters / narrow), letters));
  if (draft.chance(50)) std::swap(narrow, wide);
  draft << narrow << ' ' << wide;
}

}  // namespace

STATEWALK_GENERATOR("knights-journey", generate);
