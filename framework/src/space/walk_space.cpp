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
  explicit OwnedWalk(grid::Walk walk) : value(std::move(walk)), rules(value) {}
  grid::Walk value;
  P rules;
};

template <class P>
class WalkSpace : protected OwnedWalk<P>, public TypedSpace<P> {
 public:
  explicit WalkSpace(grid::Walk walk) : OwnedWalk<P>(std::move(walk)), TypedSpace<P>(this->rules) {}

  /// The special methods have no nodes to show, so they take part only if nobody watches.
  Answer search(const Question& question, Job& job, const Watch* watch) override {
    if (watch != nullptr) return search_watched(question, job, *watch);
    const Result<grid::Direction> result = run(this->value, question, job, {});
    Answer answer{result};
    if (job.options.record_path && has_path(result, question)) {
      answer.route = route_of(this->value, result.path);
    }
    return answer;
  }

  [[nodiscard]] const grid::Walk* walk() const override { return &this->value; }
  [[nodiscard]] std::optional<grid::Direction> direction(StateId id, Choice choice) const override {
    return this->rules.direction(this->state(id), this->transition(id, choice));
  }

 protected:
  /// Runs the engines on `searched`, whose starts are told apart by their cells.
  template <class Q>
  Answer search_as(const Q& searched, const Question& question, Job& job, const Watch& watch) {
    const auto run_watched = [&](const Listeners<Q>& listeners) {
      return run_in_job(job, [&] { return search_walk(searched, question, job, listeners); });
    };
    const auto starts = this->rules.initials();
    const auto start_like = [&](const StateOf<Q>& start) {
      return starts[std::ranges::find(this->value.starts, searched.head(start)) -
                    this->value.starts.begin()];
    };
    return this->template search_by<Q>(run_watched, start_like, question, job, &watch);
  }

 private:
  virtual Answer search_watched(const Question& question, Job& job, const Watch& watch) = 0;
};

/// Keeps the states that the engines search.
template <class P>
class PlainWalkSpace final : public WalkSpace<P> {
 public:
  using WalkSpace<P>::WalkSpace;

 private:
  Answer search_watched(const Question& question, Job& job, const Watch& watch) override {
    return this->search_as(this->rules, question, job, watch);
  }
};

/// Keeps states that share their memory. Engines and pruners get a WideWalk's.
class StoredWalkSpace final : public WalkSpace<WalkProblem<StoredWalk>> {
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
  Answer search_watched(const Question& question, Job& job, const Watch& watch) override {
    return search_as(wide_, question, job, watch);
  }

  WalkProblem<WideWalk> wide_{value};
  WalkPruners wide_pruners_;
  std::optional<std::pair<StateId, WideWalk::State>> asked_;  // The last state that was.
};

}  // namespace

std::unique_ptr<Space> make_space(grid::Walk walk) {
  validate(walk);
  if (StoredWalk::suits(walk)) return std::make_unique<StoredWalkSpace>(std::move(walk));
  return with_problem_type(walk, [&]<class P>(std::type_identity<P>) -> std::unique_ptr<Space> {
    return std::make_unique<PlainWalkSpace<P>>(std::move(walk));
  });
}

}  // namespace statewalk::detail
