#include "search/store/expansion.hpp"

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include <statewalk/search/detail/tree/subtrees.hpp>

namespace statewalk::detail {
namespace {

constexpr std::size_t most_parents = std::size_t{1} << (32 - choice_bits);
/// A batch of this many states stays in the processor's first cache.
constexpr std::int64_t most_nodes_alone = 1024;
constexpr std::int64_t most_nodes_shared = 8192;
/// The one thread that inserts cannot keep more helpers than this busy.
constexpr std::size_t most_helpers = 7;

/// Whether a move's place may have spilt into the bits of its Origin that name the parent.
bool is_too_large(const Batch& batch) {
  return batch.parents.size() > 1 && batch.size >= std::size_t{1} << choice_bits;
}

std::size_t branching_in(const Batch& batch) {
  return 1 +
         static_cast<std::uint32_t>(batch.size) / static_cast<std::uint32_t>(batch.parents.size());
}

}  // namespace

/// Threads that fill batches. The batches form a ring, and are handed out and taken back in order.
class Expansion::Helpers {
 public:
  struct Slot {
    std::unique_ptr<Expander> expander;
    Batch batch{};
    bool is_filled = false;
    std::exception_ptr error{};
  };

  /// Takes as many of the spare cores as are of use.
  Helpers(Expansion& expansion, Cores* cores)
      : expansion_(expansion),
        own_cores_(static_cast<int>(expansion.job_.options.limits.threads) - 1),
        cores_(cores != nullptr ? *cores : own_cores_) {}
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;

  ~Helpers() {
    {
      const std::lock_guard lock(mutex_);
      is_over_ = true;
    }
    has_work_.notify_all();
    for (std::thread& thread : threads_) {
      thread.join();
      cores_.give_back();
    }
  }

  /// False if no thread could be started.
  bool start() {
    threads_.reserve(most_helpers);
    while (threads_.size() != most_helpers && cores_.try_take()) {
      try {
        threads_.emplace_back([this] { work(); });
      } catch (const std::system_error&) {  // The system allows no more threads.
        cores_.give_back();
        break;
      }
    }
    while (!threads_.empty() && ring_.size() != 4 * (threads_.size() + 1)) {
      Slot& slot = ring_.emplace_back(expansion_.expander_.clone());
      slot.expander->batch = &slot.batch;
    }
    return !threads_.empty();
  }

  /// Hands out batches of the next parents until the ring is full, and returns the oldest once it
  /// is filled. Meanwhile the caller fills batches too.
  Slot& take(const Parents& parents, std::size_t most) {
    std::size_t issued = issued_;
    for (; issued - taken_ != ring_.size() && next_parent_ != parents.count; ++issued) {
      Slot& slot = ring_[issued % ring_.size()];
      slot.is_filled = false;
      expansion_.gather(slot.batch, parents, next_parent_, most);
      next_parent_ += slot.batch.parents.size();
    }
    std::unique_lock lock(mutex_);
    issued_ = issued;
    has_work_.notify_all();
    assert(taken_ < issued_);
    Slot& oldest = ring_[taken_++ % ring_.size()];
    while (!oldest.is_filled) {
      if (!fill_next(lock)) has_filled_.wait(lock);
    }
    if (oldest.error) std::rethrow_exception(oldest.error);
    return oldest;
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (!is_over_) {
      if (!fill_next(lock)) has_work_.wait(lock);
    }
  }

  /// False if there is no batch to fill.
  bool fill_next(std::unique_lock<std::mutex>& lock) {
    if (claimed_ == issued_) return false;
    Slot& slot = ring_[claimed_++ % ring_.size()];
    lock.unlock();
    try {
      expansion_.fill(*slot.expander);
    } catch (...) {
      slot.error = std::current_exception();
    }
    lock.lock();
    slot.is_filled = true;
    has_filled_.notify_one();
    return true;
  }

  Expansion& expansion_;
  Cores own_cores_;
  Cores& cores_;
  std::deque<Slot> ring_;
  std::vector<std::thread> threads_;
  std::size_t next_parent_ = 0;
  std::size_t taken_ = 0;

  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_filled_;
  std::size_t issued_ = 0;
  std::size_t claimed_ = 0;
  bool is_over_ = false;
};

Expansion::Expansion(Expander& expander, Scratch& scratch, KeyPayload payload, Job& job)
    : expander_(expander),
      store_(scratch.store),
      job_(job),
      format_(expander.format()),
      is_observed_(expander.traits().is_observed) {
  expander.batch = &scratch.batch;
  expander.budget = &job.budget;
  store_.open(expander, payload, job.budget);
}

Expansion::~Expansion() = default;

const Batch& Expansion::insert_starts() {
  expander_.batch->parents.clear();
  fill_batch(expander_, format_, [&] { expander_.put_starts(); });
  store_.insert(expander_);
  return *expander_.batch;
}

/// A batch takes about as long as a ration of nodes, so the limits are looked at as often as ever.
std::size_t Expansion::parents_for(std::int64_t nodes) const {
  if (is_observed_) return 1;
  nodes = std::min(nodes, job_.budget.ration_size());
  if (job_.budget.has_node_limit()) nodes = std::min(nodes, job_.budget.ration() / 16);
  return std::min(1 + static_cast<std::uint32_t>(std::max<std::int64_t>(nodes, 0)) / branching_,
                  most_parents);
}

void Expansion::gather(Batch& batch, const Parents& parents, std::size_t at,
                       std::size_t most) const {
  const std::size_t count = std::min(most, parents.count - at);
  if (batch.layout != store_.layout()) batch.layout = store_.layout();
  batch.parents.resize(count);
  if (parents.listed == nullptr) {
    std::ranges::copy(store_.records(parents.first + at, count), batch.parents.data());
  } else {
    for (std::size_t i = 0; i != count; ++i)
      batch.parents[i] = store_.record(parents.number(at + i));
  }
}

void Expansion::fill(Expander& expander) const {
  fill_batch(expander, format_, [&] { expander.put_successors(); });
}

Successors Expansion::generate(const Parents& parents, std::size_t at) {
  Batch& batch = *expander_.batch;
  std::size_t most = parents.count == 1 ? 1 : parents_for(most_nodes_alone);
  do {
    gather(batch, parents, at, std::exchange(most, 1));
    reset_batch(batch, format_);
    expander_.put_successors();
  } while (is_too_large(batch));
  branching_ = branching_in(batch);
  return {batch, at};
}

const Batch& Expansion::next_alone(const Parents& parents, std::size_t at) {
  Batch& batch = *expander_.batch;
  generate(parents, at);
  if (!batch.has_keys) make_keys(batch, format_);
  store_.insert(expander_);
  return batch;
}

bool Expansion::start_helpers() {
  if (job_.options.limits.threads == 1 || is_observed_ || job_.budget.has_node_limit())
    return false;
  helpers_ = std::make_unique<Helpers>(*this, job_.cores);
  if (!helpers_->start()) helpers_.reset();
  return helpers_ != nullptr;
}

const Batch& Expansion::next_from_helpers(const Parents& parents, std::size_t at) {
  if (!helpers_) return next_alone(parents, at);
  Helpers::Slot& slot = helpers_->take(parents, parents_for(most_nodes_shared));
  if (is_too_large(slot.batch)) {
    stop_helpers();
    return next_alone(parents, at);
  }
  if (slot.batch.layout != store_.layout()) {
    gather(slot.batch, parents, at, slot.batch.parents.size());
    fill(*slot.expander);
  }
  branching_ = branching_in(slot.batch);
  store_.insert(*slot.expander);
  return slot.batch;
}

void Expansion::stop_helpers() { helpers_.reset(); }

}  // namespace statewalk::detail
