#include <algorithm>
#include <chrono>
#include <new>
#include <string>
#include <thread>
#include <utility>

#include <statewalk/core/detail/system.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/search/detail/stored/database_builder.hpp>

namespace statewalk::detail {
namespace {

using namespace std::chrono_literals;

/// Memory kept free for a filler's frontier to grow into between two memory checks. Reaching the
/// memory limit itself would stop the whole search, although it can go on without the tables.
constexpr std::size_t headroom = std::size_t{4} << 20U;
constexpr int steps_between_looks = 8;
/// A search round with at most (the tables' states / easy_round) nodes is easy, and does not count
/// towards building the tables.
constexpr std::uint64_t easy_round = 256;

/// Tables are read and written all over, so most accesses would miss the TLB with small pages.
template <class T>
void allocate(std::vector<T>& table, std::size_t size, T value) {
  table.reserve(size);
  void* begin = table.data();
  std::size_t bytes = size * sizeof(T);
  if (std::align(huge_page, huge_page, begin, bytes) != nullptr) {
    prefer_huge_pages(begin, bytes - bytes % huge_page);
  }
  table.assign(size, value);
}

/// Names the work in a budget's progress reports while it lives.
class Activity {
 public:
  explicit Activity(Budget& budget) : budget_(budget) {}
  Activity(const Activity&) = delete;
  Activity& operator=(const Activity&) = delete;
  ~Activity() { budget_.set_activity({}); }

  void set(std::string text) { budget_.set_activity(text_ = std::move(text)); }

 private:
  Budget& budget_;
  std::string text_;
};

}  // namespace

DatabaseBuilder::DatabaseBuilder(std::uint64_t states, std::function<Fillers()> make)
    : states_(states), make_(std::move(make)) {}

bool DatabaseBuilder::build(const Limits& limits) {
  Budget budget(limits);
  return ready() || build_within(budget, 1);
}

bool DatabaseBuilder::build_if_hard(Effort& effort) {
  if (ready()) return true;
  // Build once the rounds that were not easy add up to as many nodes as the tables have states. A
  // table state costs several times as much as a node, but the next round would also be several
  // times as large as the last.
  if (effort.nodes() <= states_ / easy_round) return false;
  if (searched_.fetch_add(effort.nodes()) + effort.nodes() < states_) return false;
  // Stop building at half of the time limit, so that the search still has time to run if the tables
  // would take longer than the whole limit.
  return build_within(effort.budget_, 0.5);
}

bool DatabaseBuilder::build_within(Budget& budget, double share_of_time) {
  const std::optional<Seconds> time = budget.limits().time;
  const auto may_go_on = [&] {
    return !abandoned_ && (!time || budget.elapsed() < *time * share_of_time) && budget.alive();
  };
  try {
    if (!may_go_on() || !plan(budget)) return false;
    for (;;) {
      bool complete = true;
      for (std::size_t place = 0; place != builds_.size(); ++place) {
        complete = fill(place, budget, may_go_on) && complete;
      }
      if (complete) break;
      Activity activity(budget);
      activity.set("waiting for pattern databases");
      if (!may_go_on()) return false;
      std::this_thread::sleep_for(1ms);
    }
  } catch (const std::bad_alloc&) {
    abandon();
    return false;
  }
  const std::lock_guard lock(planning_);
  if (!abandoned_) ready_.store(true, std::memory_order_release);
  return ready();
}

/// False if the tables do not fit just now.
bool DatabaseBuilder::plan(const Budget& budget) {
  const std::lock_guard lock(planning_);
  if (!make_) return true;
  if (!budget.affords(std::min<std::uint64_t>(states_, unlimited / 2) + headroom)) return false;
  Fillers fillers = make_();
  std::uint64_t bytes = headroom;
  for (const auto& filler : fillers) {
    bytes += std::min(filler->entry_count(), unlimited >> 16U);
  }
  if (!budget.affords(bytes)) throw std::bad_alloc();
  tables_.resize(fillers.size());
  for (auto& filler : fillers) builds_.emplace_back().filler = std::move(filler);
  make_ = nullptr;
  return true;
}

/// True if the table is complete; false if this thread must leave off, or another is at it.
bool DatabaseBuilder::fill(std::size_t place, Budget& budget,
                           const std::function<bool()>& may_go_on) {
  Build& build = builds_[place];
  const std::unique_lock lock(build.mutex, std::try_to_lock);
  if (!lock) return false;
  Activity activity(budget);
  for (int step = 0; build.filler; ++step) {
    if (step % steps_between_looks == 0) {
      activity.set("building pattern database " + std::to_string(place + 1) + " of " +
                   std::to_string(builds_.size()) + ", at distance " +
                   std::to_string(build.filler->distance()));
      if (!budget.affords(headroom)) throw std::bad_alloc();
    }
    if (!may_go_on()) return false;
    if (build.seen.empty()) {
      const std::uint64_t words = build.filler->rank_count() / 64 + 1;
      if (!budget.affords(build.filler->entry_count() + 8 * words + headroom))
        throw std::bad_alloc();
      allocate<std::uint8_t>(build.table, build.filler->entry_count(), farthest);
      allocate<std::uint64_t>(build.seen, words, 0);
    }
    try {
      if (build.filler->advance(build.table, build.seen)) continue;
    } catch (...) {
      abandoned_ = true;  // Half a step cannot be resumed.
      throw;
    }
    tables_[place] = build.table;
    build.filler.reset();
    build.seen = std::vector<std::uint64_t>();
  }
  return true;
}

/// Gives the memory back for good: trying again in each later case would only waste its time.
void DatabaseBuilder::abandon() {
  abandoned_ = true;
  const std::lock_guard plan_lock(planning_);
  if (ready()) return;
  for (Build& build : builds_) {
    const std::lock_guard lock(build.mutex);
    build.filler.reset();
    build.table = std::vector<std::uint8_t>();
    build.seen = std::vector<std::uint64_t>();
  }
}

void fail_range(const char* member, std::uint64_t value, std::uint64_t count) {
  const std::string name(member);
  throw UsageError("an abstraction's `" + name + "` returned " + std::to_string(value) + ", but `" +
                   name + "_count` is " + std::to_string(count));
}

}  // namespace statewalk::detail
