#pragma once

// An attribute for a function into which a problem's rules are inlined.
// At -O2, g++ does not unroll a loop over a few directions by itself.
#if defined(__GNUC__) && !defined(__clang__)
#define STATEWALK_DETAIL_UNROLLED gnu::optimize("peel-loops")
#else
#define STATEWALK_DETAIL_UNROLLED
#endif
