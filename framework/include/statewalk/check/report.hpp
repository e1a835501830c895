#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>

#include <statewalk/core/limits.hpp>
#include <statewalk/plugin/settings.hpp>

namespace statewalk {

/// Which cases a check takes, and how hard it looks at each.
struct CheckOptions {
  std::uint64_t cases = 200;  ///< How many to generate.
  std::uint64_t seed = 1;
  std::optional<int> size{};  ///< Replaces the upper limit of a generator's extents.
  Settings::Values settings{};
  bool strict = false;  ///< Whether given text is held to the judge's limits.
  /// How many states of a case to examine, besides those of its solutions.
  std::size_t max_states = 3000;
  /// `time` is for one case. `nodes` is for one search; a search for the case's own question gets
  /// 20 times as many. With fewer than two `threads`, thread safety is not tested.
  Limits limits{.time = Seconds{10}, .nodes = 2000, .threads = 3};
};

/// What a check found. In a doctest, `CHECK(report)` prints the report if it is not a pass.
struct CheckReport {
  enum class Verdict : std::uint8_t {
    passed,
    fault,
    inconclusive,  ///< No fault, but no case was explored to its end or as far as a goal.
  };

  Verdict verdict = Verdict::inconclusive;
  std::string culprit{};  ///< Of a fault: "pruner 'parity'", "heuristic", "undo", ...
  std::string input{};    ///< Of a fault: the shrunken case, as a judge file.
  std::string text{};     ///< For people: the fault in full, or what was and was not covered.

  explicit operator bool() const { return verdict == Verdict::passed; }
  friend std::ostream& operator<<(std::ostream& out, const CheckReport& report);
};

}  // namespace statewalk
