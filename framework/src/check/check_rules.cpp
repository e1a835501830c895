#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/detail/text.hpp>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

constexpr std::string_view remedy =
    ". Rules must depend on their arguments alone, and equal states must behave alike.";

class RuleCheck : CheckContext {
 public:
  explicit RuleCheck(const CheckContext& context)
      : CheckContext(context),
        has_(space.abilities()),
        from_start_(paths_from_starts(region, By::steps)) {}

  std::optional<Fault> run() {
    std::optional<Fault> fault = hash();
    if (!fault) fault = determinism();
    if (!fault && has_.cost) fault = each_transition("cost", &RuleCheck::cost);
    if (!fault && has_.undo) fault = each_transition("undo", &RuleCheck::undo);
    if (!fault && has_.reverses) fault = each_transition("reverses", &RuleCheck::reverses);
    if (!fault && has_.rank) fault = rank();
    if (!fault && has_.canonical) fault = canonical();
    if (!fault && has_.backward) fault = backward();
    if (!fault && has_.tree_like) fault = tree_like();
    if (!fault && has_.heuristic && !region.has_negative_cost()) fault = heuristic();
    if (!fault && has_.heuristic_change) {
      fault = each_transition("heuristic_change", &RuleCheck::heuristic_change);
    }
    return fault;
  }

 private:
  /// What is wrong with one transition, if anything.
  using Complaint = std::optional<std::string>;

  [[nodiscard]] Fault at(StateId state, std::string culprit, std::string message) const {
    return {std::move(culprit), std::move(message), from_start_.route_to(state)};
  }

  [[nodiscard]] std::string place_of(StateId state) const {
    std::string moves;
    for (const std::string& move : subject.moves(from_start_.route_to(state))) moves += ' ' + move;
    return moves.empty() ? "a start state" : "the state after" + moves;
  }

  /// Checks that equal states have equal hashes. The space looks states up by hash, so if two equal
  /// states got different ids, their hashes must differ.
  std::optional<Fault> hash() {
    constexpr StateId most_compared = 600;  // Every pair of them.
    const StateId count = std::min(region.size(), most_compared);
    for (StateId state = 0; state < count && budget.spend(); ++state) {
      if (!space.equal(state, state)) return at(state, "==", "finds this state unequal to itself.");
      for (StateId earlier = 0; earlier < state; ++earlier) {
        if (space.equal(earlier, state)) return hash_fault(earlier, state);
      }
      coverage.add("hash", 1, "state");
    }
    return std::nullopt;
  }

  [[nodiscard]] Fault hash_fault(StateId known, StateId twin) const {
    return at(known, "hash",
              "differs between this state and " +
                  (twin < region.size() ? place_of(twin) : "the same one, reached once more") +
                  ", although the two are equal.");
  }

  /// Asks again in the opposite order, so that an answer that depends on the last call changes.
  std::optional<Fault> determinism() {
    const std::vector<StateId> starts = space.starts();
    if (starts.size() != region.starts.size()) return start_fault();
    for (std::size_t i = 0; i < starts.size(); ++i) {
      if (starts[i] == region.starts[i]) continue;
      if (!space.equal(starts[i], region.starts[i])) return start_fault();
      return hash_fault(region.starts[i], starts[i]);
    }
    // In a tiny case each state is queried many times. Otherwise rules that are only rarely
    // nondeterministic would pass here, and first fail inside an engine.
    const StateId rounds = 1 + 64 / (region.size() + 1);
    for (StateId state = region.size(); state-- > 0 && budget.spend();) {
      for (StateId round = 0; round < rounds; ++round) {
        if (auto fault = ask_again(state)) return fault;
      }
      coverage.add("determinism", 1, "state");
    }
    return std::nullopt;
  }

  static Fault start_fault() {
    return {"determinism", "fails: a second call gives other start states" + std::string(remedy)};
  }

  std::optional<Fault> ask_again(StateId state) {
    const auto differs = [&](std::string_view member) {
      return at(state, "determinism",
                "fails: asked twice about this state, " + std::string(member) +
                    " gave two answers" + std::string(remedy));
    };
    const Region::Node& node = region.nodes[state];
    if (space.is_goal(state) != node.goal) return differs(has_.game ? "`verdict`" : "`is_goal`");
    if (!node.expanded) return std::nullopt;
    const std::vector<Successor> again = space.successors(state);
    if (again.size() != node.successors.size()) return differs("`transitions`");
    for (std::size_t i = 0; i < again.size(); ++i) {
      const Successor& before = node.successors[i];
      if (again[i].state != before.state) {
        if (!space.equal(again[i].state, before.state)) return differs("`transitions` or `apply`");
        return hash_fault(before.state, again[i].state);
      }
      if (std::islessgreater(again[i].cost, before.cost)) return differs("`cost`");
    }
    return std::nullopt;
  }

  std::optional<Fault> each_transition(const std::string& member,
                                       Complaint (RuleCheck::*test)(StateId, Choice) const) {
    std::uint64_t tested = 0;
    for (StateId state = 0; state < region.size() && budget.spend(); ++state) {
      for (Choice choice = 0; choice < region.nodes[state].successors.size(); ++choice, ++tested) {
        if (Complaint complaint = (this->*test)(state, choice)) {
          Fault fault = at(state, member, std::move(*complaint));
          fault.route->choices.push_back(choice);
          return fault;
        }
      }
    }
    coverage.add(member, tested, "transition");
    return std::nullopt;
  }

  [[nodiscard]] const Successor& step(StateId state, Choice choice) const {
    return region.nodes[state].successors[choice];
  }

  [[nodiscard]] Complaint cost(StateId state, Choice choice) const {
    const double cost = step(state, choice).cost;
    if (cost >= 0 || (cost < 0 && maximises_)) return std::nullopt;
    return "is " + cost_text(cost) + " for the last of these moves; it must be zero or more.";
  }

  [[nodiscard]] Complaint undo(StateId state, Choice choice) const {
    if (space.undo_restores(state, choice)) return std::nullopt;
    return "does not restore the state from before the last of these moves.";
  }

  [[nodiscard]] Complaint reverses(StateId state, Choice last) const {
    const StateId middle = step(state, last).state;
    for (Choice next = 0; next < region.nodes[middle].successors.size(); ++next) {
      if (step(middle, next).state == state || !space.reverses(state, last, next)) continue;
      return "says that " + space.move_name(middle, next) +
             " takes back the last of these moves, but it leads to another state.";
    }
    return std::nullopt;
  }

  [[nodiscard]] Complaint heuristic_change(StateId state, Choice choice) const {
    const double before = space.heuristic(state);
    const double after = space.heuristic(step(state, choice).state);
    const double change = space.heuristic_change(state, choice);
    if (!exceeds(before + change, after) && !exceeds(after, before + change)) return std::nullopt;
    return "is " + cost_text(change) +
           " for the last of these moves, but the heuristic goes from " + cost_text(before) +
           " to " + cost_text(after) + ".";
  }

  std::optional<Fault> rank() {
    boost::unordered_flat_map<std::uint64_t, StateId> owners;
    for (StateId state = 0; state < region.size() && budget.spend(); ++state) {
      const std::uint64_t number = space.rank(state);
      if (number >= space.rank_count()) {
        return at(state, "rank",
                  "is " + std::to_string(static_cast<std::int64_t>(number)) +
                      " for this state, but must be from 0 to below rank_count(), which is " +
                      std::to_string(space.rank_count()) + ".");
      }
      const auto [owner, is_new] = owners.emplace(number, state);
      if (is_new) continue;
      if (space.equal(owner->second, state)) return hash_fault(owner->second, state);
      return at(state, "rank",
                "is " + std::to_string(number) + " both for this state and for " +
                    place_of(owner->second) + ", which is another.");
    }
    coverage.add("rank", owners.size(), "state");
    return std::nullopt;
  }

  /// A state and its canonical one must agree on being a goal, and on the classes and costs of
  /// their successors. By induction they then have the same solutions, up to symmetry.
  std::optional<Fault> canonical() {
    const auto moves_of = [&](StateId state) {
      std::vector<std::pair<StateId, double>> moves;
      for (const Successor& next : space.successors(state)) {
        moves.emplace_back(space.canonical(next.state), next.cost);
      }
      std::ranges::sort(moves);
      return moves;
    };
    std::uint64_t tested = 0;
    for (StateId state = 0; state < region.size() && budget.spend(); ++state, ++tested) {
      const StateId twin = space.canonical(state);
      if (space.canonical(twin) != twin) {
        return at(state, "canonical", "turns this state into one that is not canonical itself.");
      }
      if (space.is_goal(twin) != region.nodes[state].goal) {
        return at(state, "canonical",
                  region.nodes[state].goal ? "turns this goal into a state that is not one."
                                           : "turns this state, which is no goal, into a goal.");
      }
      if (twin != state && moves_of(twin) != moves_of(state)) {
        return at(
            state, "canonical",
            "merges this state with one whose moves lead to other classes, or cost otherwise.");
      }
    }
    coverage.add("canonical", tested, "state");
    return std::nullopt;
  }

  /// Bidirectional search starts from the listed goals, and follows the moves out of a state in
  /// place of those into it.
  std::optional<Fault> backward() {
    const std::vector<StateId> goals = space.listed_goals();
    for (const StateId goal : goals) {
      if (!space.is_goal(goal)) return Fault{"backward", "lists a state that is no goal."};
    }
    for (StateId state = 0; state < region.size(); ++state) {
      if (region.nodes[state].goal && std::ranges::find(goals, state) == goals.end()) {
        return at(state, "backward", "does not list this goal.");
      }
    }
    return each_transition("backward", &RuleCheck::way_back);
  }

  [[nodiscard]] Complaint way_back(StateId state, Choice choice) const {
    const std::vector<Successor> onward = space.successors(step(state, choice).state);
    if (std::ranges::find(onward, state, &Successor::state) != onward.end()) return std::nullopt;
    return "promises that every move can be taken back, but the last of these cannot.";
  }

  std::optional<Fault> tree_like() {
    if (const std::optional<Route> cycle = depth_first_order(region).cycle)
      return Fault{"tree_like", "promises that no path repeats a state, but this one does.", cycle};
    coverage.add("tree_like", region.size(), "state");
    return std::nullopt;
  }

  /// Checks admissibility. The cost to a goal within the region is at least the true cost, so an
  /// estimate that exceeds it exceeds the true cost too.
  std::optional<Fault> heuristic() {
    const ShortestPaths to_goal = paths_to_goals(region, By::cost);
    std::uint64_t tested = 0;
    for (StateId state = 0; state < region.size() && budget.spend(); ++state) {
      if (!to_goal.reaches(state)) continue;
      ++tested;
      const double estimate = space.heuristic(state);
      if (!std::isnan(estimate) && !exceeds(estimate, to_goal.cost(state))) continue;
      return Fault{"heuristic",
                   "is not admissible: after " + counted(from_start_.steps(state), "step") +
                       " of this way to a goal it estimates " + cost_text(estimate) +
                       ", but the rest costs " + cost_text(to_goal.cost(state)) + ".",
                   to_goal.continued(from_start_.route_to(state), state)};
    }
    coverage.add("heuristic", tested, "distance");
    return std::nullopt;
  }

  const bool maximises_ = subject.question().ask == Ask::longest;
  Abilities has_;
  ShortestPaths from_start_;
};

}  // namespace

std::optional<Fault> check_rules(const CheckContext& context) { return RuleCheck(context).run(); }

}  // namespace statewalk::detail
