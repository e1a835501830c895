#pragma once

#include <span>
#include <string>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// What `--show` draws for an answer whose route was recorded: whole lines, or nothing. With
/// `colour`, they hold ANSI escapes. Takes time linear in the route and in what is drawn. If it
/// meets a limit of `budget`, it throws LimitReached.
std::string show(Space& space, const Answer& answer, bool colour, Budget& budget);

/// The same without limits.
std::string show(Space& space, const Answer& answer, bool colour);

/// Blocks of text side by side, in as many bands as a page's width asks for.
std::string side_by_side(std::span<const std::string> blocks);

/// Whether a straight line joins two cells of the board, with a wall on it between them.
bool crosses_wall(const Space& space, grid::Cell from, grid::Cell to);

/// The board of `space` as text, with the answer's route drawn on it. The problem must have a
/// board and positions, and the answer a route.
std::string draw_route(Space& space, const Answer& answer, bool colour, Budget& budget);

}  // namespace statewalk::detail
