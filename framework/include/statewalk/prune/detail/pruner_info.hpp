#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/prune/pruner.hpp>

namespace statewalk::detail {

/// Marks the `require_sound` of one of the library's own pruners.
struct VetMoves {};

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

/// The name under which engines count a node dropped because its state was met before.
inline constexpr std::string_view repeat_cut = "repeat";
/// The same for a node whose cost, with the heuristic's estimate, passes the bound.
inline constexpr std::string_view bound_cut = "bound";
/// Another state is as good in every marked field.
inline constexpr std::string_view dominated_cut = "dominated";
/// A beam had no room for the state.
inline constexpr std::string_view width_cut = "width";

/// Why `name`, one of `pruners` or an engine's own check, cuts a node; empty if it does not say.
std::string_view reason_for_cut(std::span<const PrunerInfo> pruners, std::string_view name);

/// Bit i is set if pruner i is switched on.
using PrunerMask = std::uint32_t;

/// The `named` pruners or, if none are named, all that are sound for `ask`. Throws UsageError for
/// a name that is unknown or not sound for it.
PrunerMask choose_pruners(std::span<const PrunerInfo> pruners,
                          const std::optional<std::vector<std::string>>& named, Ask ask);

}  // namespace statewalk::detail
