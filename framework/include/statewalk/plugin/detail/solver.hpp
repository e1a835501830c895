#pragma once

#include <memory>
#include <optional>

#include <statewalk/search/solve.hpp>
#include <statewalk/walk/walk.hpp>

namespace statewalk {

/// Runs many searches under one set of limits, and reuses their tables. Once a limit is met, every
/// later search returns Status::unknown at once. For one thread at a time.
class Solver {
 public:
  /// The time limit runs from now.
  explicit Solver(Options options = {});
  /// For a puzzle's `answer`: works within its case's job.
  explicit Solver(const detail::Job& job);
  Solver(const Solver&) = delete;
  Solver& operator=(const Solver&) = delete;
  ~Solver();

  template <Problem P>
  ResultOf<P> solve(const P& problem, const Question& question) {
    ResultOf<P> result = detail::run(problem, question, job_, {});
    record(result);
    return result;
  }
  Result<grid::Direction> solve(const grid::Walk& walk, const Question& question);

  /// The limit that has left a search unknown, if any.
  [[nodiscard]] std::optional<Stop> stopped_by() const { return stopped_by_; }
  /// The sum over all searches so far.
  [[nodiscard]] Statistics statistics() const;

 private:
  struct Own;

  void record(const Outcome& outcome);

  std::unique_ptr<Own> own_;
  detail::Job job_;
  Statistics total_;
  std::optional<Stop> stopped_by_;
};

}  // namespace statewalk
