// Drive from S to G, starting with a full tank; a step burns one unit, and a digit is a station
// with that price a unit. Least money. Input: ROWS COLS TANK, then a map of `#.SG` and digits.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Fuel {
  struct State {
    grid::Cell at;
    int fuel;
  };
  using Transition = char;  // N, E, S or W; or + to buy one unit.
  grid::Grid<char> map;
  int tank;

  State initial() const { return {map.find('S'), tank}; }
  bool is_goal(State car) const { return map[car.at] == 'G'; }
  void transitions(State car, auto&& offer) const {
    if (std::isdigit(map[car.at]) && car.fuel < tank) offer('+');
    if (car.fuel == 0) return;
    for (char move : {'N', 'E', 'S', 'W'}) {
      const grid::Cell to = car.at + grid::compass(move);
      if (map.contains(to) && map[to] != '#') offer(move);
    }
  }
  State apply(State car, Transition move) const {
    if (move == '+') return {car.at, car.fuel + 1};
    return {car.at + grid::compass(move), car.fuel - 1};
  }
  int cost(State car, Transition move) const { return move == '+' ? map[car.at] - '0' : 0; }

  static Fuel read(judge::Reader& in) {
    const auto size = in.size();
    const int tank = in.integer<int>("the tank's size", {.least = 1});
    return {in.grid(size, "#.123456789", judge::once("SG")), tank};
  }
  const auto& board() const { return map; }
  grid::Cell position(State car) const { return car.at; }
};

STATEWALK_PLUGIN(Fuel, "fuel", "Cheapest trip with a limited tank");
