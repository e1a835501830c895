#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <statewalk/search/detail/cluster.hpp>
#include <statewalk/search/detail/network.hpp>

namespace statewalk::detail {

/// One rank's part in a search.
struct RankLoad {
  std::uint64_t states = 0;
  std::size_t store_bytes = 0;
  std::size_t peak_bytes = 0;    ///< Of the process.
  std::uint64_t bytes_sent = 0;  ///< To other ranks.
  Seconds exchanging{};          ///< Which includes waiting for the others.
};

/// The searches of a Cluster, on any Network. Its code is not in the library, but in the target
/// statewalk_cluster. A search throws UsageError if its states cannot be sent.
class NetworkCluster final : public Cluster {
 public:
  explicit NetworkCluster(Network& network) : network_(network) {}

  Found breadth_first(const StoredSearch& search) override;
  std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job,
                                          const OnLayer& on_layer) override;

  /// By rank. Empty until a search has come to its end, with an answer or at a limit.
  [[nodiscard]] const std::vector<RankLoad>& loads() const { return loads_; }

 private:
  Network& network_;
  std::vector<RankLoad> loads_;
};

}  // namespace statewalk::detail
