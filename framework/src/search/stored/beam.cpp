// Complete anytime beam search (Zhang 1998; Kuroiwa and Beck 2024): passes of doubling width, alone
// or beside an engine that proves the optimum sooner.

#include <algorithm>
#include <functional>

#include "search/stored/beam_pass.hpp"

namespace statewalk::detail {
namespace {

template <class Cost>
class BeamSearch {
  static constexpr Cost none = Incumbent<Cost>::none;

 public:
  explicit BeamSearch(const StoredSearch& search) : search_(search) {
    leads_ = is_asked_for_ || (maximises_ && (has_promises(search) || traits_.has_estimate));
    if (options_.beam_width != 0) {
      pass_.width = options_.beam_width;
    } else if (is_asked_for_ || search.wants_best_so_far || traits_.has_upper_bound) {
      // Otherwise narrow passes would find solutions that help nobody.
      pass_ = {.width = 1, .may_give_up = true};
    }
  }

  Found run() {
    if (leads_) {
      lead();
    } else {
      accompany();
    }
    if (is_proved()) {
      found_.status = incumbent_.route ? Status::solved : Status::unsolvable;
      found_.best = std::move(incumbent_.route);
    } else if (!found_.gave_way) {
      keep_unproved();
    }
    found_.statistics.engine = "beam";
    search_.expander.report(found_.statistics);
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool is_proved() const { return end_ == PassEnd::proved; }

  /// The beam goes first, and leaves the proof to the other engine only if it cannot give one.
  void lead() {
    do {
      run_pass();
    } while (end_ == PassEnd::too_narrow && options_.beam_width == 0);
    if (is_proved() || budget_.stopped()) return;
    if (end_ == PassEnd::stopped && is_asked_for_) return budget_.stop(Stop::memory);
    if (options_.beam_width != 0) return budget_.stop(Stop::width);
    found_.gave_way = search_.prover(search_.job);
  }

  /// The other engine runs, and is never restarted: the passes run in its pauses. If it comes to
  /// the end of the memory or of its nodes, the beam goes on alone.
  void accompany() {
    // Where a search stops under a node limit must not depend on the clock.
    const bool goes_by_nodes = budget_.has_node_limit();
    static_cast<void>(budget_.alive());  // It starts the clock.
    const std::uint64_t nodes = options_.limits.nodes;
    Budget other =
        budget_.stand_in(goes_by_nodes ? nodes - nodes / (is_guided_ ? 2 : 16) : unlimited);
    const std::function<bool()> pause = [this] { return catch_up(); };
    if (!goes_by_nodes) other.pause_for(pause);
    Job job = search_.job.with(other);
    found_.gave_way = search_.prover(job);
    budget_.absorb_nodes(other);
    if (found_.gave_way || is_proved()) return;
    job.workspace.clear();
    if (end_ == PassEnd::stopped) end_ = PassEnd::too_narrow;  // There may be memory for it now.
    while (end_ == PassEnd::too_narrow) run_pass();
    if (!is_proved()) budget_.stop(other.stopped().value_or(Stop::memory));
  }

  /// The beam has the lesser share of the time while the case may yet be an easy one, and then, if
  /// it has a guide, the greater. A solution that several wider passes have not beaten is probably
  /// the best, and then the time goes to proving that.
  [[nodiscard]] double share_at(Seconds now) const {
    if (fruitless_passes_ >= 4) return 0.1;
    const std::optional<Seconds>& limit = options_.limits.time;
    return !is_guided_ || now < (limit ? *limit / 4 : Seconds{5}) ? 0.3 : 0.8;
  }

  /// Runs the passes that are due. False once one has proved the answer.
  bool catch_up() {
    while (end_ == PassEnd::too_narrow) {
      const Seconds began = budget_.elapsed();
      // The next pass will take about as long as all those before it.
      if (2 * used_ > share_at(began) * (began + used_)) break;
      run_pass();
      used_ += budget_.elapsed() - began;
    }
    return !is_proved();
  }

  /// A pass has a budget of its own, so that one which does not fit in memory stops nothing else.
  void run_pass() {
    Budget own = budget_.stand_in(unlimited);
    Job job = search_.job.with(own);
    const Cost before = incumbent_.cost;
    end_ =
        beam_pass({search_.expander, search_.question, job}, pass_, incumbent_, found_.statistics);
    own.stopped() == Stop::memory ? budget_.absorb_nodes(own) : budget_.absorb(own);
    if (end_ == PassEnd::too_narrow) pass_.width *= 2;
    fruitless_passes_ = before != none && incumbent_.cost == before ? fruitless_passes_ + 1 : 0;

    if (search_.question.ask == Ask::any) return;
    if (const auto bound = lower_bound()) budget_.publish_bound(*bound);
    if (incumbent_.cost == before) return;
    budget_.publish_best(real(incumbent_.cost));
    if (search_.on_better) search_.on_better(*incumbent_.route);
  }

  [[nodiscard]] Cost real(Cost cost) const { return maximises_ ? 0 - cost : cost; }
  [[nodiscard]] std::optional<Cost> known(Cost cost) const {
    return cost > -none && cost < none ? std::optional(real(cost)) : std::nullopt;
  }
  [[nodiscard]] std::optional<Cost> lower_bound() const {
    return known(maximises_ ? incumbent_.cost : incumbent_.floor);
  }

  void keep_unproved() {
    if (!incumbent_.route) found_.closest = std::move(incumbent_.closest);
    if (search_.question.ask == Ask::any) return;
    found_.best = std::move(incumbent_.route);
    found_.bound = lower_bound();
    found_.upper_bound = known(maximises_ ? incumbent_.floor : incumbent_.cost);
  }

  const StoredSearch& search_;
  const Options& options_ = search_.job.options;
  Budget& budget_ = search_.job.budget;
  const Expander::Traits traits_ = search_.expander.traits();
  const bool is_asked_for_ = engine_in(options_) == Engine::beam;
  const bool maximises_ = search_.question.ask == Ask::longest;
  const bool is_guided_ = traits_.has_heuristic || traits_.has_estimate;
  bool leads_ = false;
  PassOptions pass_;
  PassEnd end_ = PassEnd::too_narrow;
  Seconds used_{};
  int fruitless_passes_ = 0;  // Since the one that found the incumbent.
  Incumbent<Cost> incumbent_;
  Found found_;
};

}  // namespace

Found beam_search(const StoredSearch& search) {
  return search.expander.traits().has_real_costs ? BeamSearch<double>(search).run()
                                                 : BeamSearch<Depth>(search).run();
}

}  // namespace statewalk::detail
