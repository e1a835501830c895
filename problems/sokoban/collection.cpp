#include "collection.hpp"

#include <string>
#include <string_view>
#include <utility>

#include "slc.hpp"

namespace statewalk::sokoban {
namespace {

/// Walls and boxes on goals that a row without a wall sets apart from their level. Any others may
/// be what is left of a level with a spoilt row, and are refused for having no player.
bool is_decoration(const Drawing& drawing, bool touches_outside) {
  return drawing.empty() || (!drawing.has("@+$.") && (touches_outside || drawing.is_lone_run()));
}

}  // namespace

judge::NextCase Collection::find_case(judge::Reader& in) {
  Drawing& drawing = begun_;
  bool touches_outside = false;
  while (found_.empty()) {
    bool is_whole = true;
    if (drawing.empty() ? in.at_end() : in.at_section_end()) {
      if (drawing.empty()) return judge::NextCase::none;
      follows_outside_ = false;
    } else {
      const std::string line = in.raw_line("a level");
      if (std::exchange(is_first_line_, false) && is_slc(line)) {
        found_ = read_slc(in, line);
        continue;
      }
      is_whole = !Drawing::is_row(line);
      if (!is_whole && Drawing::is_whole_level(line) && drawing.has("@+")) {
        found_.push_back(std::exchange(drawing, {}));
      }
      if (!is_whole) drawing.add(in, line, in.position());
      const bool is_outside = is_whole && Drawing::is_outside(line);
      touches_outside = touches_outside || (is_whole ? is_outside : follows_outside_);
      follows_outside_ = is_outside;
    }
    if (!is_whole) continue;
    if (!is_decoration(drawing, touches_outside)) found_.push_back(std::move(drawing));
    drawing = {};
    touches_outside = false;
  }
  return judge::NextCase::found;
}

Drawing Collection::take() {
  Drawing next = std::move(found_.front());
  found_.pop_front();
  return next;
}

}  // namespace statewalk::sokoban
