#pragma once

// The arithmetic of numbers of paths that every engine shares: the maximum and the modulus.

#include <cstdint>

#include <statewalk/core/result.hpp>

namespace statewalk::detail {

/// Whether `count` has come to a question's `max_solutions`.
inline bool reaches(const Count& count, std::uint64_t most) {
  return most != unlimited && count >= most;
}

inline Count capped(const Count& count, std::uint64_t most) {
  return reaches(count, most) ? most : count;
}

/// What an engine may reduce its sums by, or 0. A count with a maximum needs them whole.
inline std::uint64_t modulus_of(const Question& question) {
  return question.max_solutions == unlimited ? question.modulus : 0;
}

/// Under a modulus a sum stays between 1 and the modulus, so that 0 still means no path.
inline void add_paths(Count& sum, const Count& more, std::uint64_t modulus) {
  sum += more;
  if (modulus == 0 || sum <= modulus) return;
  const std::uint64_t rest = sum % modulus;
  sum = rest == 0 ? modulus : rest;
}

/// Gives a finished search's count as the question wants it. The remainder of a part says nothing.
inline void reduce_count(const Question& question, Outcome& outcome) {
  if (question.modulus != 0)
    outcome.count = outcome.solved() ? outcome.count % question.modulus : 0;
}

}  // namespace statewalk::detail
