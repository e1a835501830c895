#include <algorithm>

#include <statewalk/core/result.hpp>

namespace statewalk {

void Statistics::add_cuts(std::string_view pruner, std::uint64_t count) {
  const auto row = std::ranges::find(cuts, pruner, &Cuts::pruner);
  if (row != cuts.end()) {
    row->nodes += count;
  } else {
    cuts.reserve(8);
    cuts.push_back({pruner, count});
  }
}

}  // namespace statewalk
