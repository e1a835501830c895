#pragma once

// A puzzle with its types erased: what a driver needs to read its cases.

#include <memory>
#include <span>
#include <string_view>

#include <statewalk/judge/format.hpp>
#include <statewalk/space/detail/case.hpp>
#include <statewalk/space/detail/settings.hpp>

namespace statewalk::judge {
class Reader;
}

namespace statewalk::detail {

/// A puzzle with its settings and whatever else outlives a case. Must outlive its cases.
class Run {
 public:
  virtual ~Run() = default;

  /// Reads what a file holds ahead of its cases. No case of an earlier file may still be in use.
  virtual void begin_file(judge::Reader& in) = 0;
  /// Reads the case that `in.next_case()` has announced.
  [[nodiscard]] virtual std::unique_ptr<Case> read(judge::Reader& in) = 0;
};

struct Puzzle {
  std::string_view name;
  std::string_view summary;
  judge::Format format;
  std::span<const PrunerInfo> pruners;
  std::span<const Setting> settings;
  std::unique_ptr<Run> (*start)(const Settings&);
};

}  // namespace statewalk::detail
