#pragma once

#include <cstdint>
#include <vector>

#include <statewalk/search/count_states.hpp>
#include <statewalk/search/detail/store/expander.hpp>

namespace statewalk::detail {

/// Stands in for the functions of these names where several processes share a search. Each process
/// must make the same calls. It is abstract so that a plugin links none of its code.
class Cluster {
 public:
  virtual ~Cluster() = default;

  /// Only rank 0 gets the answer; for the others it is unknown.
  virtual Found breadth_first(const StoredSearch& search) = 0;
  /// `on_layer` is given this process's share of each depth, which may be empty.
  virtual std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job,
                                                  const OnLayer& on_layer) = 0;
};

}  // namespace statewalk::detail
