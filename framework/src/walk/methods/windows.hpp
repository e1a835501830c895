#pragma once

#include "walk/methods/maze.hpp"

namespace statewalk::detail::methods {

/// Lengthens `walk` towards `goal` in a block too wide to sweep whole, by sweeping one square
/// window of it at a time. Outside the window only the walk's own steps remain, as corridors, so
/// the sweep may also visit those in another order. Like growing, it can only find walks.
void rework_windows(const Maze& block, Steps& walk, Depth goal, std::size_t effort, Budget& budget);

}  // namespace statewalk::detail::methods
