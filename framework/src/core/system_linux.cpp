#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <execinfo.h>
#include <filesystem>
#include <fstream>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <span>
#include <sstream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <statewalk/core/detail/system.hpp>

// Null unless a sanitizer's runtime is loaded.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("default")]] void __sanitizer_symbolize_pc(
    void* address, const char* format, char* out, std::size_t size);

namespace statewalk::detail {
namespace {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

rlim_t soft_limit(int resource) {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

/// A line of /proc/PID/task/TID/stat, whose fields proc(5) numbers from 1.
class ThreadStat {
 public:
  explicit ThreadStat(const std::filesystem::path& file) {
    std::string line;
    std::getline(std::ifstream(file), line, '\0');
    // The second field is a name in brackets, and may hold any character.
    std::istringstream rest(line.substr(line.rfind(')') + 1));
    rest >> state_;
    for (long long& number : numbers_) rest >> number;
  }

  [[nodiscard]] bool is_asleep() const { return state_ != 'R' && state_ != 'D'; }
  [[nodiscard]] std::chrono::duration<double> user_time() const { return seconds(field(14)); }
  [[nodiscard]] std::chrono::duration<double> system_time() const { return seconds(field(15)); }
  [[nodiscard]] long long niceness() const { return field(19); }

 private:
  static std::chrono::duration<double> seconds(long long ticks) {
    return std::chrono::duration<double>(ticks) / sysconf(_SC_CLK_TCK);
  }
  [[nodiscard]] long long field(std::size_t number) const { return numbers_.at(number - 4); }

  char state_ = 'X';  // Dead, if the thread has ended since it was listed.
  std::array<long long, 16> numbers_{};
};

}  // namespace

std::size_t resident_bytes(const std::string& process) {
  std::size_t mapped = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped >> resident;
  return resident * page_size();
}

// getrusage would count the peak of the program that started this one.
std::size_t peak_resident_bytes() {
  std::ifstream status("/proc/self/status");
  std::size_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return std::max(kibibytes << 10U, resident_bytes());
}

std::optional<std::size_t> address_space_limit() {
  const rlim_t limit = std::min(soft_limit(RLIMIT_AS), soft_limit(RLIMIT_DATA));
  return limit == RLIM_INFINITY ? std::nullopt : std::optional<std::size_t>(limit);
}

std::size_t usable_bytes() {
  const std::size_t machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
  return std::min({machine, static_cast<std::size_t>(control_group_bytes().value_or(machine)),
                   address_space_limit().value_or(machine)});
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

// Advice on a part would split its mapping, which realloc could then only copy.
void prefer_huge_pages_for_block(void* block) {
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(block) % page_size();
  prefer_huge_pages(static_cast<char*>(block) - offset, offset + malloc_usable_size(block));
}

void size_thread_stacks() {
  pthread_attr_t defaults;
  if (soft_limit(RLIMIT_STACK) != RLIM_INFINITY || pthread_getattr_default_np(&defaults) != 0)
    return;
  // A stack takes memory only as it is used, but counts in full against `ulimit -v`.
  static const std::size_t wanted = std::min(usable_bytes() / 16, std::size_t{1} << 30U);
  std::size_t size = 0;
  pthread_attr_getstacksize(&defaults, &size);
  pthread_attr_setstacksize(&defaults, std::max(size, wanted / huge_page * huge_page));
  pthread_setattr_default_np(&defaults);
  pthread_attr_destroy(&defaults);
}

int this_thread_id() { return gettid(); }

// On Linux each thread has a niceness of its own.
void lower_priority(int thread_id) {
  setpriority(PRIO_PROCESS, thread_id, getpriority(PRIO_PROCESS, thread_id) + 10);
}

std::vector<ThreadUsage> other_threads() {
  std::vector<ThreadUsage> threads;
  const int own_niceness = getpriority(PRIO_PROCESS, this_thread_id());
  std::error_code error;
  for (std::filesystem::directory_iterator task("/proc/self/task", error), end; task != end;
       task.increment(error)) {
    const int id = std::stoi(task->path().filename());
    const ThreadStat stat(task->path() / "stat");
    if (id == this_thread_id() || stat.niceness() > own_niceness) continue;
    threads.push_back({id, stat.is_asleep(), stat.user_time(), stat.system_time()});
  }
  return threads;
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
