#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/detail/marks.hpp>
#include <statewalk/grid/grid.hpp>
#include <statewalk/space/detail/case.hpp>
#include <statewalk/space/detail/notation.hpp>
#include <statewalk/space/detail/picture.hpp>

namespace statewalk::grid {
struct Walk;
}

namespace statewalk::detail {

/// A state of a Space. Distinct states are numbered from 0 as they are first met.
using StateId = std::uint32_t;

struct Successor {
  StateId state;
  double cost;
};

/// Watches a search through a Space. Only the first `kept` nodes have their states numbered and
/// their moves named; later ones come with Space::passing and choice 0.
struct Watch : Observer<StateId, Choice> {
  NodeId kept = 0;
};

/// Which optional members a problem has.
struct Abilities {
  bool cost = false;
  bool heuristic = false;
  bool heuristic_change = false;
  bool upper_bound = false;
  bool estimate = false;
  bool marks = false;
  bool reverses = false;
  bool undo = false;
  bool rank = false;
  bool tree_like = false;
  bool canonical = false;
  bool backward = false;
  bool draw = false;
  bool position = false;
  bool visited = false;
  bool game = false;
  double tolerance = cost_tolerance;  ///< Within which sums of its costs tie.
};

/// A case's rules, one state at a time and with the types erased. It keeps every state that it
/// meets, and serves pictures and checks; searches for answers do not go through it.
class Space {
 public:
  /// Names the state that `follow` has come to. It is the real one, where a kept state may be
  /// another that only equals it.
  static constexpr StateId passing = std::numeric_limits<StateId>::max();

  virtual ~Space() = default;

  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  virtual std::vector<StateId> starts() = 0;
  [[nodiscard]] virtual bool is_goal(StateId state) const = 0;
  /// Indexed by Choice. Asks the rules anew on every call.
  virtual std::vector<Successor> successors(StateId state) = 0;
  [[nodiscard]] virtual std::string move_name(StateId state, Choice choice) const = 0;
  /// One move in the problem's own notation. Empty, with no letter taken, if it has none.
  [[nodiscard]] virtual std::optional<NamedMove> read_move(StateId state,
                                                           const NextLetter& next) const = 0;

  /// The verdict of the case's `pruner`-th pruner. It may throw LimitReached at a limit.
  /// Empty if the pruner has nothing to look at in such a state.
  virtual std::optional<bool> cuts(std::size_t pruner, StateId state, StepsLeft left,
                                   Budget& budget) = 0;

  // The optional members; each may be called only if `abilities` lists it.
  [[nodiscard]] virtual double heuristic(StateId state) const = 0;
  [[nodiscard]] virtual double heuristic_change(StateId state, Choice choice) const = 0;
  /// Whether the problem says that `next`, taken after `last` from `state`, reverses it.
  [[nodiscard]] virtual bool reverses(StateId state, Choice last, Choice next) const = 0;
  [[nodiscard]] virtual bool undo_restores(StateId state, Choice choice) const = 0;
  [[nodiscard]] virtual std::uint64_t rank(StateId state) const = 0;
  [[nodiscard]] virtual std::uint64_t rank_count() const = 0;

  [[nodiscard]] virtual double upper_bound(StateId state) const = 0;
  /// The state with its marked fields at zero. Their merits are appended to `merits`.
  virtual StateId strip_marks(StateId state, std::vector<Merit>& merits) = 0;

  virtual StateId canonical(StateId state) = 0;
  /// The goals that `backward` lists.
  virtual std::vector<StateId> listed_goals() = 0;

  /// Two numbers can name equal states only if the problem's hash disagrees with its equality.
  [[nodiscard]] virtual bool equal(StateId a, StateId b) const = 0;

  /// Calls `visit(steps)` at each state of `route`, both ends included, and keeps none of them.
  void follow(const Route& route, const std::function<void(std::size_t)>& visit) {
    pass_start(route.start);
    for (std::size_t steps = 0; steps != route.choices.size(); ++steps) {
      visit(steps);
      pass_on(route.choices[steps]);
    }
    visit(route.choices.size());
  }
  // The same a step at a time: these set the `passing` state.
  virtual void pass_start(std::size_t start) = 0;
  virtual void pass_on(Choice choice) = 0;
  /// Keeps the passing state, and returns its number.
  virtual StateId keep_passing() = 0;

  /// Runs the problem's real engine. The answer has no text; it has a route if the job's options
  /// ask for one. `watch` may be null.
  virtual Answer search(const Question& question, Job& job, const Watch* watch) = 0;

  // Of a game. Its `search` heeds no question or watch, gives an answer with a text, and finds the
  // values and best moves. Until it has, they are open and empty, as they are for any other
  // problem.
  [[nodiscard]] virtual two_player::Verdict verdict(StateId /*state*/) const { return {}; }
  [[nodiscard]] virtual two_player::Value value(StateId /*state*/) const { return {}; }
  [[nodiscard]] virtual std::optional<Choice> best_move(StateId /*state*/) const { return {}; }

  // What pictures are made of. Each has an answer for any problem.
  [[nodiscard]] virtual const Board& labelled_board() const = 0;
  /// Null if the problem has none.
  [[nodiscard]] const grid::Grid<char>* board() const { return labelled_board().letters(); }
  /// The characters of the board, and of drawings, that stand for walls.
  [[nodiscard]] std::string_view walls() const { return labelled_board().walls(); }
  /// May lie off the board.
  [[nodiscard]] virtual std::optional<grid::Cell> position(StateId state) const = 0;
  /// The state that stands at an open cell, if the cell alone decides that.
  virtual std::optional<StateId> state_at(grid::Cell at) = 0;
  [[nodiscard]] virtual bool visited(StateId state, grid::Cell at) const = 0;
  /// Empty unless the problem's transitions are directions.
  [[nodiscard]] virtual std::optional<grid::Direction> direction(StateId state,
                                                                 Choice choice) const = 0;
  /// The problem's drawing of the state or, failing that, its words for it; possibly nothing.
  [[nodiscard]] virtual Picture draw(StateId state) const = 0;
  /// The value that a walk puzzle handed over; null for any other.
  [[nodiscard]] virtual const grid::Walk* walk() const { return nullptr; }
};

}  // namespace statewalk::detail
