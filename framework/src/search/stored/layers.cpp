// The searches that go a depth at a time, and keep no paths.

#include <algorithm>
#include <bit>
#include <vector>

#include <statewalk/search/count_states.hpp>
#include <statewalk/search/detail/cluster.hpp>
#include <statewalk/search/detail/path_sums.hpp>
#include <statewalk/search/detail/stored/state_map.hpp>

#include "search/stored/node_log.hpp"

namespace statewalk::detail {
namespace {

/// The states of one depth after another. Only the last two depths keep their records.
class LayerSweep {
 public:
  /// With `revisits`, a state may come again at a later depth, and batches have their `numbers`.
  LayerSweep(Expander& expander, bool revisits, Job& job)
      : revisits_(revisits),
        budget_(job.budget),
        scratch_(&job.workspace, expander.traits().type),
        expansion_(expander, *scratch_, revisits ? KeyPayload::number : KeyPayload::none, job),
        starts_(expansion_.insert_starts()),
        layer_{0, store().size()} {
    static_cast<void>(budget_.spend(starts_.size));
  }

  [[nodiscard]] StateStore& store() const { return scratch_->store; }
  /// Until the first `advance`.
  [[nodiscard]] const Batch& starts() const { return starts_; }
  [[nodiscard]] const Parents& layer() const { return layer_; }
  [[nodiscard]] bool goes_on() const { return layer_.count != 0 && !budget_.stopped(); }

  /// Makes the successors of `parents`, which lie in this layer, the next layer.
  void advance(const Parents parents, const auto& visit) {
    if (revisits_) store().forget();
    expansion_.run(parents, [&](const Successors& successors) {
      visit(successors);
      store().drop_before(revisits_ ? parents.first : parents.number(successors.first_parent));
      return budget_.spend(successors.batch.size);
    });
    layer_.first += layer_.count;
    layer_.count = store().size() - layer_.first;
  }
  void advance() {
    advance(layer_, [](const Successors& /*successors*/) {});
  }

  void finish() { scratch_.give_back(); }

 private:
  const bool revisits_;
  Budget& budget_;
  Pooled<Scratch> scratch_;
  Expansion expansion_;
  const Batch& starts_;
  Parents layer_;
};

/// Without a modulus, a machine word sticks at its greatest value, which stands for any larger
/// number. Most such numbers belong to states that lead to no goal, and so never matter.
void add_to(std::uint64_t& sum, std::uint64_t more, std::uint64_t modulus) {
  sum = sum + more < more ? unlimited : sum + more;
  sum -= sum > modulus ? modulus : 0;
}
void add_to(Count& sum, const Count& more, std::uint64_t /*modulus*/) { sum += more; }
bool is_exact(std::uint64_t paths) { return paths != unlimited; }
bool is_exact(const Count& /*paths*/) { return true; }

Found giving_way() {
  Found found;
  found.gave_way = true;
  return found;
}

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
        sweep_(expander, true, job),
        store_(sweep_.store()),
        log_(expander, store_) {}

  End run(Outcome& outcome) {
    const End end = count(outcome.count);
    log_.report(outcome.statistics);
    sweep_.finish();
    return end;
  }

 private:
  /// Smaller layers are cheap whether or not paths meet in them.
  static constexpr std::size_t large_layer = std::size_t{1} << 15U;

  End count(Count& solutions) {
    const std::uint64_t modulus = modulus_of(question_);
    next_.resize(store_.size());
    for (const StateNumber start : sweep_.starts().numbers) add_to(next_[start], 1, modulus);

    std::uint64_t nodes = 0;  // Of the last layer.
    for (Depth depth = 0; depth <= question_.bound && sweep_.goes_on(); ++depth) {
      paths_.swap(next_);
      next_.clear();
      const std::uint64_t first = sweep_.layer().first;
      const Parents layer = survivors(first, depth);
      const bool may_end = question_.ask == Ask::at_most || depth == question_.bound;
      if (may_end && !add_goals(layer, solutions)) return End::overflowed;
      if (depth == question_.bound) break;
      if (paths_.size() >= large_layer && nodes < paths_.size() + paths_.size() / 16) {
        return End::given_up;
      }
      nodes = 0;
      sweep_.advance(layer, [&](const Successors& successors) {
        const Batch& batch = successors.batch;
        next_.resize(next_.size() + batch.fresh.size());
        for (std::size_t place = 0; place != batch.size; ++place) {
          if (place + 32 < batch.size) __builtin_prefetch(&next_[batch.numbers[place + 32]]);
          const Number& more = paths_[layer.number(successors.parent_of(place)) - first];
          add_to(next_[batch.numbers[place]], more, modulus);
        }
        log_.count_repeats(batch.size - batch.fresh.size());
        nodes += batch.size;
      });
    }
    return job_.budget.stopped() ? End::stopped : End::counted;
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
      if (estimates && std::bit_cast<Depth>(expander_.heuristic(record)) > most) {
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
      add_paths(solutions, paths, modulus_of(question_));
    }
    return true;
  }

  Expander& expander_;
  const Expander::Traits traits_;
  const Question& question_;
  Job& job_;
  LayerSweep sweep_;
  StateStore& store_;
  NodeLog log_;
  std::vector<Number> paths_;  // To each state of the layer being expanded,
  std::vector<Number> next_;   // and of the one after it.
  Buffer<StateNumber> survivors_;
};

}  // namespace

Found count_by_layers(const StoredSearch& search) {
  Expander& expander = search.expander;
  const Question& question = search.question;
  Job& job = search.job;
  expander.merges = true;
  // A budget of its own, so that running out of memory here leaves the job's unstopped.
  Budget budget = job.budget.slice(unlimited);
  Job attempt = job.with(budget);
  Found outcome;
  End end = End::stopped;
  budget.completes([&] {
    end = LayerCount<std::uint64_t>(expander, question, attempt).run(outcome);
    if (end == End::overflowed) {
      end = LayerCount<Count>(expander, question, attempt).run(outcome = {});
    }
  });
  if (end != End::counted && budget.stopped() == Stop::memory) {
    job.budget.absorb_nodes(budget);
    return giving_way();
  }
  job.budget.absorb(budget);
  if (end == End::given_up) return giving_way();
  outcome.statistics.engine = "layers";
  if (end != End::counted) return outcome;
  outcome.status = outcome.count == 0 ? Status::unsolvable : Status::solved;
  if (outcome.solved() && question.ask == Ask::exactly) outcome.length = question.bound;
  return outcome;
}

std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job,
                                        const OnLayer& on_layer) {
  if (job.cluster != nullptr) return job.cluster->count_layers(expander, bound, job, on_layer);
  std::vector<std::uint64_t> layers;
  job.budget.completes([&] {
    LayerSweep sweep(expander, false, job);
    for (; sweep.goes_on() && bound >= 0; --bound) {
      // A long chain has millions of depths. Leave room for twice as many, and for their text.
      constexpr std::size_t bytes_per_depth = 64;
      if (layers.size() == layers.capacity())
        require_memory(job.budget, layers.size() * bytes_per_depth);
      layers.push_back(sweep.layer().count);
      job.budget.publish_depth(layers.back());
      if (on_layer) on_layer(sweep.store().records(sweep.layer().first, sweep.layer().count));
      if (bound > 0) sweep.advance();
    }
    sweep.finish();
  });
  return layers;
}

void visit_last_layer(Expander& expander, Depth steps, Job& job,
                      const std::function<void(Record)>& take) {
  LayerSweep sweep(expander, true, job);
  for (; steps != 0 && sweep.goes_on(); --steps) sweep.advance();
  for (std::size_t i = 0; i != sweep.layer().count && !job.budget.stopped(); ++i) {
    require_alive_at(i, &job.budget);
    take(sweep.store().record(sweep.layer().number(i)));
  }
  sweep.finish();
}

}  // namespace statewalk::detail
