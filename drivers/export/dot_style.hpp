#pragma once

// What the two kinds of DOT picture, of states and of boards, have in common.

#include <iosfwd>
#include <string>
#include <string_view>

#include "export/context.hpp"

namespace statewalk::driver::dot {

namespace colour {
inline constexpr std::string_view text = "#1f2937";
inline constexpr std::string_view line = "#6b7280";
inline constexpr std::string_view wall = "#374151";
inline constexpr std::string_view head = "#fbbf24";
inline constexpr std::string_view visited = "#bfdbfe";
inline constexpr std::string_view solution = "#15803d";
inline constexpr std::string_view solution_tint = "#dcfce7";
inline constexpr std::string_view loop = "#a21caf";
inline constexpr std::string_view loop_tint = "#fae8ff";
inline constexpr std::string_view ghost = "#a3aab5";
}  // namespace colour

/// A DOT string that GraphViz draws as `text`. If `flush_left`, its lines are not centred.
std::string quote(std::string_view text, bool flush_left = false);

/// The same as content of an HTML-like label.
std::string html(std::string_view text);

/// `html(text)` in a font with the given attributes. GraphViz rejects empty elements.
std::string font(std::string_view attributes, std::string_view text, bool bold = false);

/// `name="value"`, after a blank.
std::string attribute(std::string_view name, std::string_view value);

/// The attributes that set an edge of the solution or of a loop apart; none for other edges.
std::string edge_style(const Diagram::Edge& edge);

/// Opens the graph, with its title and legend. Being its label, they add no nodes to it.
void write_opening(std::ostream& out, const ExportContext& context);

void write_board(std::ostream& out, const ExportContext& context);

}  // namespace statewalk::driver::dot
