#pragma once

#include <cstddef>

#include <statewalk/core/limits.hpp>

namespace statewalk::detail {

/// Half of what the process may use: see `usable_bytes`.
std::size_t default_memory_limit();

inline std::size_t memory_limit(const Limits& limits) {
  return limits.memory ? *limits.memory : default_memory_limit();
}

/// Whether the process's resident memory and `more` bytes stay within `limit`.
bool fits_in_memory(std::size_t more, std::size_t limit);

}  // namespace statewalk::detail
