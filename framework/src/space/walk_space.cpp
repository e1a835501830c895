#include <memory>
#include <utility>

#include <statewalk/space/detail/make_space.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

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
class WalkSpace final : private OwnedWalk<P>, public TypedSpace<P> {
 public:
  explicit WalkSpace(grid::Walk walk) : OwnedWalk<P>(std::move(walk)), TypedSpace<P>(this->rules) {}

  /// The special methods have no nodes to show, so they take part only if nobody watches.
  Answer search(const Question& question, Job& job, const Watch* watch) override {
    if (watch != nullptr) {
      const auto run_watched = [&](const Listeners<P>& listeners) {
        return run_in_job(job, [&] { return search_walk(this->rules, question, job, listeners); });
      };
      return this->search_by(run_watched, question, job, watch);
    }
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
};

}  // namespace

std::unique_ptr<Space> make_space(grid::Walk walk) {
  validate(walk);
  return with_problem_type(walk, [&]<class P>(std::type_identity<P>) -> std::unique_ptr<Space> {
    return std::make_unique<WalkSpace<P>>(std::move(walk));
  });
}

}  // namespace statewalk::detail
