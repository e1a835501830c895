#pragma once

#include <string>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// Whether a straight line joins two cells of the board, with a wall on it between them.
bool crosses_wall(const Space& space, grid::Cell from, grid::Cell to);

/// The board of `space` as text, with the answer's route drawn on it. The problem must have a
/// board and positions, and the answer a route.
std::string draw_trail(Space& space, const Answer& answer, bool colour, Budget& budget);

}  // namespace statewalk::detail
