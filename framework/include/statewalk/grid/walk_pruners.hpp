#pragma once

// Forwards to the part that defines the pruners for walks.

#include <statewalk/walk/pruners.hpp>
