// Puzzles with hints, some of them wrong, and one that has only `next`.

#include <csignal>

#include <statewalk/plugin.hpp>
using namespace statewalk;

namespace {

/// A knapsack. Its first number names a flaw: under 1 the sack must end up full, under 2 the bound
/// is too low, and under 3 the last item leads back to the start.
struct Sack {
  struct State {
    std::size_t next;
    MoreIsBetter<int> room;
  };
  using Transition = bool;
  int flaw;
  int capacity;
  std::vector<int> sizes;

  [[nodiscard]] State initial() const { return {0, capacity}; }
  [[nodiscard]] bool is_goal(State now) const {
    return now.next == sizes.size() && (flaw != 1 || now.room == 0);
  }
  void transitions(State now, auto&& offer) const {
    offer(true, now.next < sizes.size() && sizes[now.next] <= now.room);
    offer(false, now.next < sizes.size() || flaw == 3);
  }
  [[nodiscard]] State apply(State now, bool takes) const {
    if (now.next >= sizes.size()) return initial();
    return {now.next + 1, now.room - (takes ? sizes[now.next] : 0)};
  }
  static int cost(State /*now*/, bool takes) { return takes ? 2 : -1; }
  [[nodiscard]] AtMost<std::size_t> upper_bound(State now) const {
    return flaw == 3 ? 99 : (sizes.size() - now.next) * (flaw == 2 ? 1 : 2);
  }
  static Question question() { return longest(); }

  static constexpr std::array<Setting, 1> settings{{{"flaw", "0", "what the generator writes"}}};
  static Sack read(judge::Reader& in) {
    Sack sack{in.integer<int>("the flaw"), in.integer<int>("the capacity"), {}};
    for (int left = in.integer<int>("the items"); left > 0; --left)
      sack.sizes.push_back(in.integer<int>("a size"));
    return sack;
  }
};

void generate_sack(Draft& draft) {
  draft << draft.settings().integer("flaw", 0, 3).value() << ' ';
  draft << draft.between(0, 20) << ' ';
  const int items = draft.extent(1, 8);
  draft << items;
  for (int i = 0; i != items; ++i) draft << ' ' << draft.between(1, 6);
  draft << '\n';
}

/// Thirty digits, with far too many ways to prove the best. It presses Ctrl-C after a few passes.
struct Impatient {
  using State = std::string;
  using Transition = char;

  static State initial() { return {}; }
  static bool is_goal(const State& digits) { return digits.size() == 30; }
  static void transitions(const State& digits, auto&& offer) {
    static int passes = 0;
    if (digits.empty() && ++passes == 8) std::raise(SIGINT);
    for (char digit = '0'; digit <= '9'; ++digit) offer(digit, !is_goal(digits));
  }
  static State apply(const State& digits, char digit) { return digits + digit; }
  static int cost(const State& /*digits*/, char digit) { return digit - '0'; }
  static Roughly<int> estimate(const State& /*digits*/) { return 0; }
  static Question question() { return longest(); }
  static std::string output(const Result<char>& result) {
    return result.solved() ? judge_line(result.cost, " in ", result.path.moves.size()) : "none";
  }
  static Impatient read(judge::Reader& in) {
    in.integer<int>("anything");
    return {};
  }
};

/// Doubles modulo a number, and pays the number that it leaves.
struct Doubling {
  using State = int;
  int modulus;

  static State initial() { return 1; }
  static bool is_goal(State at) { return at == 0; }
  [[nodiscard]] State next(State at) const { return 2 * at % modulus; }
  static int cost(State at) { return at; }
  static std::string output(const auto& result) {
    return result.loop ? judge_line(result.loop->prefix, "+", result.loop->cycle)
                       : judge_line("cost ", result.cost);
  }
  static Doubling read(judge::Reader& in) { return {in.integer<int>("the modulus")}; }
};

}  // namespace

STATEWALK_PLUGIN(Sack, "sack", "A knapsack with a flaw");
STATEWALK_GENERATOR("sack", generate_sack);
STATEWALK_PLUGIN(Impatient, "impatient", "It interrupts itself");
STATEWALK_PLUGIN(Doubling, "doubling", "It has only `next`");
