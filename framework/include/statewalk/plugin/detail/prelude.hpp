// What the command precompiles for a source file: the framework, and the standard headers that
// puzzles commonly add to it. As the compiler's main file, it may not have `#pragma once`.

#include <algorithm>
#include <bitset>
#include <deque>
#include <map>
#include <numeric>
#include <set>

#include <statewalk/generator.hpp>
#include <statewalk/plugin.hpp>
