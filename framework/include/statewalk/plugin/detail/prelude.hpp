// What the command precompiles for a source file. As the compiler's main file, it may not have
// `#pragma once`, which plugin.hpp has.

#ifdef STATEWALK_DETAIL_WHOLE_LIBRARY  // The source file includes this too.
#include <bits/stdc++.h>
#endif

#include <statewalk/plugin.hpp>
