#pragma once

// What the plain JSON and the page's data have in common.

#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include <boost/json/value.hpp>

#include "export/context.hpp"
#include "json.hpp"

namespace statewalk::driver {

/// Writes one JSON object whose arrays are too long to hold, an element a line.
class ObjectStream {
 public:
  /// Begins with the members of `head`, which has some. `in_html` spells '<' as an escape.
  ObjectStream(std::ostream& out, const boost::json::object& head, bool in_html)
      : out_(out), in_html_(in_html) {
    std::string text = json_text(head);
    text.pop_back();
    put(text);
  }

  void array(std::string_view name, const auto& items, auto&& to_json) {
    out_ << ",\n\"" << name << "\":[";
    const char* separator = "\n";
    for (const auto& item : items) {
      out_ << std::exchange(separator, ",\n");
      put(json_text(to_json(item)));
    }
    out_ << ']';
  }

  void close() { out_ << "}\n"; }

 private:
  void put(std::string_view text) {
    for (std::size_t at = 0; in_html_ && (at = text.find('<')) != std::string_view::npos;) {
      out_ << text.substr(0, at) << "\\u003c";
      text.remove_prefix(at + 1);
    }
    out_ << text;
  }

  std::ostream& out_;
  bool in_html_;
};

/// The members that describe the graph as a whole.
boost::json::object head_of(const ExportContext& context);

}  // namespace statewalk::driver
