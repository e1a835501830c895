#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>

#include <statewalk/check/detail/sample.hpp>
#include <statewalk/space/detail/settings.hpp>

namespace statewalk::detail {

/// Where a Draft's choices come from, and where they and its text go.
struct ChoiceSequence {
  const Settings& settings;
  std::optional<int> size;
  std::span<const std::uint32_t> replayed;  ///< The first picks.
  /// Makes the picks after `replayed`; if null, they are all 0. The C++ standard specifies this
  /// engine's output, so a seed gives the same cases on every platform.
  std::mt19937_64* random = nullptr;
  int scale = 100;  ///< The percentage of an extent's range that random picks may use.
  Sample sample{};
};

}  // namespace statewalk::detail
