#include <atomic>
#include <bit>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/search/pattern_database.hpp>

#include "search/random_digraph.hpp"
#include "support/command.hpp"

using namespace statewalk;
using namespace statewalk::test;
using namespace std::chrono_literals;

namespace {

struct Ranked : Digraph {
  using Digraph::Digraph;
  static int rank(int at) { return at; }
  [[nodiscard]] std::size_t rank_count() const { return arcs.size(); }
  static int project(int at) { return at; }
};

struct Weighted : Ranked {
  using Ranked::Ranked;
  [[nodiscard]] Depth cost(int at, int arc) const { return arcs[at][arc].weight; }
};

struct Paired : Weighted {
  using Weighted::Weighted;
  static int entry(int at) { return at / 2; }
  static int entry_count() { return 5; }
};

/// By brute force, as a table holds it.
int distance_to(Digraph graph, int at) {
  graph.goals.assign(graph.arcs.size(), false);
  graph.goals[at] = true;
  return static_cast<int>(std::min<Depth>(graph.distance_from(graph.starts), 255));
}

/// Some bits of a word, which are flipped one at a time. The distance is the number that are set.
struct Bits {
  using State = std::uint64_t;
  using Transition = int;

  int first;
  int count;
  std::atomic<std::uint64_t>* expanded = nullptr;
  std::atomic<bool>* cancel = nullptr;  // Set by every thousandth expansion.

  static State initial() { return 0; }
  static bool is_goal(State bits) { return bits == 0; }
  void transitions(State /*bits*/, auto&& offer) const {
    if (expanded != nullptr && ++*expanded % 1000 == 0 && cancel != nullptr) *cancel = true;
    for (int bit = 0; bit != count; ++bit) offer(bit);
  }
  static State apply(State bits, int bit) {
    return bits ^ State { 1 } << bit;
  }
  static State rank(State bits) { return bits; }
  [[nodiscard]] State rank_count() const { return State{1} << count; }
  [[nodiscard]] State project(std::uint64_t word) const {
    return word >> first & (rank_count() - 1);
  }
};

bool counts_bits(std::span<const std::uint8_t> table) {
  for (std::size_t bits = 0; bits != table.size(); ++bits) {
    if (table[bits] != std::popcount(bits)) return false;
  }
  return !table.empty();
}

bool ask(PatternDatabases<Bits>& tables, std::uint64_t nodes, const Limits& limits = {}) {
  detail::Budget budget(limits);
  Effort effort(budget, nodes);
  const bool ready = tables.build_if_hard(effort);
  CHECK(budget.alive());
  return ready;
}

}  // namespace

TEST_CASE("a table holds each state's distance from the starts, up to 255") {
  const std::vector<std::vector<Depth>> kinds{{0, 1}, {1, 2, 5}, {0, 84, 85, 254, 1000}};
  for (unsigned seed = 0; seed != 1000; ++seed) {
    CAPTURE(seed);
    const Ranked plain(seed, {1});
    const Paired graph(seed, kinds[seed % kinds.size()]);
    PatternDatabases<Ranked> steps({plain});
    PatternDatabases<Weighted> costs({graph});
    PatternDatabases<Paired> shared({graph});
    REQUIRE((steps.build() && costs.build() && shared.build()));
    const int size = static_cast<int>(graph.arcs.size());
    for (int at = 0; at != size; ++at) {
      CHECK(costs.distance(0, at) == distance_to(graph, at));
      const int partner = std::min(at ^ 1, size - 1);
      CHECK(shared.distance(0, at) ==
            std::min(distance_to(graph, at), distance_to(graph, partner)));
      CHECK(steps.distance(0, at) == distance_to(plain, at));
    }
  }
}

TEST_CASE("several tables are added or maximised") {
  PatternDatabases<Bits> tables({{0, 4}, {4, 14}});
  REQUIRE(tables.build());
  CHECK(counts_bits(tables.table(1)));
  CHECK(tables.sum(0b1'0110'0011U) == 5);
  CHECK(tables.max(0b1'0110'0011U) == 3);
}

TEST_CASE("easy searches never build, and hard ones do once they add up to the tables' size") {
  int made = 0;
  PatternDatabases<Bits> tables(1 << 14, [&] {
    ++made;
    return std::vector<Bits>{{0, 14}};
  });
  for (int i = 0; i != 1000; ++i) REQUIRE_FALSE(ask(tables, 60));
  for (int i = 0; i != 3; ++i) REQUIRE_FALSE(ask(tables, 5000));
  CHECK(made == 0);
  CHECK(ask(tables, 5000));
  CHECK(ask(tables, 0));
  CHECK(made == 1);
}

TEST_CASE("a build that is cut short goes on where it stopped") {
  std::atomic<std::uint64_t> expanded = 0;
  std::atomic<bool> cancel = false;
  PatternDatabases<Bits> tables({{0, 14, &expanded, &cancel}});
  int calls = 1;
  for (; !tables.build({.cancel = &cancel}); ++calls) cancel = false;
  CHECK(calls > 5);
  CHECK(expanded == 1 << 14);
  CHECK(counts_bits(tables.table(0)));
}

TEST_CASE("a search that has used half of its time leaves the building to a later one") {
  PatternDatabases<Bits> tables({{0, 10}});
  const Limits hurried{.time = 100ms};
  detail::Budget late(hurried);
  std::this_thread::sleep_for(51ms);
  Effort effort(late, 1 << 20);
  CHECK_FALSE(tables.build_if_hard(effort));
  CHECK(ask(tables, 1 << 20));
}

TEST_CASE("tables that do not fit leave the search running" * doctest::skip(sanitized)) {
  PatternDatabases<Bits> tables({{0, 30}});
  CHECK_FALSE(ask(tables, std::uint64_t{1} << 40U, {.memory = std::size_t{256} << 20U}));
  PatternDatabases<Bits> vast({{0, 63}, {0, 63}});
  CHECK_FALSE(vast.build());
}

TEST_CASE("progress reports name the table that is being built") {
  std::string activity;
  const Limits limits{.on_progress = [&](const Progress& progress) {
    if (activity.empty()) activity = progress.activity;
  }};
  detail::Budget budget(limits);
  PatternDatabases<Bits> tables(1, [] {
    std::this_thread::sleep_for(5ms);  // So that a report is due.
    return std::vector<Bits>{{0, 8}};
  });
  Effort effort(budget, 1);
  REQUIRE(tables.build_if_hard(effort));
  CHECK(activity == "building pattern database 1 of 1, at distance 0");
}

TEST_CASE("threads share the building, and each state is expanded once") {
  std::atomic<std::uint64_t> expanded = 0;
  PatternDatabases<Bits> tables({{0, 15, &expanded}, {15, 15, &expanded}, {30, 15, &expanded}});
  std::atomic<int> right = 0;
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int i = 0; i != 4; ++i) {
    threads.emplace_back([&] { right += tables.build() && tables.sum(~std::uint64_t{0}) == 45; });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(right == 4);
  CHECK(expanded == 3 << 15);
}

TEST_CASE("a rank beyond rank_count is a usage error") {
  Ranked graph(0, {1});
  graph.starts = {9};
  PatternDatabases<Ranked> tables({graph});
  CHECK_THROWS_WITH_AS(tables.build(), doctest::Contains("`rank` returned 9"), UsageError);
  CHECK_FALSE(tables.ready());
}
