#pragma once

#include <string>

#include <statewalk/plugin/detail/space.hpp>

namespace statewalk::detail {

/// The board of `space` as text, with the answer's route drawn on it. The problem must have a
/// board and positions, and the answer a route.
std::string draw_trail(Space& space, const Answer& answer, bool colour);

}  // namespace statewalk::detail
