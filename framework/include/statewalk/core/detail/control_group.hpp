#pragma once

// The limits that Linux's control groups, of version 1 or 2, set for this process. A container,
// systemd and Slurm may each set one on any group from the process's own up to the root.

#include <cstdint>
#include <optional>
#include <string>

namespace statewalk::detail {

// Each gives the tightest limit. `root` goes before the paths /proc and /sys.

std::optional<std::uint64_t> control_group_bytes(const std::string& root = {});
/// Rounded up.
std::optional<std::uint64_t> control_group_cores(const std::string& root = {});

}  // namespace statewalk::detail
