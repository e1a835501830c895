#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/space/detail/space.hpp>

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
};

/// Explores a fresh `space` breadth first, from its starts and from every state along `route`,
/// until it has about `max_states` more states than those. A known solution as `route` brings a
/// goal into the region however deep it lies.
Region explore(Space& space, const std::optional<Route>& route, std::size_t max_states,
               Budget& budget);

/// The cheapest paths within a region, between each state and the starts or the goals.
class Distances {
 public:
  enum class Between : std::uint8_t { starts, goals };
  /// By `cost`, none may be negative.
  enum class By : std::uint8_t { steps, cost };

  Distances(const Region& region, Between ends, By measure);

  [[nodiscard]] bool reaches(StateId state) const { return links_[state].cost < infinity; }
  [[nodiscard]] double cost(StateId state) const { return links_[state].cost; }
  [[nodiscard]] Depth steps(StateId state) const { return links_[state].steps; }

  /// Between::starts: the path to `state`.
  [[nodiscard]] Route route_to(StateId state) const;
  /// Between::goals: `route`, which ends at `state`, continued to a goal.
  [[nodiscard]] Route continued(Route route, StateId state) const;

  static constexpr double infinity = std::numeric_limits<double>::infinity();

 private:
  struct Link {
    double cost = infinity;
    Depth steps = 0;
    StateId neighbour = 0;  // One step nearer to the ends.
    Choice choice = 0;      // Of that step; at a start, its place among the starts.
  };

  std::vector<Link> links_;
};

/// The states of `route`, which must lie within `region`.
std::vector<StateId> states_along(const Region& region, const Route& route);

bool repeats_a_state(std::vector<StateId> states);

/// Whether cost `a` is above `b` by more than adding reals in another order explains.
bool exceeds(double a, double b);

}  // namespace statewalk::detail
