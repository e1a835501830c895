#pragma once

#include <string>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// What `--show` draws for an answer whose route was recorded: whole lines, or nothing. With
/// `colour`, they hold ANSI escapes. Takes time linear in the route and in what is drawn. If it
/// meets a limit of `budget`, it throws std::bad_alloc.
std::string show(Space& space, const Answer& answer, bool colour, Budget& budget);

/// The same without limits.
std::string show(Space& space, const Answer& answer, bool colour);

}  // namespace statewalk::detail
