#include "check/searcher.hpp"

#include <algorithm>

#include <statewalk/core/usage_error.hpp>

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
  Budget budget(options.limits);
  Workspace workspace;
  Job job{options, budget, workspace};
  return subject_.solve(request, job);
}

}  // namespace statewalk::detail
