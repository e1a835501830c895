#include <algorithm>
#include <bit>
#include <new>
#include <vector>

#include <statewalk/search/detail/layers.hpp>

#include "search/node_log.hpp"

namespace statewalk::detail {
namespace {

/// A machine word sticks at its greatest value, which stands for any larger number. Most such
/// numbers belong to states that lead to no goal, and so never matter.
void add_to(std::uint64_t& sum, std::uint64_t more) {
  sum = sum + more < more ? unlimited : sum + more;
}
void add_to(Count& sum, const Count& more) { sum += more; }
bool is_exact(std::uint64_t paths) { return paths != unlimited; }
bool is_exact(const Count& /*paths*/) { return true; }

enum class End : std::uint8_t { counted, stopped, overflowed, given_up };

/// `Number` holds a number of paths: a machine word, or a Count.
template <class Number>
class LayerCount {
 public:
  LayerCount(Expander& expander, const Question& question, Job& job)
      : expander_(expander),
        traits_(expander.traits()),
        question_(question),
        job_(job),
        scratch_(&job.workspace, traits_.type),
        store_(scratch_->store),
        log_(expander, store_) {}

  End run(Outcome& outcome) {
    const End end = count(outcome.count);
    log_.report(outcome.statistics);
    scratch_.give_back();
    return end;
  }

 private:
  /// Smaller layers are cheap whether or not paths meet in them.
  static constexpr std::size_t large_layer = std::size_t{1} << 15U;

  End count(Count& solutions) {
    Expansion expansion(expander_, *scratch_, Recall::number, job_);
    const Batch& starts = expansion.insert_starts();
    next_.resize(store_.size());
    for (const StateNumber start : starts.numbers) add_to(next_[start], 1);
    if (!job_.budget.spend(starts.size)) return End::stopped;

    std::uint64_t nodes = 0;  // Of the last layer.
    for (Depth depth = 0; depth <= question_.bound && !next_.empty(); ++depth) {
      paths_.swap(next_);
      next_.clear();
      const std::uint64_t first = store_.size() - paths_.size();
      const Parents layer = survivors(first, depth);
      const bool may_end = question_.ask == Ask::at_most || depth == question_.bound;
      if (may_end && !add_goals(layer, solutions)) return End::overflowed;
      if (depth == question_.bound) break;
      if (paths_.size() >= large_layer && nodes < paths_.size() + paths_.size() / 16) {
        return End::given_up;
      }
      store_.forget();
      store_.drop_before(first);
      nodes = 0;
      const bool alive = expansion.run(layer, [&](const Successors& successors) {
        const Batch& batch = successors.batch;
        next_.resize(next_.size() + batch.fresh.size());
        for (std::size_t place = 0; place != batch.size; ++place) {
          if (place + 32 < batch.size) __builtin_prefetch(&next_[batch.numbers[place + 32]]);
          const Number& more = paths_[layer.number(successors.parent_of(place)) - first];
          add_to(next_[batch.numbers[place]], more);
        }
        log_.count_repeats(batch.size - batch.fresh.size());
        nodes += batch.size;
        return job_.budget.spend(batch.size);
      });
      if (!alive) return End::stopped;
    }
    return End::counted;
  }

  /// The states of a layer that the heuristic and the pruners leave.
  Parents survivors(std::uint64_t first, Depth depth) {
    const bool estimates = traits_.has_heuristic && !traits_.has_costs;
    if (!estimates && !traits_.has_pruners) return {first, paths_.size()};
    const Depth most = question_.bound - depth;
    const StepsLeft left{question_.ask == Ask::exactly ? most : -depth, most};
    survivors_.clear();
    for (StateNumber state = 0; state != paths_.size(); ++state) {
      if (state % 256 == 255) require_alive(job_.budget);
      const Record record = store_.record(first + state);
      if (estimates && std::bit_cast<Depth>(expander_.estimate(record)) > most) {
        log_.cut_by_bound(0);
      } else if (!expander_.prunes(record, left, depth == 0, 0)) {
        survivors_.push_back(state);
      }
    }
    return {first, survivors_.size(), survivors_.data()};
  }

  /// False if the number of paths to one of them is not exact.
  bool add_goals(const Parents& layer, Count& solutions) {
    for (std::size_t i = 0; i != layer.count; ++i) {
      if (i % 4096 == 4095) require_alive(job_.budget);
      const Record record = store_.record(layer.number(i));
      if (expander_.find_goal({&record, 1}) != 0) continue;
      const Number& paths = paths_[layer.number(i) - layer.first];
      if (!is_exact(paths)) return false;
      solutions += paths;
    }
    return true;
  }

  Expander& expander_;
  const Expander::Traits traits_;
  const Question& question_;
  Job& job_;
  Lease<Scratch> scratch_;
  StateStore& store_;
  NodeLog log_;
  std::vector<Number> paths_;  // To each state of the layer being expanded,
  std::vector<Number> next_;   // and of the one after it.
  Buffer<StateNumber> survivors_;
};

}  // namespace

std::optional<Outcome> count_by_layers(Expander& expander, const Question& question, Job& job) {
  // A budget of its own, so that running out of memory here leaves the job's unstopped.
  Budget budget = job.budget.slice(unlimited);
  Job attempt{job.options, budget, job.workspace, job.cores};
  Outcome outcome;
  End end = End::stopped;
  try {
    end = LayerCount<std::uint64_t>(expander, question, attempt).run(outcome);
    if (end == End::overflowed) {
      end = LayerCount<Count>(expander, question, attempt).run(outcome = {});
    }
  } catch (const std::bad_alloc&) {
    budget.stop(Stop::memory);
  }
  if (end != End::counted && budget.stopped() == Stop::memory) {
    job.budget.absorb_nodes(budget);
    return std::nullopt;
  }
  job.budget.absorb(budget);
  if (end == End::given_up) return std::nullopt;
  outcome.statistics.engine = "layers";
  if (end != End::counted) return outcome;
  outcome.status = outcome.count == 0 ? Status::unsolvable : Status::solved;
  if (outcome.solved() && question.ask == Ask::exactly) outcome.length = question.bound;
  return outcome;
}

}  // namespace statewalk::detail
