#pragma once

// Overloads for a grid::Walk of the functions that take a Problem, so that the parts above treat
// the two alike. They are compiled once, in the library.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk::detail {

/// A walk's nodes are observed only through its Space, since its state is private.
template <>
struct Listeners<grid::Walk> {
  std::function<void(const Path<grid::Direction>&)> on_solution{};
  const bool* enough = nullptr;
};

/// The toolkit's own pruners, as they are for four-way walks to a target.
std::span<const PrunerInfo> toolkit_pruners();
/// Those and the author's, as they are for `walk`.
std::vector<PrunerInfo> list_pruners(const grid::Walk& walk);

Result<grid::Direction> run(const grid::Walk& walk, const Question& question, Job& job,
                            const Listeners<grid::Walk>& listeners);
/// As Case::count_states.
std::vector<std::string> count_walk_states(const grid::Walk& walk, const Question& question,
                                           Job& job, bool draws);
Route route_of(const grid::Walk& walk, const Path<grid::Direction>& path);
std::vector<std::string> move_names(const grid::Walk& walk, const Route& route);

/// The lengths that the walks from the start to the target have, ascending. Nothing if frontier
/// sweeps cannot tell, or if that takes more than about a second's work or than `budget` has.
std::optional<std::vector<Depth>> feasible_lengths(const grid::Walk& walk, Budget& budget);

}  // namespace statewalk::detail
