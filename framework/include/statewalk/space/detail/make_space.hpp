#pragma once

#include <functional>
#include <memory>

#include <statewalk/search/detail/dispatch.hpp>
#include <statewalk/space/detail/typed_space.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

template <Problem P>
class ProblemSpace final : public TypedSpace<P> {
 public:
  explicit ProblemSpace(const P& rules) : TypedSpace<P>(rules) {}

  Answer search(const Question& question, Job& job, const Watch* watch) override {
    return this->template search_by<P>(
        [&](const Listeners<P>& listeners) {
          return detail::run(this->problem(), question, job, listeners);
        },
        std::identity{}, question, job, watch);
  }
};

/// `problem` must outlive its space.
template <Problem P>
std::unique_ptr<ProblemSpace<P>> make_space(const P& problem) {
  return std::make_unique<ProblemSpace<P>>(problem);
}

/// A walk's space keeps its own copy.
std::unique_ptr<Space> make_space(grid::Walk walk);

}  // namespace statewalk::detail
