// Puzzles that go wrong on request, for drivers/faults_test.cpp and drivers/limits_test.cpp.

#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>

namespace {
using namespace statewalk;
using namespace std::chrono_literals;

[[noreturn]] void hang() {
  for (;;) std::this_thread::sleep_for(1ms);
}

/// Makes the file `name`, so that a test can wait until the puzzle has come this far.
void announce(const char* name) { const std::ofstream file(name); }

[[noreturn]] void spin() {
  announce("spinning");
  for (volatile bool is_odd = false;;) is_odd = !is_odd;
}

/// Takes at least `pages` times 4 KB of stack.
int recurse(int pages) {
  volatile char page[4096] = {};
  return pages == 0 ? 0 : recurse(pages - 1) + page[0];
}

/// Like a large table of small blocks, it takes a while on a core to free.
struct SlowToFree {
  std::vector<char> bytes = std::vector<char>(100 << 20, 'x');

  ~SlowToFree() {
    for (const std::clock_t began = std::clock(); std::clock() - began < CLOCKS_PER_SEC / 2;) {
      for (volatile int step = 0; step != 1'000'000;) step = step + 1;
    }
  }
};

/// A case is "MODE COST": a chain of three steps that each cost COST. The mode says what goes
/// wrong.
struct Unruly {
  using State = int;
  using Transition = int;
  std::string mode;
  std::int64_t step;
  std::shared_ptr<SlowToFree> table{};

  static State initial() { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at == 3 && mode != "endless"; }
  void transitions(State at, auto&& offer) const {
    if (at == 1 && mode == "throw") throw std::runtime_error("boom");
    if (at == 1 && mode == "hang") hang();
    if (at == 2 && mode == "spin") spin();
    if (at == 1 && mode == "recurse") recurse(1024);
    if (at == 1 && mode == "abort") std::abort();
    if (at == 1 && mode == "exit") std::exit(0);
    if (at == 1 && mode == "slow") std::this_thread::sleep_for(1s);
    for (std::vector<std::vector<char>> hoard; at == 1 && mode == "hoard";)
      hoard.emplace_back(1 << 20, 'x');
    if (at == 2 && mode == "endless") announce("searching");
    if (at < 3 || mode == "endless") offer(1);
  }
  static State apply(State at, Transition /*move*/) { return at + 1; }
  [[nodiscard]] std::int64_t cost(State /*at*/, Transition /*move*/) const { return step; }
  /// Too high in the mode "shrink", where a cost of 0 crashes.
  [[nodiscard]] std::int64_t heuristic(State at) const {
    if (mode == "shrink" && step == 0) std::abort();
    return mode == "shrink" && at == 0 ? 4 * step : 0;
  }
  static std::string name(Transition /*move*/) { return "[m]"; }
  [[nodiscard]] std::string draw(State at) const {
    if (mode == "undrawable") hang();
    return std::to_string(at) + "\xFF\xEF\xBF\xBE\xEF\xBF\xBF]";
  }

  static Unruly read(judge::Reader& in) {
    Unruly read{in.word("a mode"), in.integer("a cost")};
    if (read.mode == "unreadable") std::abort();
    if (read.mode == "bulky") return {"endless", read.step, std::make_shared<SlowToFree>()};
    return read;
  }
};

void generate(Draft& draft) { draft << "shrink " << draft.between(0, 1'000'000); }

/// Counts up to the case's number, with every slip that statewalk mends or notes.
struct Slipshod {
  using State = int;
  using Transition = int;
  int last;
  int board = 0;
  double half = 0.5;

  static State initial() { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at == last; }
  void transitions(State at, auto&& offer) const {
    if (at < last) offer(1);
  }
  static State apply(State at, Transition move) { return at + move; }
  [[nodiscard]] const double& cost(State /*at*/, Transition /*move*/) const { return half; }
  int heuristic(State at) { return board = at; }
  Question question() { return board = 1, exactly(3); }
  long output(const Result<Transition, double>& result) {
    return board = 1, result.solved() ? static_cast<long>(result.cost * 100) : 80;
  }
  /// The way to 7 costs infinity.
  static Slipshod read(judge::Reader& in) {
    const int last = in.integer<int>("a number");
    return {last, 0, last == 7 ? std::numeric_limits<double>::infinity() : 0.5};
  }
};

struct Follower {
  using State = int;
  using Transition = int;
  int last;

  static State initial() { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at == last; }
  static void transitions(State /*at*/, auto&& offer) { offer(1); }
  static State apply(State at, Transition move) { return (at + move) % 1000; }
  static std::uint64_t rank(State at) { return 1'000'000 + at; }
  static std::uint64_t rank_count() { return 2; }

  std::size_t answer(Solver& solver) {
    ++last;
    return solver.solve(*this, follow()).path.moves.size();
  }
  static Follower read(judge::Reader& in) { return {in.integer<int>("a number") - 1}; }
};

}  // namespace

STATEWALK_PLUGIN(Unruly, "unruly", "Goes wrong on request");
STATEWALK_GENERATOR("unruly", generate);
STATEWALK_PLUGIN(Slipshod, "slipshod", "Has slips");
STATEWALK_PLUGIN(Follower, "follower", "Counts the moves of a follow()");
