#include <statewalk/search/solver.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

namespace statewalk {

struct Solver::Own {
  explicit Own(Options given) : options(std::move(given)) {}

  Options options;
  detail::Budget budget{options.limits};
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
};

Solver::Solver(Options options, const bool* /*marker*/)
    : own_(std::make_unique<Own>(std::move(options))), job_(own_->job) {}
Solver::Solver(const detail::Job& job) : job_(job) { job_.is_in_answer = true; }
Solver::~Solver() = default;

Result<grid::Direction> Solver::solve(const grid::Walk& walk, const Question& question) {
  return recorded(detail::run(walk, question, job_, {}));
}

void Solver::restart() {
  if (!own_) return;
  own_->budget = detail::Budget(own_->options.limits);
  total_ = {};
  stopped_by_.reset();
}

Statistics Solver::statistics() const {
  Statistics total = total_;
  total.time = job_.budget.elapsed();
  return total;
}

void Solver::record(const Outcome& outcome) {
  if (!stopped_by_) {
    stopped_by_ = outcome.stopped_by;
    total_.tried_paths_on_cycles = outcome.statistics.tried_paths_on_cycles;
  }
  if (!outcome.statistics.engine.empty()) {
    total_.engine = outcome.statistics.engine;
    total_.reason = outcome.statistics.reason;
  }
  total_.expanded += outcome.statistics.expanded;
  total_.nodes += outcome.statistics.nodes;
  for (const Cuts& row : outcome.statistics.cuts) total_.add_cuts(row.pruner, row.nodes);
}

}  // namespace statewalk
