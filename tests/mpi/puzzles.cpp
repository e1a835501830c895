// A puzzle for each way in which a state can travel between ranks, and one that cannot.

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unistd.h>
#include <vector>

#include <statewalk/plugin.hpp>

namespace {
using namespace statewalk;

/// Does what the variable FAULT says, which a test sets for one rank.
void go_wrong() {
  const char* const variable = std::getenv("FAULT");
  const std::string_view fault = variable != nullptr ? variable : "";
  if (fault == "throw") throw std::runtime_error("boom");
  if (fault == "abort") std::abort();
  if (fault == "exit") std::exit(0);
  if (fault == "kill") std::raise(SIGKILL);
  while (fault == "hang") pause();
}

/// Keys, whose fields keep outgrowing their ranges. A case is "RADIUS X Y": walk to X Y from either
/// of two starts, and stay within the radius. It goes wrong 20 steps out.
struct Plane {
  using State = std::array<int, 2>;
  using Transition = int;
  int radius;
  State goal;

  static std::vector<State> initials() { return {{-1, 0}, {1, 0}}; }
  [[nodiscard]] bool is_goal(State at) const { return at == goal; }
  void transitions(State at, auto&& offer) const {
    if (std::abs(at[0]) + std::abs(at[1]) > 20) go_wrong();
    for (int way = 0; way != 4; ++way) {
      if (std::abs(apply(at, way)[way / 2]) <= radius) offer(way);
    }
  }
  static State apply(State at, Transition way) {
    at[way / 2] += way % 2 == 0 ? 1 : -1;
    return at;
  }
  static Plane read(judge::Reader& in) {
    return {in.integer<int>("a radius"), {in.integer<int>("x"), in.integer<int>("y")}};
  }
};

/// Packed bytes, which fit a key at first and then do not. A case is "LONGEST WORD": spell the
/// word, of a and b with at most two b, a letter at a time.
struct Words {
  using State = std::string;
  using Transition = char;
  int longest;
  std::string goal;

  static State initial() { return {}; }
  [[nodiscard]] bool is_goal(const State& word) const { return word == goal; }
  void transitions(const State& word, auto&& offer) const {
    if (std::ssize(word) == longest) return;
    offer('a');
    if (std::ranges::count(word, 'b') < 2) offer('b');
  }
  static State apply(const State& word, Transition letter) { return word + letter; }
  static std::string output(const Result<char>& result) {
    return {result.path.moves.begin(), result.path.moves.end()};
  }
  static Words read(judge::Reader& in) { return {in.integer<int>("a length"), in.word("a word")}; }
};

/// Symmetric objects that have a rank and own memory. A case is three digits: turn three dials from
/// 0 until they show those, in any order.
struct Dials {
  using State = std::vector<int>;
  using Transition = int;
  State goal;

  static State initial() { return {0, 0, 0}; }
  [[nodiscard]] bool is_goal(const State& dials) const {
    return std::ranges::is_permutation(dials, goal);
  }
  static void transitions(const State& /*dials*/, auto&& offer) {
    for (int dial = 0; dial != 3; ++dial) offer(dial);
  }
  static State apply(State dials, Transition dial) {
    dials[dial] = (dials[dial] + 1) % 10;
    return dials;
  }
  static Canonical<State> canonical(State dials) {
    std::ranges::sort(dials);
    return dials;
  }
  static std::uint64_t rank(const State& dials) {
    return 100 * dials[0] + 10 * dials[1] + dials[2];
  }
  static std::uint64_t rank_count() { return 1000; }
  static Dials read(judge::Reader& in) {
    Dials read{State(3)};
    for (int& digit : read.goal) digit = in.integer<int>("a digit", {0, 9});
    return read;
  }
};

/// Its state is trivially copyable, but means nothing to another process.
struct Cursor {
  struct State {
    const char* letter;
  };
  using Transition = int;
  std::string word;

  [[nodiscard]] State initial() const { return {word.c_str()}; }
  static bool is_goal(State at) { return *at.letter == '\0'; }
  static void transitions(State at, auto&& offer) {
    if (!is_goal(at)) offer(1);
  }
  static State apply(State at, Transition step) { return {at.letter + step}; }
  static State canonical(State at) { return at; }  // A slip, which gets a note.
  static Cursor read(judge::Reader& in) { return {in.word("a word")}; }
};

}  // namespace

STATEWALK_PLUGIN(Plane, "plane", "Keys");
STATEWALK_PLUGIN(Words, "words", "Packed bytes");
STATEWALK_PLUGIN(Dials, "dials", "Symmetric objects");
STATEWALK_PLUGIN(Cursor, "cursor", "A pointer");
