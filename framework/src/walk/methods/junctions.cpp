#include "walk/methods/junctions.hpp"

#include <algorithm>

namespace statewalk::detail::methods {

Way way_on(const Maze::Spot& spot, Way way) {
  return *std::ranges::find_if(
      ways, [&](Way on) { return on != opposite(way) && spot.beside[on] != nowhere; });
}

std::vector<Junction> junctions_of(const Maze& block) {
  std::vector<Junction> junctions;
  std::vector<int> numbers(block.spots.size(), -1);
  for (Place place = 0; place != block.size(); ++place) {
    const bool is_end = place == Maze::start || place == block.target;
    const auto walls = std::ranges::count(block[place].beside, nowhere);
    if (!is_end && (walls == 2 || walls == 4)) continue;
    numbers[place] = static_cast<int>(junctions.size());
    junctions.push_back({place});
  }
  for (Junction& junction : junctions) {
    for (const Way first : ways) {
      if (block[junction.place].beside[first] == nowhere) continue;
      Corridor corridor{.out = true, .back = true};
      Way way = first;
      for (Place at = junction.place;; way = way_on(block[at], way), ++corridor.cells) {
        corridor.out = corridor.out && block[at].leads(way);
        at = block[at].beside[way];
        corridor.back = corridor.back && block[at].leads(opposite(way));
        corridor.to = numbers[at];
        if (corridor.exists()) break;
      }
      corridor.way_back = opposite(way);
      const bool is_loop = corridor.to == numbers[junction.place];
      if (!is_loop && (corridor.out || corridor.back)) junction.corridors[first] = corridor;
    }
  }
  return junctions;
}

}  // namespace statewalk::detail::methods
