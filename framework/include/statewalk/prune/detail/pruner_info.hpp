#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/prune/pruner.hpp>

namespace statewalk::detail {

/// A pruner's static members, as data.
struct PrunerInfo {
  std::string_view name;
  Questions sound_for = Questions::all;
  Asked asked = Asked::everywhere;
  std::string_view reason{};

  [[nodiscard]] constexpr bool is_sound_for(Ask ask) const {
    return (static_cast<unsigned>(sound_for) >> static_cast<unsigned>(ask) & 1U) != 0;
  }
};

template <class T>
constexpr PrunerInfo info_of() {
  PrunerInfo info{T::name, T::sound_for};
  if constexpr (requires { T::asked; }) info.asked = T::asked;
  if constexpr (requires { T::reason; }) info.reason = T::reason;
  return info;
}

/// Bit i is set if pruner i is switched on.
using PrunerMask = std::uint32_t;

/// The `named` pruners or, if none are named, all that are sound for `ask`. Throws UsageError for
/// a name that is unknown or not sound for it.
PrunerMask choose_pruners(std::span<const PrunerInfo> pruners,
                          const std::optional<std::vector<std::string>>& named, Ask ask);

}  // namespace statewalk::detail
