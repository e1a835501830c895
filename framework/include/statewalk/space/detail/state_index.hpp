#pragma once

#include <cstddef>
#include <memory>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// The hash table of a Space, compiled once instead of in every plugin.
class StateIndex {
 public:
  explicit StateIndex(const Space& space);
  StateIndex(const StateIndex&) = delete;
  StateIndex& operator=(const StateIndex&) = delete;
  ~StateIndex();

  /// The number of the first state that equals the space's newest, whose hash is `hash`.
  StateId first_like_newest(std::size_t hash);

 private:
  struct Table;

  const Space& space_;
  std::unique_ptr<Table> table_;
};

}  // namespace statewalk::detail
