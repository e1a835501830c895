#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <statewalk/plugin/detail/walk_seam.hpp>

namespace statewalk::detail {

/// The generic engines on a Walk, at one width of bitboard. Each width is compiled by itself.
struct PlainEngine {
  Result<grid::Direction> (*run)(const grid::Walk&, const Question&, Job&, const WalkListener&);
  std::vector<std::uint64_t> (*count_states)(const grid::Walk&, const Question&, Job&);
  Route (*route_of)(const grid::Walk&, const Path<grid::Direction>&);
  std::vector<std::string> (*moves)(const grid::Walk&, const Route&);
  std::unique_ptr<Space> (*space)(grid::Walk);
};

extern const PlainEngine one_word_engine;
extern const PlainEngine four_word_engine;
extern const PlainEngine wide_engine;

/// The narrowest that fits `walk`, which must be valid.
inline const PlainEngine& plain_engine_for(const grid::Walk& walk) {
  const std::size_t cells = walk.board.size();
  if (walk.ordered || cells > 256) return wide_engine;
  return cells <= 64 ? one_word_engine : four_word_engine;
}

/// Depth-first search with the job's pruners, as an engine in the sense of job.hpp.
inline Result<grid::Direction> run_walk_dfs(const grid::Walk& walk, const Question& question,
                                            Job& job, const WalkListener& on_solution = {}) {
  return plain_engine_for(walk).run(walk, question, job, on_solution);
}

}  // namespace statewalk::detail
