#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include <statewalk/core/usage_error.hpp>

#include "search/stored/best_first.hpp"
#include "search/stored/node_log.hpp"

namespace statewalk::detail {
namespace {

/// Two breadth-first searches in one store, of which the one with the smaller frontier goes a layer
/// further. Every move can be taken back, so the search from the goals uses the same transitions.
/// Neither side's layers hold a state of the other's, so the first move between them ends a
/// shortest path. Pruners are asked only about the starts, as the other side has no steps left.
class Bidirectional {
 public:
  Bidirectional(Expander& expander, const Question& question, Job& job)
      : expander_(expander),
        question_(question),
        job_(job),
        scratch_(&job.workspace, expander.traits().type),
        store_(scratch_->store),
        log_(expander, store_),
        expansion_(expander, *scratch_, KeyPayload::number, job) {}

  Found run(std::size_t first_goal) {
    Found found;
    found.statistics.engine = "bidirectional";
    bool alive = meet_roots(first_goal);
    for (; alive && !route_ && length_ < question_.bound && !frontiers_[0].empty() &&
           !frontiers_[1].empty();
         ++length_) {
      if (question_.ask == Ask::shortest) job_.budget.publish_bound(length_);
      alive = expand(frontiers_[1].size() < frontiers_[0].size());
    }
    if (route_ && question_.bound >= 0) {
      found.route = std::move(route_);
    } else if (alive) {
      found.status = Status::unsolvable;
    } else if (question_.ask == Ask::shortest) {
      found.bound = length_;
    }
    log_.report(found.statistics);
    scratch_.give_back();
    return found;
  }

 private:
  bool meet_roots(std::size_t first_goal) {
    const Batch& roots = expansion_.insert_starts();
    for (Choice place = 0; place != roots.size; ++place) {
      const StateNumber state = roots.numbers[place];
      const bool is_goal = place >= first_goal;
      const NodeId node = log_.start(place);
      if (state == links_.size()) {
        add(state, {no_state, place}, is_goal, node);
        if (is_goal || !expander_.prunes(store_.record(state), {0, question_.bound}, true, node)) {
          frontiers_.at(is_goal).push_back(state);
        }
      } else if (is_goal && !is_backward_[state]) {
        route_ = Route{links_[state].choice};
      } else {
        log_.cut_as_repeat(node);
      }
    }
    return job_.budget.spend(roots.size);
  }

  void add(StateNumber state, Link link, bool is_backward, NodeId node) {
    links_.push_back(link);
    is_backward_.push_back(is_backward);
    log_.keep(node, state);
  }

  bool expand(bool is_backward) {
    Buffer<StateNumber> layer;
    Buffer<StateNumber>& next = frontiers_.at(is_backward);
    layer.swap(next);
    const Parents parents{0, layer.size(), layer.data()};
    std::optional<std::pair<StateNumber, StateNumber>> meeting;  // The forward state first.
    const bool alive = expansion_.run(parents, [&](const Successors& successors) {
      const Batch& batch = successors.batch;
      log_.enter(layer[successors.first_parent]);
      for (std::size_t place = 0; place != batch.size; ++place) {
        const Link link{layer[successors.parent_of(place)], successors.choice_of(place)};
        const StateNumber state = batch.numbers[place];
        const NodeId node = log_.successor(link.parent, link.choice);
        if (state == links_.size()) {
          add(state, link, is_backward, node);
          next.push_back(state);
        } else if (is_backward_[state] == is_backward) {
          log_.cut_as_repeat(node);
        } else {
          meeting = is_backward ? std::pair(state, link.parent) : std::pair(link.parent, state);
          static_cast<void>(job_.budget.spend(place + 1));
          expansion_.end_after(successors, place + 1);
          return false;
        }
      }
      return job_.budget.spend(batch.size);
    });
    if (meeting) route_ = route_through(meeting->first, meeting->second);
    return alive;
  }

  Route route_through(StateNumber forward, StateNumber backward) {
    Route route = route_to(forward, links_);
    for (StateNumber from = forward, to = backward; to != no_state;
         from = to, to = links_[to].parent) {
      route.choices.push_back(move_between(from, to));
    }
    return route;
  }

  Choice move_between(StateNumber from, StateNumber to) {
    const Successors successors{expansion_.successors_of(from), 0};
    const Buffer<std::uint32_t>& numbers = successors.batch.numbers;
    const auto* const found = std::ranges::find(numbers, to);
    if (found == numbers.end()) {
      throw UsageError(
          "`backward` promises that every move can be taken back, but one cannot; run `statewalk "
          "check`");
    }
    return successors.choice_of(found - numbers.begin());
  }

  Expander& expander_;
  const Question& question_;
  Job& job_;
  Pooled<Scratch> scratch_;
  StateStore& store_;
  NodeLog log_;
  Expansion expansion_;
  Buffer<Link> links_;  // By state, as is the next.
  Buffer<bool> is_backward_;
  std::array<Buffer<StateNumber>, 2> frontiers_;
  Depth length_ = 0;  // The two depths together.
  std::optional<Route> route_;
};

}  // namespace

Found bidirectional(const StoredSearch& search) {
  return Bidirectional(search.expander, search.question, search.job)
      .run(search.expander.add_goals_to_starts());
}

}  // namespace statewalk::detail
