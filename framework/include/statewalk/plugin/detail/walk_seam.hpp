#pragma once

// What the seam needs of the walk toolkit, which is compiled once, in the library.

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <statewalk/grid/walk.hpp>
#include <statewalk/plugin/detail/puzzle.hpp>

namespace statewalk::detail {

using WalkListener = std::function<void(const Path<grid::Direction>&)>;

/// The toolkit's own pruners, as they are for four-way walks to a target.
std::span<const PrunerInfo> toolkit_pruners();
/// Those and the added ones, as they are for `walk`.
std::vector<PrunerInfo> walk_pruners(const grid::Walk& walk);

/// Like detail::run.
Result<grid::Direction> run_walk(const grid::Walk& walk, const Question& question, Job& job,
                                 const WalkListener& on_solution);
std::vector<std::uint64_t> count_walk_states(const grid::Walk& walk, const Question& question,
                                             Job& job);
Route walk_route_of(const grid::Walk& walk, const Path<grid::Direction>& path);
std::vector<std::string> walk_moves(const grid::Walk& walk, const Route& route);
std::unique_ptr<Space> walk_space(grid::Walk walk);

}  // namespace statewalk::detail
