#include <statewalk/core/detail/memory.hpp>
#include <statewalk/core/detail/system.hpp>

namespace statewalk::detail {

std::size_t default_memory_limit() {
  static const std::size_t limit = usable_bytes() / 2;
  return limit;
}

bool fits_in_memory(std::size_t more, std::size_t limit) {
  if (more > limit) return false;
  if (resident_bytes() <= limit - more) return true;
  trim_memory();  // What an earlier search has freed must not count against this one.
  return resident_bytes() <= limit - more;
}

}  // namespace statewalk::detail
