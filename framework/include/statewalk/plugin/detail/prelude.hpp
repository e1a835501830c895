// What the command precompiles for a source file. As the compiler's main file, it may not have
// `#pragma once`, which plugin.hpp has.

#include <statewalk/plugin.hpp>
