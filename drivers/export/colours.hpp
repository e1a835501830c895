#pragma once

#include <span>
#include <string>
#include <string_view>

namespace statewalk::driver::colour {

inline constexpr std::string_view text = "#1f2937";
inline constexpr std::string_view line = "#6b7280";
inline constexpr std::string_view grid = "#cbd0d8";
inline constexpr std::string_view floor = "#ffffff";
inline constexpr std::string_view wall = "#374151";
inline constexpr std::string_view head = "#fbbf24";
inline constexpr std::string_view visited = "#bfdbfe";
inline constexpr std::string_view changed = "#dc2626";
inline constexpr std::string_view vacated = "#fee2e2";
inline constexpr std::string_view solution = "#15803d";
inline constexpr std::string_view solution_tint = "#dcfce7";
inline constexpr std::string_view loop = "#a21caf";
inline constexpr std::string_view loop_tint = "#fae8ff";
inline constexpr std::string_view ghost = "#a3aab5";
inline constexpr std::string_view warning = "#b91c1c";

/// Colours for the numbers from 0 to `last`, blended between `stops`, which are 0xRRGGBB.
struct Scale {
  std::span<const unsigned> stops;
  long last;

  [[nodiscard]] std::string operator()(long value) const;
};

}  // namespace statewalk::driver::colour
