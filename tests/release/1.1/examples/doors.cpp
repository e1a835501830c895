#include <statewalk/plugin.hpp>
using namespace statewalk;

// The keys a to f open the doors A to F. What are the fewest steps from S to G?
struct Doors {
  struct State {
    grid::Cell at;
    unsigned keys = 0;  // Bit 0 is the key a, bit 1 the key b, and so on.
  };
  using Transition = grid::Direction;
  grid::Grid<char> map;

  static unsigned key_at(char c) { return c >= 'a' && c <= 'f' ? 1U << (c - 'a') : 0; }
  static unsigned key_for(char c) { return c >= 'A' && c <= 'F' ? 1U << (c - 'A') : 0; }

  State initial() const { return {map.find('S')}; }
  bool is_goal(State now) const { return map[now.at] == 'G'; }
  void transitions(State now, auto&& offer) const {
    for (const auto way : grid::four_ways) {
      const grid::Cell to = now.at + way;
      if (map.contains(to) && map[to] != '#' && (key_for(map[to]) & ~now.keys) == 0) offer(way);
    }
  }
  State apply(State now, Transition way) const {
    return {now.at + way, now.keys | key_at(map[now.at + way])};
  }

  static Doors read(judge::Reader& in) { return {in.grid("#.abcdefABCDEF", judge::once("SG"))}; }
  const auto& board() const { return map; }
  grid::Cell position(State now) const { return now.at; }
};

STATEWALK_PLUGIN(Doors, "doors", "From S to G, through doors that need keys");
