#pragma once

// Every call that only Linux has, but for reading control groups. A port replaces
// src/core/system_linux.cpp; the rest of the code keeps to POSIX.

#include <cstddef>
#include <pthread.h>
#include <string>

namespace statewalk::detail {

inline constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// Of this process, or of the one with that number.
std::size_t resident_bytes(const std::string& process = "self");
/// What the machine has, or less if the process's control group does.
std::size_t usable_bytes();
/// The cores of the process's affinity mask, or fewer if its control group rations them.
unsigned usable_cores();

/// Returns freed memory to the system, so that it no longer counts as resident.
void trim_memory();
/// The same for mapped pages whose contents are not needed again.
void release_pages(void* begin, std::size_t bytes);
/// A hint, for memory that is read and written all over.
void prefer_huge_pages(void* begin, std::size_t bytes);

/// Lets `thread` have only the time that no other wants.
void run_only_when_idle(pthread_t thread);

/// The variable that names the source file which `--debug` has built.
inline constexpr const char* debugged_source = "STATEWALK_DEBUGGED_SOURCE";
/// " at FILE:LINE", for the innermost call on this thread's stack that is in that file; else empty.
std::string at_debugged_line();

std::string path_of_executable();
/// The name by which this program was started.
std::string name_of_executable();
/// The folder whose entries are this process's open files, by number.
std::string folder_of_descriptors();

}  // namespace statewalk::detail
