#include <algorithm>
#include <fstream>
#include <unistd.h>

#include <statewalk/core/detail/control_group.hpp>
#include <statewalk/core/detail/memory.hpp>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace statewalk::detail {
namespace {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::size_t resident_bytes(const std::string& process) {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped >> resident;
  return resident * page_size();
}

std::size_t default_memory_limit() {
  static const std::size_t limit = [] {
    const std::size_t machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
    return std::min<std::size_t>(machine, control_group_bytes().value_or(machine)) / 2;
  }();
  return limit;
}

void trim_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

bool fits_in_memory(std::size_t more, std::size_t limit) {
  if (more > limit) return false;
  if (resident_bytes() <= limit - more) return true;
  trim_memory();  // What an earlier search has freed must not count against this one.
  return resident_bytes() <= limit - more;
}

}  // namespace statewalk::detail
