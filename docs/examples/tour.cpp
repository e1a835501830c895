#include <bit>
#include <cmath>

#include <statewalk/plugin.hpp>
using namespace statewalk;

// Leave the depot, visit every place within its time window, and come back. Whoever is early waits.
// What is the least time spent on the road?
struct Tour {
  struct State {
    std::uint64_t to_visit;  // Bit 0 is the depot.
    int at;
    LessIsBetter<double> time;
  };
  using Transition = int;  // The next place.
  struct Place {
    double x, y, opens, closes;
    std::vector<double> road{};  // To each place.
    double nearest = std::numeric_limits<double>::max();
  };
  std::vector<Place> places;

  State initial() const { return {~std::uint64_t{0} >> (64 - places.size()), 0, 0}; }
  static bool is_goal(const State& now) { return now.to_visit == 0; }
  void transitions(const State& now, auto&& offer) const {
    for (auto left = now.to_visit; left != 0; left &= left - 1)
      if (now.time + cost(now, std::countr_zero(left)) > places[std::countr_zero(left)].closes)
        return;
    if (now.to_visit == 1) offer(0);
    for (auto left = now.to_visit & ~std::uint64_t{1}; left != 0; left &= left - 1)
      offer(std::countr_zero(left));
  }
  State apply(const State& now, Transition to) const {
    return {now.to_visit ^ std::uint64_t{1} << to, to,
            std::max(now.time + cost(now, to), places[to].opens)};
  }
  double cost(const State& now, Transition to) const { return places[now.at].road[to]; }
  double heuristic(const State& now) const {
    double least = 0;
    for (auto left = now.to_visit; left != 0; left &= left - 1)
      least += places[std::countr_zero(left)].nearest;
    return least;
  }

  static Tour read(judge::Reader& in) {
    std::vector<Place> places(in.integer<int>("the places", {2, 64}));
    for (Place& place : places)
      place = {in.real("x"), in.real("y"), in.real("the opening"), in.real("the closing")};
    for (Place& from : places) {
      for (Place& to : places) {
        from.road.push_back(std::hypot(from.x - to.x, from.y - to.y));
        if (&from != &to) to.nearest = std::min(to.nearest, from.road.back());
      }
    }
    return {places};
  }
};

STATEWALK_PLUGIN(Tour, "tour", "The shortest tour with time windows");
