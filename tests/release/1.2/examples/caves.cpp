#include <statewalk/plugin.hpp>
using namespace statewalk;

// Rooms hold monsters, and have one-way doors. From the first room to the last, which shortest
// route comes first in the alphabet? And on any route, how few monsters can the worst room hold?
struct Caves {
  using State = int;       // A room, by its number in `names`.
  using Transition = int;  // The room to go to.
  struct Room {
    int monsters = 0;
    std::vector<int> doors{};
  };
  judge::NameTable names{};
  std::vector<Room> rooms{};
  int exit = 0;
  int most_monsters = std::numeric_limits<int>::max();  // In any room that is entered.

  State initial() const { return 0; }
  bool is_goal(State room) const { return room == exit; }
  void transitions(State room, auto&& offer) const {
    for (const int next : rooms[room].doors)
      if (rooms[next].monsters <= most_monsters) offer(next);
  }
  State apply(State /*room*/, Transition next) const { return next; }

  std::string first_best_route(Solver& solver) const {
    const auto space = solver.explore(*this);
    if (space.optimum() == space.never) return "no route";
    std::string route = names.name(initial());
    for (State room = initial(); !is_goal(room); route += ' ' + names.name(room)) {
      std::map<std::string, State> nearer;
      transitions(room, [&](Transition next) {
        if (space.to_goal(next) == space.to_goal(room) - 1) nearer[names.name(next)] = next;
      });
      room = nearer.begin()->second;
    }
    return route;
  }

  std::string least_worst_room(Solver& solver) const {
    std::vector<int> limits{0};
    for (const Room& room : rooms) limits.push_back(room.monsters);
    std::ranges::sort(limits);
    Caves trial = *this;
    const auto least = std::ranges::partition_point(limits, [&](int limit) {
      trial.most_monsters = limit;
      return !solver.solve(trial, any()).solved();
    });
    return least == limits.end() ? "no route" : std::to_string(*least);
  }

  std::string answer(Solver& solver) const {
    return first_best_route(solver) + '\n' + least_worst_room(solver);
  }

  static Caves read(judge::Reader& in) {
    Caves caves;
    std::vector<std::vector<judge::Token>> doors;
    while (!in.at_section_end()) {
      const auto [name, monsters, targets] =
          in.match<judge::Token, std::uint16_t, std::vector<judge::Token>>(
              "Room {a name} holds {the monsters}; [a door leads|doors lead] to [{a name}, ...]");
      if (caves.names.find(name.text)) in.fail(name.position, "this room is described twice");
      caves.exit = caves.names.number(name.text);
      caves.rooms.push_back({monsters});
      doors.push_back(targets);
    }
    for (int room = 0; room < caves.names.size(); ++room) {
      for (const judge::Token& door : doors[room]) {
        const std::optional<int> next = caves.names.find(door.text);
        if (!next) in.fail(door.position, "no line describes this room");
        caves.rooms[room].doors.push_back(*next);
      }
    }
    return caves;
  }
};

STATEWALK_PLUGIN(Caves, "caves", "The first shortest route, and the least dangerous one");
