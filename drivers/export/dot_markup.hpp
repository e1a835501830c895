#pragma once

// How DOT spells text, numbers and attributes.

#include <string>
#include <string_view>

namespace statewalk::driver::dot {

/// A DOT string that GraphViz draws as `text`. If `flush_left`, its lines are not centred.
std::string quote(std::string_view text, bool flush_left = false);

/// The same as content of an HTML-like label.
std::string html(std::string_view text);

/// `html(text)` in a font with the given attributes. GraphViz rejects empty elements.
std::string font(std::string_view attributes, std::string_view text, bool bold = false);

/// `name="value"`, after a blank.
std::string attribute(std::string_view name, std::string_view value);

/// An amount as people write it: "3", "1.41", "∞".
std::string number(double value);

/// The value of a `pos`. `y` grows downward.
std::string position(double x, double y);

}  // namespace statewalk::driver::dot
