#pragma once

// Forwards to Solver, which takes walks too and so is defined above them.

#include <statewalk/plugin/detail/solver.hpp>
