// Members that may be slips or helpers. errors.py has the slips that do not compile.

#include <string>
#include <tuple>

#include <doctest/doctest.h>

#include <statewalk/plugin.hpp>
#include <statewalk/walk/pruners.hpp>

// Named, since some members here are declared and never defined.
namespace slips {
using namespace statewalk;
using grid::Cell;
using grid::Direction;

/// Slides east along a row of five cells.
struct Plain {
  using State = Cell;
  using Transition = Direction;
  int stride = 1;

  static State initial() { return {}; }
  static bool is_goal(State at) { return at == target(); }
  static void transitions(State at, auto&& offer) { offer(grid::east, at.col < 4); }
  [[nodiscard]] State apply(State at, Transition way) const { return at + way * stride; }
  static Cell head(State at) { return at; }
  static Cell target() { return {0, 4}; }
};

template <class P>
struct Read {
  static P read(judge::Reader& in);
};

template <class P>
std::string notes() {
  static_assert(detail::lack_of<Read<P>>() == detail::Lack::nothing);
  std::string text;
  for (const std::string& note : detail::notes_on(detail::rule_members<P>, true)) text += note;
  for (const std::string& note : detail::notes_on(detail::case_members<Read<P>>, true))
    text += note;
  return text;
}

template <class P>
bool is_noted(const std::string& member) {
  return notes<P>().starts_with("the puzzle's `" + member + "` is not used");
}

struct CostOfMove : Plain {
  static int cost(Direction way);
};
struct CostOfStates : Plain {
  [[nodiscard]] int cost(Cell from, Cell to) const;
};
struct Costs : Plain {
  [[nodiscard]] int costs(Cell at, Direction way) const;
};
class PrivateCost : public Plain {
  [[nodiscard]] int cost(Cell at, Direction way) const;
};
struct TwoCosts : Plain {
  static int cost(Direction way);
  static int cost(char tile);
};
struct Between : Plain {
  static int heuristic(Cell a, Cell b);
};
struct OtherOutput : Plain {
  static std::string output(int steps);
};
struct OtherAnswer : Plain {
  static std::string answer();
};
struct UndoesCopy : Plain {
  static void undo(Cell at, Direction way);
};
struct HalfRank : Plain {
  static int rank(Cell at);
};
struct PlainCanonical : Plain {
  static Cell canonical(Cell at);
};
struct PlainUpperBound : Plain {
  static int upper_bound(Cell at);
};
struct CamelUpperBound : Plain {
  [[nodiscard]] AtMost<int> upperBound(Cell at) const;
};
struct PlainEstimate : Plain {
  [[nodiscard]] double estimate(Cell at) const;
};
struct ChangingEstimate : Plain {
  Roughly<double> estimate(Cell at);
};
struct LegendOfText : Plain {
  static std::string legend();
};
struct QuestionAsData : Plain {
  static constexpr Question question = exactly(3);
};

struct Data : Plain {
  using Cost = int;
  grid::Grid<int> cost;
  grid::Grid<char> board;
  std::string name, format, settings, answer, question;
  static constexpr bool tree_like = false;
};
struct Silenced : CostOfMove {
  static constexpr HelperNames helpers{"heuristic cost"};
  static int heuristic(Cell a, Cell b);
};
struct WithHelper : Plain {
  static int cost(Cell at, Direction way);
  static int cost(Direction way);
  static int weight(Cell at, Direction way);
};

template <class Pruner>
struct Pruned : Plain {
  static std::tuple<Pruner> pruners() { return {}; }
};

namespace beside {
struct FreeCost : Plain {};
int cost(Cell at, Direction way);
}  // namespace beside

namespace generic {
struct FreeHeuristic : Plain {};
int heuristic(Cell at);
auto cost(auto at, auto way) { return at.no_such_member + way; }
}  // namespace generic

}  // namespace slips

using namespace slips;

TEST_CASE("a function that has a member's name, or nearly, and is not used gets a note") {
  CHECK(is_noted<CostOfMove>("cost"));
  CHECK(is_noted<CostOfStates>("cost"));
  CHECK(is_noted<Costs>("costs"));
  CHECK(is_noted<PrivateCost>("cost"));
  CHECK(is_noted<TwoCosts>("cost"));
  CHECK(is_noted<Between>("heuristic"));
  CHECK(is_noted<OtherOutput>("output"));
  CHECK(is_noted<OtherAnswer>("answer"));
  CHECK(is_noted<UndoesCopy>("undo"));
  CHECK(is_noted<HalfRank>("rank"));
  CHECK(is_noted<PlainCanonical>("canonical"));
  CHECK(detail::notes_on(detail::rule_members<PlainCanonical>, false).size() == 1);
  CHECK(is_noted<PlainUpperBound>("upper_bound"));
  CHECK(notes<CamelUpperBound>().find("upperBound") != std::string::npos);
  CHECK(is_noted<PlainEstimate>("estimate"));
  CHECK(is_noted<ChangingEstimate>("estimate"));
  CHECK(is_noted<LegendOfText>("legend"));
  CHECK(is_noted<QuestionAsData>("question"));
  CHECK(is_noted<beside::FreeCost>("cost"));
  CHECK(is_noted<generic::FreeHeuristic>("heuristic"));
}

TEST_CASE("data, declared helpers and helpers beside the real member get none") {
  CHECK(notes<Plain>().empty());
  CHECK(notes<Data>().empty());
  CHECK(notes<Silenced>().empty());
  CHECK(notes<WithHelper>().empty());
}

struct Game : Plain {
  static constexpr HelperNames helpers{"is_goal"};
  static two_player::Verdict verdict(Cell at);
};
struct GameWithGoal : Plain {
  static two_player::Verdict verdict(Cell at);
};
struct GameWithCost : Game {
  static int cost(Cell at, Direction way);
};
struct GameWithQuestion : Game {
  static Question question();
};
struct GameWithOutput : Game {
  static std::string output(const Outcome& result);
};
struct MutableVerdict : Plain {
  two_player::Verdict verdict(Cell at);
};

TEST_CASE("a game is told of the members that it has no use for") {
  CHECK(notes<Game>().empty());
  CHECK(is_noted<GameWithGoal>("is_goal"));
  CHECK(is_noted<GameWithCost>("cost"));
  CHECK(is_noted<GameWithQuestion>("question"));
  CHECK(is_noted<GameWithOutput>("output"));
  CHECK(is_noted<MutableVerdict>("verdict"));
}

enum class Verdict : std::uint8_t { yes, no };
struct OwnVerdict : Plain {
  static Verdict verdict(Cell at);
  static int outcomes();
};
struct GenericVerdict : Plain {
  static auto verdict(const auto& result) { return result.solved(); }
};

TEST_CASE("a `verdict` of another type is the puzzle's own") {
  static_assert(!detail::GamePuzzle<OwnVerdict> && !detail::GamePuzzle<GenericVerdict>);
  CHECK(notes<OwnVerdict>().empty());
  CHECK(notes<GenericVerdict>().empty());
}

TEST_CASE("Manhattan and Parity refuse moves that break their proofs") {
  const doctest::Contains unsound("is not sound for this puzzle");
  CHECK_THROWS_WITH(depth_first_search(Pruned<grid::Manhattan>{{2}}, exactly(2)), unsound);
  CHECK_THROWS_WITH(depth_first_search(Pruned<grid::Parity>{{4}}, exactly(1)), unsound);
  CHECK(depth_first_search(Pruned<grid::Manhattan>{{1}}, exactly(2)).status == Status::unsolvable);
  CHECK(depth_first_search(Pruned<grid::Parity>{{1}}, exactly(5)).status == Status::unsolvable);
  CHECK(depth_first_search(Pruned<grid::Manhattan>{{2}}, any()).solved());  // It cuts nothing.
}
