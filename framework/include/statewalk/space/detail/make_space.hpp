#pragma once

#include <functional>
#include <memory>

#include <statewalk/search/detail/dispatch.hpp>
#include <statewalk/space/detail/typed_space.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

/// `Run` is called as `run` is, less the problem.
template <Problem P, class Run>
class ProblemSpace final : public TypedSpace<P> {
 public:
  ProblemSpace(const P& rules, Run run) : TypedSpace<P>(rules), run_(std::move(run)) {}

  Answer search(const Question& question, Job& job, const Watch* watch) override {
    return this->template search_by<P>(
        [&](const Listeners<P>& listeners) { return run_(question, job, listeners); },
        std::identity{}, question, job, watch);
  }

 private:
  Run run_;
};

/// `problem` must outlive its space.
template <Problem P, class Run>
auto make_space(const P& problem, Run run) {
  return std::make_unique<ProblemSpace<P, Run>>(problem, std::move(run));
}

template <Problem P>
auto make_space(const P& problem) {
  return detail::make_space(
      problem, [&problem](const Question& question, Job& job, const Listeners<P>& listeners) {
        return run_engine(problem, question, job, listeners);
      });
}

/// A walk's space keeps its own copy.
std::unique_ptr<Space> make_space(grid::Walk walk);

}  // namespace statewalk::detail
