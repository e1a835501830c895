#pragma once

// The command includes this ahead of a source file that it compiles for a plain `solve`. Such a
// plugin has no Space, and only the engines that `auto` may choose for the puzzle's own questions.
// It is a specialisation and not a macro, so that one precompiled header serves every build.

#include <statewalk/search/detail/dispatch.hpp>

namespace statewalk::detail {

template <Problem P>
inline constexpr bool solves_only<P> = true;

}  // namespace statewalk::detail
