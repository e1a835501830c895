#pragma once

// A puzzle with its types erased: what a driver needs to read its cases.

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <statewalk/core/detail/member_use.hpp>
#include <statewalk/judge/format.hpp>
#include <statewalk/plugin/settings.hpp>
#include <statewalk/space/detail/case.hpp>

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
  /// Moves to the next case; false after the last.
  [[nodiscard]] virtual bool next_case(judge::Reader& in) = 0;
  /// Whether the puzzle does that itself, and not by its framing.
  [[nodiscard]] virtual bool finds_cases() const = 0;
  /// Reads the case that `next_case` has announced.
  [[nodiscard]] virtual std::unique_ptr<Case> read(judge::Reader& in) = 0;
};

struct Puzzle {
  std::string_view name;
  std::string_view summary;
  judge::Format format;
  std::span<const PrunerInfo> pruners;
  std::span<const Setting> settings;
  std::vector<MemberUse> members;  ///< The optional ones.
  std::unique_ptr<Run> (*start)(const Settings&);
  bool has_rules = false;  ///< Otherwise it has only `answer`, and nothing to draw.

  /// Whether that optional member has been found.
  [[nodiscard]] bool uses(std::string_view member) const;
};

/// Lines for people: the optional members that are used, and a note on each that seems meant to be.
std::vector<std::string> describe_members(const Puzzle& puzzle);

}  // namespace statewalk::detail
