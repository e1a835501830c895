#pragma once

// The colours of the marks, each as "#rrggbb", and a little arithmetic on colours.

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace statewalk::driver::colour {

inline constexpr std::string_view text = "#1f2937";
inline constexpr std::string_view line = "#6b7280";
inline constexpr std::string_view grid = "#cbd0d8";
inline constexpr std::string_view floor = "#ffffff";
inline constexpr std::string_view wall = "#374151";
/// Dark, where every default piece is light.
inline constexpr std::string_view head = "#1d4ed8";
inline constexpr std::string_view visited = "#bfdbfe";
inline constexpr std::string_view solution = "#15803d";
inline constexpr std::string_view solution_tint = "#dcfce7";
inline constexpr std::string_view loop = "#a21caf";
inline constexpr std::string_view loop_tint = "#fae8ff";
inline constexpr std::string_view ghost = "#a3aab5";
inline constexpr std::string_view warning = "#b91c1c";
inline constexpr std::string_view start = "#0284c7";
inline constexpr std::string_view goal = "#dc2626";

/// "#rrggbb" for that, "#rgb" or one of the `names`; empty for any other text.
std::optional<std::string> parse(std::string_view spelling);
/// "red, orange, ...".
std::string names();

/// Red, green and blue, from 0 to 255.
std::array<int, 3> channels(std::string_view hex);
/// Between the points that two colours are in the cube of their channels; at most 442.
double distance(std::string_view a, std::string_view b);
/// The colour of text that can be read on `fill`.
std::string_view ink_on(std::string_view fill);

}  // namespace statewalk::driver::colour
