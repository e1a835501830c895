#pragma once

// A maze with every optional member, and a flaw in one of them on request.

#include <array>
#include <atomic>
#include <stdexcept>
#include <string>
#include <tuple>

#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>

namespace statewalk::test {

struct Spot {
  grid::Cell at;
  int salt = 0;        ///< Equality ignores it, but the hash does not.
  bool muddy = false;  ///< Both ignore it.

  friend bool operator==(const Spot& a, const Spot& b) { return a.at == b.at; }
  friend std::size_t hash_value(const Spot& spot) {
    return (spot.at.row * 1000 + spot.at.col) * 1000 + spot.salt;
  }
};

/// Under its flaw, it takes an upper bound for the exact number of steps.
struct Parity {
  static constexpr std::string_view name = "parity";
  static constexpr auto sound_for = Questions::exactly | Questions::at_most;
  static constexpr auto asked = Asked::at_root;

  bool cuts(const auto& maze, const Spot& spot, StepsLeft left) const {
    if (spot.at != maze.initial().at) throw std::logic_error("asked away from the root");
    if (left.least != left.most && maze.flaw != "parity") return false;
    return (maze.distance(spot.at) + left.most) % 2 != 0;
  }
};

struct Far {
  static constexpr std::string_view name = "far";
  static constexpr auto sound_for = Questions::all;

  bool cuts(const auto& maze, const Spot& spot, StepsLeft left) const {
    return maze.distance(spot.at) > left.most - (maze.flaw == "far" && spot.at.row > 1 ? 1 : 0);
  }
};

/// No path that repeats no state enters a dead end, though one of a given length may.
struct DeadEnd {
  static constexpr std::string_view name = "dead-end";
  static constexpr auto sound_for = Questions::any | Questions::shortest | Questions::longest;

  bool cuts(const auto& maze, const Spot& spot, StepsLeft /*left*/) const {
    int exits = 0;
    for (const grid::Direction way : grid::four_ways) exits += maze.is_open(spot.at + way) ? 1 : 0;
    const char cell = maze.map[spot.at];
    return exits == 1 && cell != 'G' && (cell != 'S' || maze.flaw == "dead-end");
  }
};

/// Claims one kind of question, and under the flaw of its name cuts a state with mud.
template <Questions Kind>
struct AvoidMud {
  static constexpr std::string_view name = Kind == Questions::exactly    ? "mud-exactly"
                                           : Kind == Questions::any      ? "mud-any"
                                           : Kind == Questions::shortest ? "mud-shortest"
                                                                         : "mud-longest";
  static constexpr auto sound_for = Kind;

  bool cuts(const auto& maze, const Spot& spot, StepsLeft /*left*/) const {
    return maze.map[spot.at] == '~' && maze.flaw == name;
  }
};

struct Planted {
  using State = Spot;
  using Transition = grid::Direction;

  static constexpr std::array settings{Setting{"flaw", "none", "the member to spoil"}};
  struct Context {
    explicit Context(const Settings& given) : flaw(given.text("flaw")) {}
    std::string flaw;
    std::atomic<int> shared{0};
  };

  grid::Grid<char> map;
  grid::Cell goal;
  std::string_view flaw;
  std::atomic<int>* shared;

  [[nodiscard]] bool is_open(grid::Cell at) const { return map.contains(at) && map[at] != '#'; }
  [[nodiscard]] int distance(grid::Cell at) const { return grid::manhattan(at, goal); }

  [[nodiscard]] State initial() const { return {map.find('S')}; }
  [[nodiscard]] bool is_goal(const State& spot) const {
    if (flaw == "exception" && map[spot.at] == '~') throw std::runtime_error("stuck in the mud");
    if (flaw == "coarse") return spot.at == goal && spot.muddy;
    if (flaw != "race") return spot.at == goal;
    // A real race shows only if threads overlap. This scratch space breaks for any second thread.
    static std::atomic<int> threads = 0;
    thread_local const int this_thread = ++threads;
    int owner = 0;
    if (!shared->compare_exchange_strong(owner, this_thread) && owner != this_thread) {
      throw std::runtime_error("the scratch space is in use");
    }
    return spot.at == goal;
  }
  void transitions(const State& spot, auto&& offer) const {
    for (const grid::Direction way : grid::four_ways) {
      if (is_open(spot.at + way) && (flaw != "random" || ++*shared % 7 != 0)) offer(way);
    }
  }
  void apply(State& spot, Transition way) const {
    spot.at += way;
    spot.muddy = spot.muddy || map[spot.at] == '~';
    if (flaw == "hash") spot.salt = way == grid::south ? 1 : 0;
  }
  void undo(State& spot, Transition way) const {
    spot.at -= flaw == "undo" && way == grid::north ? grid::south : way;
  }
  [[nodiscard]] int cost(const State& spot, Transition way) const {
    if (map[spot.at + way] != '~') return 1;
    return flaw == "cost" ? -1 : 3;
  }
  [[nodiscard]] int heuristic(const State& spot) const {
    return distance(spot.at) + (flaw == "heuristic" && distance(spot.at) > 2 ? 1 : 0);
  }
  [[nodiscard]] int heuristic_change(const State& spot, Transition way) const {
    return flaw == "heuristic_change" ? -1 : heuristic({spot.at + way}) - heuristic(spot);
  }
  [[nodiscard]] bool reverses(Transition last, Transition next) const {
    return next == -last || (flaw == "reverses" && next == grid::turn_left(last));
  }
  [[nodiscard]] std::size_t rank(const State& spot) const {
    return flaw == "rank" ? spot.at.row + spot.at.col : map.index(spot.at);
  }
  [[nodiscard]] std::size_t rank_count() const {
    return map.size() - (flaw == "rank_count" ? 1 : 0);
  }
  [[nodiscard]] auto pruners() const {
    return std::tuple<Parity, Far, DeadEnd, AvoidMud<Questions::exactly>, AvoidMud<Questions::any>,
                      AvoidMud<Questions::shortest>, AvoidMud<Questions::longest>>{};
  }

  static constexpr judge::Format format{.framing = judge::terminator(2)};
  static Planted read(judge::Reader& in, Context& context) {
    const auto map = in.grid(in.size(), "#.~", judge::once("SG"));
    return {map, map.find('G'), context.flaw, &context.shared};
  }
  [[nodiscard]] const auto& board() const { return map; }
  [[nodiscard]] grid::Cell position(const State& spot) const { return spot.at; }
};

inline void generate_planted(Draft& draft) {
  const int rows = draft.extent(1, 6);
  const int cols = draft.extent(2, 6);
  auto map = draft.grid(rows, cols, '.', "#~");
  draft.place(map, "SG");
  draft << rows << ' ' << cols << '\n' << map;
}

}  // namespace statewalk::test
