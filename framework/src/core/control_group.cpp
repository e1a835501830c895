#include <algorithm>
#include <fstream>
#include <vector>

#include <statewalk/core/detail/system.hpp>

namespace statewalk::detail {
namespace {

using Limit = std::optional<std::uint64_t>;

struct Group {
  std::string folder;  ///< With a slash at its end.
  bool is_version_2;
};

/// The process's groups under `controller`, and all those above them. In a container the lower ones
/// may not exist, as its own group is then mounted as the root.
std::vector<Group> groups_of(const std::string& root, const std::string& controller) {
  std::vector<Group> groups;
  std::ifstream memberships(root + "/proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                          std::getline(memberships, controllers, ':') &&
                                          std::getline(memberships, path);) {
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 &&
        (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
      continue;
    const std::string mount = root + "/sys/fs/cgroup" + (is_version_2 ? "" : '/' + controller);
    if (!path.ends_with('/')) path += '/';
    for (std::size_t end = 0; (end = path.find('/', end)) != std::string::npos;) {
      groups.push_back({mount + path.substr(0, ++end), is_version_2});
    }
  }
  return groups;
}

/// Zero if the file is missing or holds no positive number, as with "max" and "-1".
std::uint64_t number_in(const std::string& file) {
  std::int64_t number = 0;
  std::ifstream(file) >> number;
  return std::max<std::int64_t>(number, 0);
}

void tighten(Limit& limit, std::uint64_t to) {
  if (to != 0) limit = std::min(limit.value_or(to), to);
}

}  // namespace

Limit control_group_bytes(const std::string& root) {
  Limit bytes;
  for (const auto& [folder, is_version_2] : groups_of(root, "memory")) {
    tighten(bytes, number_in(folder + (is_version_2 ? "memory.max" : "memory.limit_in_bytes")));
    if (is_version_2) tighten(bytes, number_in(folder + "memory.high"));
  }
  return bytes;
}

Limit control_group_cores(const std::string& root) {
  Limit cores;
  for (const auto& [folder, is_version_2] : groups_of(root, "cpu")) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (is_version_2) {
      std::ifstream(folder + "cpu.max") >> quota >> period;
    } else if (quota = number_in(folder + "cpu.cfs_quota_us"); quota != 0) {
      period = number_in(folder + "cpu.cfs_period_us");
    }
    if (period != 0) tighten(cores, (quota + period - 1) / period);
  }
  return cores;
}

}  // namespace statewalk::detail
