#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <execinfo.h>
#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <sched.h>
#include <span>
#include <sys/mman.h>
#include <unistd.h>

#include <statewalk/core/detail/control_group.hpp>
#include <statewalk/core/detail/system.hpp>

// Null unless a sanitizer's runtime is loaded.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void __sanitizer_symbolize_pc(
    void* address, const char* format, char* out, std::size_t size);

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

std::size_t usable_bytes() {
  const std::size_t machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
  return std::min<std::size_t>(machine, control_group_bytes().value_or(machine));
}

unsigned usable_cores() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  const auto cores = static_cast<std::uint64_t>(CPU_COUNT(&allowed));
  return static_cast<unsigned>(std::min(cores, control_group_cores().value_or(cores)));
}

void trim_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void release_pages(void* begin, std::size_t bytes) { madvise(begin, bytes, MADV_DONTNEED); }

void prefer_huge_pages(void* begin, std::size_t bytes) { madvise(begin, bytes, MADV_HUGEPAGE); }

void run_only_when_idle(pthread_t thread) {
  const sched_param none{};
  pthread_setschedparam(thread, SCHED_IDLE, &none);
}

std::string at_debugged_line() {
  const char* const source = std::getenv(debugged_source);
  if (source == nullptr || __sanitizer_symbolize_pc == nullptr) return "";
  const std::string name = std::filesystem::path(source).filename();
  std::array<void*, 32> calls{};
  for (void* const call : std::span(calls.data(), backtrace(calls.data(), calls.size()))) {
    std::array<char, 4096> text{};
    __sanitizer_symbolize_pc(call, "%s:%l", text.data(), text.size());
    const std::string place = std::filesystem::path(text.data()).filename();
    if (place.starts_with(name + ':')) return " at " + (source + place.substr(name.size()));
  }
  return "";
}

std::string path_of_executable() { return std::filesystem::canonical("/proc/self/exe"); }

std::string name_of_executable() { return program_invocation_name; }

std::string folder_of_descriptors() { return "/proc/self/fd"; }

}  // namespace statewalk::detail
