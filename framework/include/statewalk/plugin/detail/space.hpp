#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/plugin/detail/puzzle.hpp>

namespace statewalk::detail {

/// A state of a Space. Distinct states are numbered from 0 as they are first met.
using StateId = std::uint32_t;

struct Successor {
  StateId state;
  double cost;
};

/// Which optional members a problem has.
struct Abilities {
  bool cost = false;
  bool heuristic = false;
  bool heuristic_change = false;
  bool reverses = false;
  bool undo = false;
  bool rank = false;
  bool tree_like = false;
};

/// A case's rules, one state at a time and with the types erased. It keeps every state that it
/// meets, and serves pictures and checks; searches for answers do not go through it.
class Space {
 public:
  virtual ~Space() = default;

  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual std::size_t size() const = 0;
  virtual std::vector<StateId> starts() = 0;
  [[nodiscard]] virtual bool is_goal(StateId state) const = 0;
  /// Indexed by Choice. Asks the rules anew on every call.
  virtual std::vector<Successor> successors(StateId state) = 0;
  [[nodiscard]] virtual std::string move_name(StateId state, Choice choice) const = 0;

  /// The verdict of the case's `pruner`-th pruner.
  virtual bool cuts(std::size_t pruner, StateId state, StepsLeft left) = 0;

  // The optional members; each may be called only if `abilities` lists it.
  [[nodiscard]] virtual double heuristic(StateId state) const = 0;
  [[nodiscard]] virtual double heuristic_change(StateId state, Choice choice) const = 0;
  /// Whether the problem says that `next`, taken after `last` from `state`, reverses it.
  [[nodiscard]] virtual bool reverses(StateId state, Choice last, Choice next) const = 0;
  [[nodiscard]] virtual bool undo_restores(StateId state, Choice choice) const = 0;
  [[nodiscard]] virtual std::uint64_t rank(StateId state) const = 0;
  [[nodiscard]] virtual std::uint64_t rank_count() const = 0;

  /// Two numbers can name equal states only if the problem's hash disagrees with its equality.
  [[nodiscard]] virtual bool equal(StateId a, StateId b) const = 0;
};

}  // namespace statewalk::detail
