#include "check/searcher.hpp"

#include <algorithm>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

Searcher Searcher::with_more_nodes() const {
  constexpr std::uint64_t times = 20;
  return {subject_, clock_, nodes_ > unlimited / times ? unlimited : nodes_ * times};
}

std::optional<Answer> Searcher::try_solve(const Request& request, const Variant& variant) const {
  try {
    return solve(request, variant);
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

Answer Searcher::solve(const Request& request, const Variant& variant) const {
  return in_own_job(options_for(variant), [&](Job& job) { return subject_.solve(request, job); });
}

Answer Searcher::solve(Space& space) const {
  return in_own_job(options_for({}),
                    [&](Job& job) { return space.search(subject_.question(), job, nullptr); });
}

Options Searcher::options_for(const Variant& variant) const {
  const Limits& outer = clock_.limits();
  Options options{.engine = variant.engine,
                  .pruners = variant.pruners,
                  .limits = {.nodes = variant.threads > 1 ? unlimited : nodes_,
                             .memory = outer.memory,
                             .threads = variant.threads,
                             .cancel = outer.cancel},
                  .record_path = true,
                  .weight = variant.weight};
  if (outer.time) options.limits.time = std::max(*outer.time - clock_.elapsed(), Seconds{});
  return options;
}

}  // namespace statewalk::detail
