#include <atomic>
#include <chrono>
#include <mutex>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/solve.hpp>

using namespace statewalk;

namespace {

struct Threads {
  std::mutex mutex;
  std::set<std::thread::id> seen;
};

/// A ragged tree whose state is the digits of its path. Now and then it dawdles, so that a small
/// search lasts long enough to be split, and notes the thread that it is on.
template <bool TreeLike>
struct Ragged {
  using State = std::uint64_t;
  using Transition = int;
  static constexpr bool tree_like = TreeLike;

  std::uint64_t seed;
  Threads* threads;
  std::uint64_t rarity = 4001;
  bool throws = false;
  unsigned height = 11;

  [[nodiscard]] std::uint64_t mix(State state) const {
    return (state * 0x9E3779B97F4A7C15U ^ seed << 40U) * 0xD6E8FEB86659FD93U >> 33U;
  }
  static std::vector<State> initials() { return {4, 5}; }
  [[nodiscard]] bool is_goal(State state) const {
    return state >> 2U * (height - 1) != 0 && mix(state) % rarity == 0;
  }
  void transitions(State state, auto&& offer) const {
    if (mix(state) % 512 == 0) dawdle();
    if (state >> 2U * (height + 1) != 0) return;
    for (int digit = 0; digit < 3; ++digit) offer(digit, mix(state + digit) % 9 != 0);
  }
  static State apply(State state, int digit) { return 4 * state + digit; }

  void dawdle() const {
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    const std::lock_guard lock(threads->mutex);
    threads->seen.insert(std::this_thread::get_id());
    if (throws && threads->seen.size() > 1) throw std::runtime_error("from the rules");
  }
};

/// Many starts, each with a few moves in a line. It dawdles as `Ragged` does.
struct ManyStarts {
  using State = int;
  using Transition = int;
  static constexpr bool tree_like = true;
  static constexpr int starts = 4000;

  std::atomic<int>* listings;

  [[nodiscard]] std::vector<State> initials() const {
    ++*listings;
    std::vector<State> all(starts);
    std::iota(all.begin(), all.end(), 0);
    return all;
  }
  static bool is_goal(State /*state*/) { return true; }
  static void transitions(State state, auto&& offer) {
    if (state == 1) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    if (state % 8 != 0) offer(1);
  }
  static State apply(State state, int step) { return state - step; }
};

Options on_threads(unsigned threads) {
  return {.engine = Engine::dfs, .limits = {.threads = threads}};
}

template <bool TreeLike>
void compare_with_one_thread(std::uint64_t seed, const Question& question) {
  Threads threads;
  const Ragged<TreeLike> problem{seed, &threads, seed % 2 == 0 ? 4001U : 20011U};
  const auto one = solve(problem, question, on_threads(1));
  const auto many = solve(problem, question, on_threads(4));
  CHECK(many.status == one.status);
  CHECK(many.count == one.count);
  CHECK(many.cost == one.cost);
  CHECK(many.path.start == one.path.start);
  CHECK(many.path.moves == one.path.moves);
}

}  // namespace

TEST_CASE("several threads give the answer, count and path of one") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    for (const Question question : {exactly(11), at_most(11), any(), longest(), shortest()}) {
      CAPTURE(static_cast<int>(question.ask));
      compare_with_one_thread<true>(seed, question);
      compare_with_one_thread<true>(seed, question.counted(seed == 0 ? 3 : unlimited));
    }
    compare_with_one_thread<false>(seed, longest());
    compare_with_one_thread<false>(seed, any().counted());
  }
}

TEST_CASE("a search that is split generates each node once, on no more threads than allowed") {
  Threads threads;
  const Ragged<true> problem{1, &threads};
  for (const Question question : {exactly(11).counted(), any().counted()}) {
    const auto one = solve(problem, question, on_threads(1));
    threads.seen.clear();
    CHECK(solve(problem, question, on_threads(3)).statistics.nodes == one.statistics.nodes);
    CHECK(threads.seen.size() <= 3);
  }
}

TEST_CASE("a search that is split does not list the starts again for each of them") {
  std::atomic<int> listings = 0;
  const ManyStarts problem{&listings};
  CHECK(depth_first_search(problem, longest(), on_threads(2)).cost == 7);
  CHECK(depth_first_search(problem, at_most(7).counted(), on_threads(2)).count ==
        ManyStarts::starts / 8 * 36);
  CHECK(listings < 20);
}

TEST_CASE("under a node limit a search stays on one thread") {
  Threads threads;
  Options options = on_threads(4);
  options.limits.nodes = 1'000'000'000;
  CHECK(solve(Ragged<true>{1, &threads}, any().counted(), options).solved());
  CHECK(threads.seen.size() == 1);
}

// In the next two, the tree is far too large to finish. So the search lasts until a second thread
// has taken part, however long the system keeps that thread waiting.

TEST_CASE("an exception on any thread reaches the caller") {
  Threads threads;
  const Ragged<true> endless{.seed = 1, .threads = &threads, .throws = true, .height = 30};
  CHECK_THROWS_AS(solve(endless, any().counted(), on_threads(4)), std::runtime_error);
}

TEST_CASE("a long search is split among threads, and another thread can cancel them all") {
  Threads threads;
  std::atomic<bool> cancel = false;
  Options options = on_threads(4);
  options.limits.cancel = &cancel;
  std::thread canceller([&] {
    for (bool split = false; !split; std::this_thread::yield()) {
      const std::lock_guard lock(threads.mutex);
      split = threads.seen.size() > 1;
    }
    cancel = true;
  });
  const Ragged<true> endless{.seed = 1, .threads = &threads, .height = 30};
  const auto result = solve(endless, any().counted(), options);
  canceller.join();
  CHECK(result.status == Status::unknown);
  CHECK(result.stopped_by == Stop::cancelled);
}

TEST_CASE("a time slice outlasts the replay that begins it, and the naming that ends it") {
  using namespace std::chrono_literals;
  CHECK(detail::time_slice(1, 1s, true) >= 4s);
  CHECK(detail::time_slice(100'000, {}, true) > detail::time_slice(1, {}, true));
  CHECK(detail::time_slice(1, {}, false) > detail::time_slice(1, {}, true));
}
