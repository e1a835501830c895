#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <unistd.h>

#include <doctest/doctest.h>

#include <statewalk/core/detail/system.hpp>

namespace {
using namespace statewalk::detail;
namespace fs = std::filesystem;

/// A made-up /proc and /sys.
struct FakeSystem {
  FakeSystem(const std::string& memberships, const std::map<std::string, std::string>& files) {
    write("proc/self/cgroup", memberships);
    for (const auto& [path, text] : files) write("sys/fs/cgroup/" + path, text);
  }
  FakeSystem(const FakeSystem&) = delete;
  FakeSystem& operator=(const FakeSystem&) = delete;
  ~FakeSystem() { fs::remove_all(root); }

  void write(const std::string& path, const std::string& text) const {
    fs::create_directories((root / path).parent_path());
    std::ofstream(root / path) << text << '\n';
  }

  fs::path root = fs::temp_directory_path() / ("statewalk-groups-" + std::to_string(getpid()));
};

}  // namespace

TEST_CASE("under version 2 the tightest limit above the process holds") {
  const FakeSystem system("0::/user.slice/job/step",
                          {{"user.slice/memory.max", "9000"},
                           {"user.slice/job/memory.max", "5000"},
                           {"user.slice/job/step/memory.max", "max"},
                           {"other/memory.max", "1"},
                           {"user.slice/job/cpu.max", "250000 100000"},
                           {"user.slice/job/step/cpu.max", "max 100000"}});
  CHECK(control_group_bytes(system.root) == 5000);
  CHECK(control_group_cores(system.root) == 3);
}

TEST_CASE("under version 1 a container finds its limits at the root") {
  const FakeSystem system("5:cpuset:/x\n4:cpu,cpuacct:/docker/a\n3:memory:/docker/a\n0::/",
                          {{"memory/memory.limit_in_bytes", "7000"},
                           {"cpu/cpu.cfs_quota_us", "200000"},
                           {"cpu/cpu.cfs_period_us", "100000"}});
  CHECK(control_group_bytes(system.root) == 7000);
  CHECK(control_group_cores(system.root) == 2);
}

TEST_CASE("a group without limits sets none") {
  const FakeSystem system("4:cpu:/",
                          {{"cpu/cpu.cfs_quota_us", "-1"}, {"cpu/cpu.cfs_period_us", "100000"}});
  CHECK(!control_group_bytes(system.root));
  CHECK(!control_group_cores(system.root));
}
