#pragma once

// The part of pattern databases that does not depend on the abstraction: who builds which table
// when, and under which limits.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include <statewalk/search/effort.hpp>

namespace statewalk::detail {

/// The greatest distance that a table holds. It also stands for every greater one, and for none.
inline constexpr int farthest = 255;

/// The search that fills one table. It works in short steps, so any thread can leave off or resume.
class TableFiller {
 public:
  virtual ~TableFiller() = default;

  [[nodiscard]] virtual std::uint64_t entry_count() const = 0;
  [[nodiscard]] virtual std::uint64_t rank_count() const = 0;
  /// The distance that it has come to.
  [[nodiscard]] virtual int distance() const = 0;
  /// Takes a few thousand states. `table` starts at `farthest`, and `seen`, a bit for each rank, at
  /// zero. False once the table is complete.
  virtual bool advance(std::span<std::uint8_t> table, std::span<std::uint64_t> seen) = 0;
};

/// Builds the tables of one set of pattern databases, on whichever threads ask for them.
class DatabaseBuilder {
 public:
  using Fillers = std::vector<std::unique_ptr<TableFiller>>;

  /// `make` is called at most once, when building starts. `states` is about how many it will meet.
  DatabaseBuilder(std::uint64_t states, std::function<Fillers()> make);

  [[nodiscard]] bool ready() const { return ready_.load(std::memory_order_acquire); }
  bool build(const Limits& limits);
  bool build_if_hard(Effort& effort);

  /// Only when ready.
  [[nodiscard]] std::span<const std::uint8_t> table(std::size_t i) const { return tables_[i]; }

 private:
  struct Build {
    std::mutex mutex;  // Held by the thread that is building here.
    std::unique_ptr<TableFiller> filler;
    std::vector<std::uint8_t> table;
    std::vector<std::uint64_t> seen;
  };

  bool build_within(Budget& budget, double share_of_time);
  bool plan(const Budget& budget);
  bool fill(std::size_t place, Budget& budget, const std::function<bool()>& may_go_on);
  void abandon();

  std::uint64_t states_;
  std::function<Fillers()> make_;
  std::mutex planning_;  // Held to lay out the builds, and to declare them ready or lost.
  std::deque<Build> builds_;
  std::vector<std::span<const std::uint8_t>> tables_;
  std::atomic<std::uint64_t> searched_ = 0;
  std::atomic<bool> ready_ = false;
  std::atomic<bool> abandoned_ = false;
};

/// Throws a UsageError: `member` of an abstraction returned `value`, which is not below `count`.
[[noreturn]] void fail_range(const char* member, std::uint64_t value, std::uint64_t count);

}  // namespace statewalk::detail
