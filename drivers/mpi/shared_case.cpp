#include "mpi/shared_case.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::driver {

/// Returns `search(job)`, for a job that the ranks share.
template <class Search>
auto SharedCase::shared(detail::Job job, const Search& search) const {
  detail::NetworkCluster cluster(network_);
  job.cluster = &cluster;
  decltype(search(job)) result;
  job.budget.completes([&] { result = search(job); });
  // A limit that is met outside a round reaches no other rank, and they would wait for this one.
  if (cluster.loads().empty()) throw std::runtime_error("met a limit while others were searching");
  loads_ = cluster.loads();
  return result;
}

detail::Answer SharedCase::solve(const detail::Request& request, detail::Job& job) const {
  return shared(job, [&](detail::Job& in_cluster) { return own_->solve(request, in_cluster); });
}

std::vector<std::string> SharedCase::count_states(const Question& question, detail::Job& job,
                                                  bool draws) const {
  std::vector<std::string> own = shared(job, [&](detail::Job& in_cluster) {
    return own_->count_states(question, in_cluster, draws);
  });
  if (!draws) return {};
  std::vector<std::string> pictures;
  own.resize(detail::farthest_kept);
  for (const std::string& picture : own)
    std::ranges::move(network_.collect(picture), std::back_inserter(pictures));
  pictures.resize(std::min(pictures.size(), detail::farthest_kept));
  return pictures;
}

std::unique_ptr<detail::Space> SharedCase::space() const { return own_->space(); }

}  // namespace statewalk::driver
