#include <statewalk/plugin.hpp>
using namespace statewalk;

// The snake @ grows by each fruit * that it eats, and must not touch itself or the spikes ^. How
// soon can it eat them all, and leave by the exit E?
struct Snake {
  struct State {
    std::vector<grid::Cell> body;  // From its head.
    std::vector<grid::Cell> fruit;
  };
  using Transition = grid::Direction;
  grid::Grid<char> map;

  State initial() const { return {{map.find('@')}, map.find_all('*')}; }
  bool is_goal(const State& now) const { return now.fruit.empty() && map[now.body[0]] == 'E'; }
  void transitions(const State& now, auto&& offer) const {
    for (const Transition way : grid::four_ways) {
      const grid::Cell to = now.body[0] + way;
      if (!map.contains(to) || map[to] == '#' || map[to] == '^') continue;
      if (std::ranges::count(now.body, to) == 0) offer(way);
    }
  }
  State apply(State now, Transition way) const {
    now.body.insert(now.body.begin(), now.body[0] + way);
    if (std::erase(now.fruit, now.body[0]) == 0) now.body.pop_back();
    return now;
  }

  static Snake read(judge::Reader& in) { return {in.grid("#.*^", judge::once("@E"))}; }
  grid::Grid<char> draw(const State& now) const {
    grid::Grid<char> cells = map;
    std::ranges::replace_if(cells, [](char c) { return c == '@' || c == '*'; }, '.');
    for (const grid::Cell at : now.fruit) cells[at] = '*';
    for (const grid::Cell at : now.body) cells[at] = at == now.body[0] ? '@' : 'o';
    return cells;
  }
  static cell_style::Legend legend() {
    using cell_style::ground, cell_style::piece;
    return {piece('@', "#15803d", "☻", "head"), piece('o', "green", "", "body"),
            piece('*', "red", "♥", "fruit"), ground('^', "#d1d5db", "▲", "spikes"),
            ground('E', "yellow", "⚑", "exit")};
  }
};

STATEWALK_PLUGIN(Snake, "snake", "Eat all the fruit, and leave by the exit");
