// A plugin whose cases are a number to count down from, and what to throw on the way.

#include <stdexcept>
#include <string>

#include <statewalk/plugin.hpp>

using namespace statewalk;

namespace {

struct Countdown {
  using State = int;
  using Transition = int;

  int from;
  std::string fault;

  State initial() const { return from; }
  bool is_goal(State left) const { return left == 0; }
  void transitions(State left, auto&& offer) const {
    if (left > 0) offer(1);
  }
  State apply(State left, Transition step) const {
    if (fault == "exception") throw std::logic_error("the rules broke");
    if (fault == "number") throw 7;
    return left - step;
  }

  static Countdown read(judge::Reader& in) {
    Countdown puzzle{in.integer<int>("a number", {0, 99}), in.word("a fault")};
    if (puzzle.fault == "reader") throw std::logic_error("the reader broke");
    return puzzle;
  }
};

}  // namespace

STATEWALK_PLUGIN(Countdown, "countdown", "Steps to zero");
