// The engine for longest() and for counting any(), and its choice between itself and depth-first
// search.

#include <algorithm>
#include <optional>

#include "search/stored/beam_pass.hpp"
#include "search/stored/path_values.hpp"

namespace statewalk::detail {
namespace {

/// Decides, whenever the nodes have quadrupled, whether depth-first search gets a turn. It needs no
/// memory, and it can tell pruners the length to beat or stop at enough solutions; but where paths
/// meet, it takes exponential time. Every turn is bounded, since the forecast may be wrong.
class TurnPolicy {
 public:
  explicit TurnPolicy(const StoredSearch& search)
      : may_end_early_(may_end_early(search)),
        wants_best_so_far_(search.job.options.best_so_far && search.question.ask == Ask::longest) {}

  /// The nodes of its turn, if it gets one.
  std::uint64_t turn_after(std::uint64_t nodes, const ComponentSearch& search, bool tries_paths) {
    const auto spent = static_cast<double>(nodes - nodes_of_turns_);
    paths_meet_ = tries_paths || static_cast<double>(search.meetings()) > spent / 16;
    tree_ = spent / search.share_done();
    // Within a large component this engine has no solution to show, where that has one at any time.
    const bool shows_more =
        wants_best_so_far_ && search.first_on_cycle() != no_state && search.depth() > 64;
    double turn = !may_end_early_ && !shows_more ? 0 : (paths_meet_ ? 2 : 256) * spent;
    // By now, the stored states are a trifle beside the work that it has left.
    if (!paths_meet_ && tree_ <= 4096 * spent) turn = std::max(turn, 16 * tree_);
    return static_cast<std::uint64_t>(std::min(turn, 1e18));
  }
  void count_turn(std::uint64_t nodes) { nodes_of_turns_ += nodes; }

  /// Whether all that is left to do is to visit many states whose paths meet.
  [[nodiscard]] bool favours_storing() const { return paths_meet_ && !may_end_early_; }

  /// Whether it is worth handing over to when the states do not fit in memory.
  [[nodiscard]] bool has_a_chance() const { return may_end_early_ || !paths_meet_ || tree_ < 1e10; }

 private:
  static bool may_end_early(const StoredSearch& search) {
    if (search.question.ask != Ask::longest) return search.question.max_solutions != unlimited;
    const Expander::Traits traits = search.expander.traits();
    return (traits.has_pruners && !traits.has_costs) ||
           (traits.has_upper_bound && has_promises(search));
  }

  const bool may_end_early_;
  const bool wants_best_so_far_;
  bool paths_meet_ = false;
  double tree_ = 0;  // The forecast of its nodes.
  std::uint64_t nodes_of_turns_ = 0;
};

template <class Cost>
class DynamicProgramming {
 public:
  /// It has a budget of its own, so that running out of memory leaves the job's unstopped.
  explicit DynamicProgramming(const StoredSearch& task)
      : task_(task), budget_(task.job.budget.stand_in(unlimited)), turns_(task) {}

  Found run() {
    budget_.completes([&] {
      while (!attempt() && !(std::exchange(wants_pass_, false) && pass_by_depth())) {
      }
    });
    Budget& whole = task_.job.budget;
    if (found_.status == Status::unknown && budget_.stopped() == Stop::memory && !has_listed_ &&
        turns_.has_a_chance()) {
      whole.absorb_nodes(budget_);
      found_.gave_way = true;
    } else {
      whole.absorb(budget_);
    }
    if (found_.status != Status::unknown) found_.best.reset();
    found_.statistics.engine = "dp";
    task_.expander.report(found_.statistics);
    return std::move(found_);
  }

 private:
  using Values = PathValues<Cost>;

  /// Where all paths to a state have one length, a beam of unlimited width meets each state once
  /// too, and in batches. False if they turn out not to.
  bool pass_by_depth() {
    Incumbent<Cost> best;
    const PassEnd end = beam_pass({task_.expander, task_.question, job_}, {.must_prove = true},
                                  best, found_.statistics);
    if (end != PassEnd::proved) return end == PassEnd::stopped;
    found_.status = best.route ? Status::solved : Status::unsolvable;
    found_.route = std::move(best.route);
    found_.bound.reset();
    return true;
  }

  /// False if it has to start again, without symmetry or after a pass by depth.
  bool attempt() {
    task_.expander.merges = may_merge_;
    task_.expander.drop_all();
    ComponentSearch search(task_.expander, job_);
    Values values(search, task_.expander, task_.question, budget_, [&] {
      keep_progress(values);
      if (depth_first_finishes(search, values)) return false;
      wants_pass_ = may_pass_ && turns_.favours_storing() && search.first_on_cycle() == no_state &&
                    64 * search.starts().size() < budget_.nodes();
      may_pass_ = may_pass_ && !wants_pass_;
      return !wants_pass_;
    });
    const bool is_whole = search.run(values);
    may_merge_ = may_merge_ && !values.has_merged_a_cycle();
    if (values.has_merged_a_cycle()) return false;
    if (wants_pass_) {
      keep_best(values);
      return false;
    }
    const auto total = is_whole ? values.total() : values.found();
    keep_progress(values);
    if (values.has_enough() || (is_whole && !budget_.stopped() && !found_.gave_way))
      conclude(values, total);
    if (found_.status == Status::unknown && !found_.gave_way) keep_best(values);

    found_.statistics.add_cuts(repeat_cut, search.repeats());
    if (values.cut_by_bound() != 0) found_.statistics.add_cuts(bound_cut, values.cut_by_bound());
    if (!budget_.stopped()) search.give_back();
    return true;
  }

  bool depth_first_finishes(const ComponentSearch& search, const Values& values) {
    const std::uint64_t before = budget_.nodes();
    const std::uint64_t nodes = turns_.turn_after(before, search, values.has_tried_paths());
    if (nodes == 0 || !task_.depth_first) return false;
    found_.gave_way = task_.depth_first(budget_, nodes);
    turns_.count_turn(budget_.nodes() - before);
    return found_.gave_way;
  }

  void keep_progress(const Values& values) {
    const auto& [best, paths] = values.found();
    found_.statistics.tried_paths_on_cycles = values.has_tried_paths();
    if (best == Values::none) return;
    if (task_.question.counts) found_.count = capped(paths, task_.question.max_solutions);
    if (task_.question.ask != Ask::longest) return;
    found_.bound = best;
    budget_.publish_longest(best);
  }

  /// The search's budget may have stopped, so this has a moment of its own.
  void keep_best(Values& values) {
    if (task_.question.counts || task_.on_route) return;
    const Limits moment{.time = Seconds{0.1}, .memory = unlimited};
    Budget spare(moment);
    if (std::optional<Route> route = values.best_route(spare)) found_.best = std::move(route);
    keep_progress(values);
  }

  void conclude(Values& values, const typename Values::Value& total) {
    const Question& question = task_.question;
    if (total.best == Values::none) {
      found_.status = Status::unsolvable;
      return;
    }
    if (task_.on_route || !question.counts) {
      found_.count = 0;
      const bool is_complete =
          values.list(total.best, bool(task_.on_route), [&](const Route& route) {
            if (!found_.route) found_.route = route;
            if (!task_.on_route) return false;
            has_listed_ = true;
            found_.count += 1;
            return task_.on_route(route) && !reaches(found_.count, question.max_solutions);
          });
      if (!is_complete) return found_.route.reset();
    } else {
      found_.count = capped(total.paths, question.max_solutions);
      found_.cost = total.best;
    }
    found_.status = Status::solved;
    found_.bound.reset();
  }

  const StoredSearch& task_;
  Budget budget_;
  Job job_ = task_.job.with(budget_);
  TurnPolicy turns_;
  bool may_merge_ = !task_.on_route;
  bool may_pass_ = !task_.on_route && !task_.question.counts;
  bool wants_pass_ = false;
  Found found_;
  bool has_listed_ = false;
};

}  // namespace

Found dynamic_programming(const StoredSearch& search) {
  return search.expander.traits().has_real_costs ? DynamicProgramming<double>(search).run()
                                                 : DynamicProgramming<Depth>(search).run();
}

}  // namespace statewalk::detail
