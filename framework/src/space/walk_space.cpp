#include <algorithm>
#include <memory>
#include <optional>
#include <utility>

#include <statewalk/space/detail/make_space.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "walk/stored_walk.hpp"
#include "walk/walk_problem.hpp"

namespace statewalk::detail {
namespace {

/// A base class, so that these two are made before the TypedSpace that refers to them.
template <class P>
struct OwnedWalk {
  explicit OwnedWalk(grid::Walk walk) : owned(std::move(walk)), rules(owned) {}
  grid::Walk owned;
  P rules;
};

/// Keeps the states of `Kept`. The engines search `Searched`, which has the same transitions.
template <class Kept, class Searched>
class WalkSpace : protected OwnedWalk<Kept>, public TypedSpace<Kept> {
 public:
  explicit WalkSpace(grid::Walk walk)
      : OwnedWalk<Kept>(std::move(walk)), TypedSpace<Kept>(this->rules) {}

  /// The special methods have no nodes to show, so they take part only if nobody watches.
  Answer search(const Question& question, Job& job, const Watch* watch) override {
    if (watch != nullptr) return search_watched(question, job, *watch);
    const Result<grid::Direction> result = run(this->owned, question, job, {});
    Answer answer{result};
    if (job.options.record_path && has_path(result, question)) {
      answer.route = route_of(this->owned, result.path);
    }
    return answer;
  }

  [[nodiscard]] const grid::Walk* walk() const override { return &this->owned; }
  [[nodiscard]] std::optional<grid::Direction> direction(StateId id, Choice choice) const override {
    return this->rules.direction(this->state(id), this->transition(id, choice));
  }

 private:
  Answer search_watched(const Question& question, Job& job, const Watch& watch) {
    const Searched searched(this->owned);
    const auto run_watched = [&](const Listeners<Searched>& listeners) {
      return run_in_job(job, [&] { return search_walk(searched, question, job, listeners); });
    };
    // The starts are told apart by their cells.
    const auto starts = this->rules.initials();
    const auto start_like = [&](const StateOf<Searched>& start) {
      return starts[std::ranges::find(this->owned.starts, searched.head(start)) -
                    this->owned.starts.begin()];
    };
    return this->template search_by<Searched>(run_watched, start_like, question, job, &watch);
  }
};

/// Keeps states that share their memory. Engines and pruners get a WideWalk's.
class StoredWalkSpace final : public WalkSpace<WalkProblem<StoredWalk>, WideProblem> {
 public:
  using WalkSpace::WalkSpace;

  std::optional<bool> cuts(std::size_t pruner, StateId id, StepsLeft left,
                           Budget& budget) override {
    require_alive(budget);
    if (!asked_ || asked_->first != id) {
      asked_ = {id, wide_.state_of(ViewOf<StoredWalk>(rules, state(id)))};
    }
    return ask_pruner(wide_pruners_, pruner, wide_, asked_->second, left, budget);
  }

 private:
  WideProblem wide_{owned};
  WalkPruners wide_pruners_;
  std::optional<std::pair<StateId, WideWalk::State>> asked_;  // The last state that was.
};

}  // namespace

std::unique_ptr<Space> make_space(grid::Walk walk) {
  validate(walk);
  if (!is_small(walk)) return std::make_unique<StoredWalkSpace>(std::move(walk));
  return std::make_unique<WalkSpace<SmallProblem, SmallProblem>>(std::move(walk));
}

}  // namespace statewalk::detail
