#pragma once

// Splits one depth-first search among threads. A subtree is named by a Route, and what is found in
// it is plain data too, so nothing here depends on the problem or on shared memory between workers.

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/job.hpp>

namespace statewalk::detail {

/// The threads that may still be started, shared by the cases of a run and their subtrees.
class Cores {
 public:
  /// Also sees to it that new threads have stack enough for rules that recurse.
  explicit Cores(int spare);

  bool try_take() {
    int spare = spare_.load();
    while (spare > 0 && !spare_.compare_exchange_weak(spare, spare - 1)) {
    }
    return spare > 0;
  }
  /// Takes a core even if none is spare; a subtree worker then soon gives up its own.
  void take() { --spare_; }
  void give_back() { ++spare_; }
  [[nodiscard]] int spare() const { return spare_.load(); }

 private:
  std::atomic<int> spare_;
};

/// What a search does with the solutions that it meets.
struct Wanted {
  bool all = false;        ///< Count or list them; otherwise one will do.
  bool maximises = false;  ///< Only the dearest count.
  std::uint64_t max_solutions = unlimited;
  double tolerance = cost_tolerance;  ///< Within which the dearest tie.
  std::uint64_t modulus = 0;
};

/// What has been found in some subtrees.
struct Findings {
  Count count{};
  std::optional<Route> route{};  ///< The first solution, or the first of the dearest.
  std::optional<Amount> best{};  ///< When maximising.
};

/// Why a depth-first search returned.
enum class Halt : std::uint8_t { exhausted, satisfied, stopped, paused };

/// Asked now and then whether the search should pause. The argument is the work of naming all its
/// pending subtrees: their number times the depth.
using PauseCheck = std::function<bool(std::size_t weight)>;

/// How long a worker searches before it pauses and hands back its pending subtrees.
///
/// A pause has two costs: turning those subtrees into routes, in proportion to `weight`, and
/// replaying a route at the start of the next slice. A slice lasts several times as long as either,
/// so that most of the time goes into searching. It is longer still if no core waits for work.
std::chrono::steady_clock::duration time_slice(std::size_t weight,
                                               std::chrono::steady_clock::duration replay_time,
                                               bool core_waits);

/// One thread's engine.
class SubtreeWorker {
 public:
  virtual ~SubtreeWorker() = default;

  /// Searches below `prefix`. When maximising, only what beats `best` counts, or ties if `ties`.
  virtual Halt search(const Route& prefix, const std::optional<Amount>& best, bool ties,
                      const PauseCheck& pause) = 0;
  [[nodiscard]] virtual Findings findings() const = 0;
  /// After a pause: the subtrees not yet searched.
  [[nodiscard]] virtual std::vector<Route> pending() const = 0;
  /// Adds this worker's statistics to the search's. Called for one worker at a time.
  virtual void retire() = 0;
};

using WorkerFactory = std::function<std::unique_ptr<SubtreeWorker>(Budget&)>;

/// Empty if the job may not use threads; else pauses once a search has proved long and a core is
/// spare. So a short search never starts a thread.
PauseCheck pause_for_threads(const Job& job);

/// Searches `pending` on as many cores as are or become spare, and adds to `findings` what one
/// thread would have found. Returns Halt::stopped if a limit left that open.
Halt search_subtrees(std::vector<Route> pending, const Wanted& wanted, Findings& findings,
                     const WorkerFactory& make_worker, Job& job);

}  // namespace statewalk::detail
