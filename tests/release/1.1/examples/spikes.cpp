#include <numeric>

#include <statewalk/plugin.hpp>
using namespace statewalk;

// Spikes marked n are down at the times 0, n, 2n, ... and deadly at all others. Each step or wait
// takes one unit of time. How soon can one get from S to G?
struct Spikes {
  struct State {
    grid::Cell at;
    int phase = 0;  // The time, modulo `period`.
  };
  using Transition = char;  // N, E, S or W; or '.' to wait.
  grid::Grid<char> map;
  int period = 1;  // After this long, all the spikes repeat.

  static int beat(char c) { return c >= '2' && c <= '9' ? c - '0' : 1; }
  bool is_safe(State now) const {
    return map.contains(now.at) && map[now.at] != '#' && now.phase % beat(map[now.at]) == 0;
  }

  State initial() const { return {map.find('S')}; }
  bool is_goal(State now) const { return map[now.at] == 'G'; }
  void transitions(State now, auto&& offer) const {
    for (const char move : {'N', 'E', 'S', 'W', '.'})
      if (is_safe(apply(now, move))) offer(move);
  }
  State apply(State now, Transition move) const {
    return {move == '.' ? now.at : now.at + grid::compass(move), (now.phase + 1) % period};
  }

  static Spikes read(judge::Reader& in) {
    Spikes spikes{in.grid("#.23456789", judge::once("SG"))};
    for (const char c : spikes.map) spikes.period = std::lcm(spikes.period, beat(c));
    return spikes;
  }
};

STATEWALK_PLUGIN(Spikes, "spikes", "From S to G, over spikes that rise and fall");
