#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/space/detail/space.hpp>

#include "space/shortest_paths.hpp"

namespace statewalk::detail {

/// The part of a state space that a check has explored, with no pruner or heuristic involved.
/// Every path in it is a real one, so a path found here proves something about the whole space. The
/// lack of one proves nothing unless the region is `whole`.
struct Region {
  struct Node {
    bool goal = false;
    bool expanded = false;
    std::vector<Successor> successors{};
  };

  std::vector<StateId> starts{};
  std::vector<Node> nodes{};  ///< By StateId.
  bool whole = false;

  [[nodiscard]] StateId size() const { return static_cast<StateId>(nodes.size()); }
  [[nodiscard]] bool has_negative_cost() const;
};

/// Explores a fresh `space` breadth first, from its starts and from every state along `route`,
/// until it has about `max_states` more states than those. A known solution as `route` brings a
/// goal into the region however deep it lies.
Region explore(Space& space, const std::optional<Route>& route, std::size_t max_states,
               Budget& budget);

/// How the paths within a region are measured. By `cost`, none may be negative.
enum class By : std::uint8_t { steps, cost };

ShortestPaths paths_from_starts(const Region& region, By measure);
ShortestPaths paths_to_goals(const Region& region, By measure);

struct DepthFirstOrder {
  std::optional<Route> cycle{};  ///< A path that comes back to one of its states. If there is none:
  std::vector<StateId> finished{};  ///< every state, after those that it leads to.
};
DepthFirstOrder depth_first_order(const Region& region);

/// The states of `route`, which must lie within `region`.
std::vector<StateId> states_along(const Region& region, const Route& route);

bool repeats_a_state(std::vector<StateId> states);

/// Whether cost `a` is above `b` by more than adding reals in another order explains.
bool exceeds(double a, double b);

/// A state that a solution to `question` may pass through, with `left` steps to go.
struct Witness {
  Question question;
  StateId state;
  Depth depth;
  StepsLeft left;
  /// Finds that solution. Empty if none can be proved, in which case a cut is no fault.
  std::function<std::optional<Route>()> solution;
};

/// Passes witnesses for questions of the kind `own.ask` to `visit`, until that returns false.
/// Without `has_cost` every step costs 1, so engines pass their bounds on cost to the pruners as
/// steps left, and the witnesses include such bounds.
void for_each_witness(const Region& region, const Question& own, bool has_cost,
                      const std::function<bool(const Witness&)>& visit);

}  // namespace statewalk::detail
