#include <algorithm>
#include <atomic>
#include <cassert>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <set>
#include <system_error>
#include <thread>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/search/detail/tree/subtrees.hpp>

namespace statewalk::detail {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Every worker takes the earliest pending subtree. After a time slice, which is shorter if another
/// worker is idle, it puts back the parts that it has not reached. So the load evens out whatever
/// the tree's shape. All workers also stay close to where one thread would be, so little work is
/// wasted when a solution turns up.
class SubtreeScheduler {
 public:
  SubtreeScheduler(std::vector<Route> pending, const Wanted& wanted, Findings& findings,
                   const WorkerFactory& make_worker, Job& job)
      : wanted_(wanted),
        findings_(findings),
        make_worker_(make_worker),
        job_(job),
        own_cores_(static_cast<int>(job.options.limits.threads) - 1),
        cores_(job.cores != nullptr ? *job.cores : own_cores_),
        pending_(std::make_move_iterator(pending.begin()), std::make_move_iterator(pending.end())) {
  }

  Halt run() {
    work(job_.budget, true);
    for (Helper& helper : helpers_) {
      helper.thread.join();
      job_.budget.absorb(helper.budget);
    }
    assert(failure_ || (busy_ == 0 && idle_ == 0 && (over_ || pending_.empty())));
    if (failure_) std::rethrow_exception(failure_);
    return stopped_ && !satisfied_ && !solved_ ? Halt::stopped : Halt::exhausted;
  }

 private:
  struct Helper {
    Budget budget;
    std::thread thread{};
  };

  void work(Budget& budget, bool is_caller) {
    std::unique_lock lock(mutex_, std::defer_lock);
    try {
      const std::unique_ptr<SubtreeWorker> worker = make_worker_(budget);
      lock.lock();
      while (!over_ && (!pending_.empty() || busy_ > 0) && (is_caller || cores_.spare() >= 0)) {
        if (is_caller) start_helpers();
        if (pending_.empty()) {
          wait(budget, lock);
        } else {
          search_next(*worker, lock);
        }
      }
      worker->retire();
    } catch (...) {
      if (!lock.owns_lock()) lock.lock();
      if (!failure_) failure_ = std::current_exception();
      over_ = true;
    }
    if (!is_caller) cores_.give_back();
    changed_.notify_all();
  }

  void start_helpers() {
    while (pending_.size() > 1 && may_start_threads_ && cores_.try_take()) {
      Helper& helper = helpers_.emplace_back(Helper{job_.budget.fork()});
      try {
        helper.thread = std::thread([this, &helper] { work(helper.budget, false); });
      } catch (const std::system_error&) {  // The system allows no more threads.
        helpers_.pop_back();
        cores_.give_back();
        may_start_threads_ = false;
      }
    }
  }

  void wait(Budget& budget, std::unique_lock<std::mutex>& lock) {
    ++idle_;
    changed_.wait_for(lock, 10ms);
    --idle_;
    lock.unlock();
    // This only keeps progress reports coming. The busy workers notice a limit by themselves.
    static_cast<void>(budget.alive());
    lock.lock();
  }

  void search_next(SubtreeWorker& worker, std::unique_lock<std::mutex>& lock) {
    assert(lock.owns_lock() && !pending_.empty());
    const Route prefix = std::move(pending_.extract(pending_.begin()).value());
    const std::optional<Amount> best = findings_.best;
    const bool ties = wanted_.all || !findings_.route || prefix < *findings_.route;
    ++busy_;
    lock.unlock();

    const Clock::time_point began = Clock::now();
    std::optional<Clock::duration> replay_time;
    bool dropped = false;
    const Halt halt = worker.search(prefix, best, ties, [&](std::size_t weight) {
      dropped = over_ || (solved_ && follows_solution_locking(prefix));
      const Clock::duration spent = Clock::now() - began;
      if (!replay_time) replay_time = spent;  // The first call comes just after the replay.
      return dropped || spent >= time_slice(weight, *replay_time, idle_ > 0);
    });
    Findings found = worker.findings();
    std::vector<Route> rest;
    if (halt == Halt::paused && !dropped) rest = worker.pending();

    lock.lock();
    assert(busy_ > 0);
    assert(std::ranges::none_of(rest, [&](const Route& route) { return route < prefix; }));
    --busy_;
    merge(std::move(found));
    if (halt == Halt::stopped && !follows_solution(prefix)) stopped_ = over_ = true;
    for (Route& route : rest) pending_.insert(std::move(route));
    assert(!solved_ || findings_.route);
    if (solved_) pending_.erase(pending_.upper_bound(*findings_.route), pending_.end());
    if (!rest.empty() || busy_ == 0 || over_) changed_.notify_all();
  }

  [[nodiscard]] bool beats(const std::optional<Amount>& a, const std::optional<Amount>& b) const {
    if (!a || !b) return a && !b;
    return std::visit(
        [&]<class Cost>(Cost cost) { return dearer(cost, std::get<Cost>(*b), wanted_.tolerance); },
        *a);
  }

  void merge(Findings found) {
    if (found.count == 0 || beats(findings_.best, found.best)) return;
    if (beats(found.best, findings_.best)) findings_ = {0, std::nullopt, found.best};
    findings_.count += found.count;
    if (found.route && (!findings_.route || *found.route < *findings_.route)) {
      findings_.route = std::move(found.route);
    }
    if (wanted_.maximises) return;
    solved_ = !wanted_.all;
    if (wanted_.all && wanted_.max_solutions != unlimited &&
        findings_.count >= wanted_.max_solutions) {
      satisfied_ = over_ = true;
    }
  }

  /// A solution cancels only the subtrees that one thread would have searched after it.
  [[nodiscard]] bool follows_solution(const Route& prefix) const {
    return solved_ && *findings_.route < prefix;
  }
  bool follows_solution_locking(const Route& prefix) {
    const std::lock_guard lock(mutex_);
    return follows_solution(prefix);
  }

  const Wanted& wanted_;
  Findings& findings_;
  const WorkerFactory& make_worker_;
  Job& job_;
  Cores own_cores_;
  Cores& cores_;
  std::list<Helper> helpers_;
  bool may_start_threads_ = true;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::multiset<Route> pending_;  // A state that offers one transition twice has equal routes.
  int busy_ = 0;
  std::atomic<int> idle_ = 0;
  std::atomic<bool> over_ = false;
  std::atomic<bool> solved_ = false;  // One solution is wanted, and there is one.
  bool satisfied_ = false;
  bool stopped_ = false;
  std::exception_ptr failure_;
};

}  // namespace

Cores::Cores(int spare) : spare_(spare) {
  if (spare > 0) size_thread_stacks();
}

Clock::duration time_slice(std::size_t weight, Clock::duration replay_time, bool core_waits) {
  constexpr std::size_t heaviest = std::size_t{1} << 20U;
  if (weight > heaviest) return Clock::duration::max();
  const Clock::duration shortest = std::max<Clock::duration>(2ms, weight * 500ns);
  return std::max(core_waits ? shortest : 24 * shortest, 4 * replay_time);
}

PauseCheck pause_for_threads(const Job& job) {
  // Where a search stops under a node limit must not depend on the threads' timing.
  if (job.is_turn ? job.options.limits.nodes != unlimited : job.budget.has_node_limit()) return {};
  return [cores = job.cores, began = Clock::now()](std::size_t weight) {
    return (cores == nullptr || cores->spare() > 0) &&
           Clock::now() - began >= time_slice(weight, {}, true);
  };
}

Halt search_subtrees(std::vector<Route> pending, const Wanted& wanted, Findings& findings,
                     const WorkerFactory& make_worker, Job& job) {
  return SubtreeScheduler(std::move(pending), wanted, findings, make_worker, job).run();
}

}  // namespace statewalk::detail
