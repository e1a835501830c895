#pragma once

// What all pictures in DOT have in common.

#include <iosfwd>
#include <string>
#include <string_view>

#include "export/colours.hpp"
#include "export/context.hpp"

namespace statewalk::driver::dot {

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

/// False where a walk may end anywhere, so that to mark the goals would say nothing.
bool has_other_than_goals(const Diagram& graph);

/// An amount as people write it: "3", "1.41", "∞".
std::string number(double value);

}  // namespace statewalk::driver::dot
