#pragma once

// Forwards to the part that defines grid::Walk.

#include <statewalk/walk/walk.hpp>
