#include "export/dot_markup.hpp"

#include <cmath>
#include <sstream>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::driver::dot {
namespace {

/// GraphViz 2.43 cannot read a token longer than 16 KiB. So long text gets a line break after this
/// many bytes, which splits the token and does not show in the picture.
constexpr std::size_t longest_run = 2000;

}  // namespace

// Boost's escape_dot_string leaves backslashes and entities for GraphViz to interpret.
std::string quote(std::string_view text, bool flush_left) {
  std::string result = "\"";
  std::size_t run = 0;
  for (const char byte : detail::printable(text)) {
    if (++run % longest_run == 0) result += "\\\n";
    if (byte == '\n') {
      result += flush_left ? "\\l" : "\\n";
    } else if (byte == '&') {
      result += "&amp;";
    } else {
      if (byte == '"' || byte == '\\') result += '\\';
      result += byte;
    }
  }
  if (flush_left && !text.ends_with('\n')) result += "\\l";
  return result + '"';
}

std::string html(std::string_view text) {
  std::string result;
  std::size_t run = 0;
  for (const char byte : detail::printable(text)) {
    if (++run >= longest_run && !detail::continues_character(byte)) {
      result += '\n';
      run = 0;
    }
    switch (byte) {
      case '&':
        result += "&amp;";
        break;
      case '<':
        result += "&lt;";
        break;
      case '>':
        result += "&gt;";
        break;
      case ']':  // GraphViz 2.43 takes one at the end of a label for part of its own markup.
        result += "&#93;";
        break;
      case '\\':
        result += "\\\\";
        break;
      case '\t':
        result += ' ';
        break;
      case '\n':
        result += "<br align=\"left\"/>\n";
        break;
      default:
        result += byte;
    }
  }
  return result;
}

std::string font(std::string_view attributes, std::string_view text, bool bold) {
  if (text.empty()) return "";
  return "<font" + std::string(attributes) + (bold ? "><b>" : ">") + html(text) +
         (bold ? "</b></font>" : "</font>");
}

std::string attribute(std::string_view name, std::string_view value) {
  return std::string(" ").append(name).append("=\"").append(value) += '"';
}

std::string number(double value) {
  // Whole costs end near 2^61, and a heuristic says with that amount that there is no way.
  if (value >= 0x1p60) return "∞";
  if (value == std::floor(value) && value > -0x1p60) return std::to_string(std::llround(value));
  std::ostringstream text;
  text.precision(4);
  text << value;
  return text.str();
}

std::string position(double x, double y) {
  return std::to_string(std::lround(x)) + ',' + std::to_string(-std::lround(y));
}

}  // namespace statewalk::driver::dot
