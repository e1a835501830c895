#pragma once

// The words that users type and read for the framework's enumerations.

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include <statewalk/core/result.hpp>
#include <statewalk/core/two_player.hpp>

namespace statewalk::detail {

constexpr std::string_view name_of(Ask ask) {
  constexpr std::array names{"exactly", "at-most", "any", "shortest", "longest", "follow"};
  return names.at(static_cast<std::size_t>(ask));
}

constexpr std::string_view name_of(Status status) {
  constexpr std::array names{"solved", "unsolvable", "unknown"};
  return names.at(static_cast<std::size_t>(status));
}

constexpr std::string_view name_of(Stop stop) {
  constexpr std::array names{"time limit", "node limit", "memory limit", "interrupt", "beam width"};
  return names.at(static_cast<std::size_t>(stop));
}

constexpr std::string_view name_of(two_player::Verdict verdict) {
  constexpr std::array names{"open", "won", "lost", "drawn"};
  return names.at(static_cast<std::size_t>(verdict));
}

/// As `--ask` spells it: "exactly=5", "shortest".
std::string name_of(const Question& question);

/// "won in 3", "lost in 0", "drawn".
std::string name_of(const two_player::Value& value);

/// "a, b, c", or "none".
std::string join(std::span<const std::string_view> names);

/// Throws a UsageError saying that there is no such `kind` as `typed`, and which there are.
[[noreturn]] void fail_unknown(std::string_view kind, std::string_view typed,
                               std::span<const std::string_view> valid);

/// The whole number that the user typed for `what`. Throws UsageError unless it is one, in range.
std::int64_t parse_integer(std::string_view what, std::string_view typed, std::int64_t least,
                           std::int64_t most);

}  // namespace statewalk::detail
