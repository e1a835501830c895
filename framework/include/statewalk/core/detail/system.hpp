#pragma once

// Every call that only Linux has. A port replaces src/core/control_group.cpp and
// src/core/system_linux.cpp; the rest of the code keeps to POSIX.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace statewalk::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Of this process, or of the one with that number.
std::size_t resident_bytes(const std::string& process = "self");
/// The most that this process has had so far.
std::size_t peak_resident_bytes();
/// The lower of `ulimit -v` and `ulimit -d`, if either is set.
std::optional<std::size_t> address_space_limit();
/// What the machine has, or less if the process's control group or `ulimit` allows less.
std::size_t usable_bytes();
/// The cores of the process's affinity mask, or fewer if its control group rations them.
unsigned usable_cores();

/// Returns freed memory to the system, so that it no longer counts as resident.
void trim_memory();
/// The same for mapped pages whose contents are not needed again.
void release_pages(void* begin, std::size_t bytes);
/// A hint, for memory that is read and written all over.
void prefer_huge_pages(void* begin, std::size_t bytes);
/// The same for all of a block from malloc.
void prefer_huge_pages_for_block(void* block);

/// A new thread gets as much stack as `ulimit -s` gives the first, but if that is unlimited it gets
/// only 2 MB. In that case, this gives the threads that start from now on up to 1 GB.
void size_thread_stacks();

/// The system's number for the calling thread.
int this_thread_id();
/// Lets that thread have about a tenth of the time of one that it shares a core with. With less, it
/// would hold up the end of the process on a busy machine, since a thread has to run in order to
/// end.
void lower_priority(int thread_id);

struct ThreadUsage {
  int id;
  bool is_asleep;  ///< If not, it is running, or is waiting for a core or for the kernel.
  std::chrono::duration<double> user_time;
  std::chrono::duration<double> system_time;
};
/// The process's other threads, but for those of a lower priority than the caller's.
std::vector<ThreadUsage> other_threads();

/// The variable that names the source file which `--debug` has built.
inline constexpr const char* debugged_source = "STATEWALK_DEBUGGED_SOURCE";
/// " at FILE:LINE", for the innermost call on this thread's stack that is in that file; else empty.
std::string at_debugged_line();

std::string path_of_executable();
/// The name by which this program was started.
std::string name_of_executable();
/// The folder whose entries are this process's open files, by number.
std::string folder_of_descriptors();

// Each gives the tightest limit. `root` goes before the paths /proc and /sys.

std::optional<std::uint64_t> control_group_bytes(const std::string& root = {});
/// Rounded up.
std::optional<std::uint64_t> control_group_cores(const std::string& root = {});

}  // namespace statewalk::detail
