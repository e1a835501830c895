// Each bound and method on its own, against brute force.

#include <functional>
#include <set>

#include <doctest/doctest.h>

#include "walk/mazes.hpp"
#include "walk/methods/block_search.hpp"
#include "walk/methods/blocks.hpp"
#include "walk/methods/bounds.hpp"
#include "walk/methods/grow.hpp"
#include "walk/methods/maze.hpp"
#include "walk/methods/portfolio.hpp"
#include "walk/methods/pruners.hpp"
#include "walk/methods/sweep.hpp"

using namespace statewalk;
using namespace statewalk::test;
using namespace statewalk::detail::methods;
using detail::Budget;

namespace {

using Set = std::set<Depth>;
const Limits no_limits;

struct Crossing {
  grid::Walk walk;
  Census census;
  Maze maze;
};

struct Example : Crossing {
  std::vector<Crossing> blocks;
};

/// The puzzle of crossing one block of `walk`.
grid::Walk walk_in(const Maze& block, grid::Walk walk) {
  walk.board = {walk.board.rows(), walk.board.cols(), 'X'};
  for (const Maze::Spot& spot : block.spots) walk.board[spot.cell] = '.';
  walk.starts = {block[Maze::start].cell};
  walk.target = block[block.target].cell;
  return walk;
}

Example example_of(const grid::Walk& walk) {
  Budget budget(no_limits);
  Example example{{walk, census_of(walk), maze_of(walk, unbounded, budget)}, {}};
  if (example.maze.target == nowhere) return example;
  for (const Chain::Block& block : chain_of(example.maze).blocks) {
    const grid::Walk across = walk_in(block.maze, walk);
    example.blocks.push_back({across, census_of(across), block.maze});
  }
  return example;
}

/// Calls `test` for random mazes that have a walk.
void for_examples(const std::function<void(const Example&, Budget&)>& test) {
  static const std::vector<Example> examples = [] {
    std::vector<Example> all;
    for (unsigned seed = 0; seed != 1200; ++seed) all.push_back(example_of(small_walk(seed)));
    return all;
  }();
  for (std::size_t seed = 0; seed != examples.size(); ++seed) {
    const Example& example = examples[seed];
    INFO("seed ", seed, text_of(example.walk));
    REQUIRE((example.maze.target == nowhere) == example.census.empty());
    Budget budget(no_limits);
    if (!example.census.empty()) test(example, budget);
  }
}

Set set_of(const Lengths& lengths) {
  Set set;
  for (const Span span : lengths.spans()) {
    for (Depth length = span.least; length <= span.most; length += 2) set.insert(length);
  }
  return set;
}

Set set_of(const Census& census) {
  Set set;
  for (const auto& [length, walks] : census) set.insert(length);
  return set;
}

Chain chain_for(const grid::Walk& walk) {
  Budget budget(no_limits);
  return chain_of(maze_of(walk, unbounded, budget));
}

bool is_cut_by(Bound bound, const std::vector<std::string>& rows, Depth steps) {
  Budget budget(no_limits);
  return rules_out(bound, maze_of(walk_on(rows), steps, budget), {steps, steps}, nullptr);
}

}  // namespace

TEST_CASE("sets of lengths add, subtract and sum as plain sets do") {
  std::mt19937 random(1);
  const auto some = [&] {
    Lengths lengths;
    for (Depth length = 1; length < 24; length += 2) {
      if (random() % 2 == 0) lengths.append({length, length});
    }
    return lengths;
  };
  for (int round = 0; round != 500; ++round) {
    CAPTURE(round);
    const Lengths a = some();
    const Lengths b = some();
    Set both = set_of(b);
    Set rest;
    Set sums;
    for (const Depth length : set_of(a)) {
      both.insert(length);
      if (!set_of(b).contains(length)) rest.insert(length);
      for (const Depth other : set_of(b)) sums.insert(length + other);
    }
    CHECK(set_of(a.with(b)) == both);
    CHECK(set_of(a.without(b)) == rest);
    CHECK(set_of(a.plus(b)) == sums);
    for (Depth total = 0; total != 50; ++total) {
      const std::optional<Depth> share = a.share_of(total, b);
      REQUIRE(share.has_value() == sums.contains(total));
      if (share) CHECK((a.contains(*share) && b.contains(total - *share)));
    }
  }
}

TEST_CASE("breadth-first search finds and counts the shortest walks") {
  for_examples([](const Example& example, Budget& budget) {
    const auto [length, walks] = *example.census.begin();
    const Steps steps = shortest_walk(example.maze);
    CHECK(std::ssize(steps) == length);
    CHECK(replays(example.walk, steps));
    CHECK(count_shortest_walks(example.maze, unlimited, budget) == walks);
    CHECK(count_shortest_walks(example.maze, 3, budget) == std::min<std::uint64_t>(walks, 3));
  });
}

TEST_CASE("the walks of a chain are those of its blocks, one after another") {
  for_examples([](const Example& example, Budget&) {
    const Chain chain = chain_of(example.maze);
    Census product{{std::ssize(chain.bridges), 1}};
    std::vector<Steps> parts;
    for (const Crossing& block : example.blocks) {
      Census next;
      for (const auto& [length, walks] : block.census) {
        for (const auto& [before, others] : product) next[before + length] += walks * others;
      }
      product = next;
      parts.push_back(shortest_walk(block.maze));
    }
    CHECK(product == example.census);
    CHECK(replays(example.walk, chain.join(parts)));
  });
}

TEST_CASE("no bound rules out a length that a walk has") {
  for_examples([](const Example& example, Budget& budget) {
    for (const auto& [length, walks] : example.census) {
      for (const Bound bound : {Bound::blocks, Bound::colours, Bound::matching}) {
        CAPTURE(length);
        CAPTURE(bound);
        CHECK(!rules_out(bound, maze_of(example.walk, length, budget), {length, length}, nullptr));
        CHECK(!rules_out(bound, example.maze, {length, unbounded}, nullptr));
      }
    }
  });
}

TEST_CASE("each bound cuts what the one before it cannot") {
  CHECK(is_cut_by(Bound::blocks, {"SXD", "..."}, 2));

  const std::vector<std::string> side_room{"S.D", "X.X", "..."};
  CHECK(!is_cut_by(Bound::blocks, side_room, 2));
  CHECK(is_cut_by(Bound::blocks, side_room, 6));

  const std::vector<std::string> scarce_ends{".S.", "...", ".D."};
  CHECK(!is_cut_by(Bound::blocks, scarce_ends, 8));
  CHECK(is_cut_by(Bound::colours, scarce_ends, 8));

  int only_by_matching = 0;
  for_examples([&](const Example& example, Budget&) {
    for (const Crossing& block : example.blocks) {
      const Depth by_matching = matching_bound(block.maze, {});
      CHECK(by_matching <= colour_bound(block.maze));
      only_by_matching += by_matching < colour_bound(block.maze) ? 1 : 0;
    }
  });
  CHECK(only_by_matching > 10);
}

TEST_CASE("every walk exceeds the shortest by a multiple of its block's period") {
  int beyond_parity = 0;
  for_examples([&](const Example& example, Budget&) {
    for (const Crossing& block : example.blocks) {
      const Depth period = period_of(block.maze, junctions_of(block.maze));
      beyond_parity += period != 2 ? 1 : 0;
      for (const auto& [length, walks] : block.census) {
        const Depth excess = length - block.maze.distance();
        CHECK((period == 0 ? excess : excess % period) == 0);
      }
    }
  });
  CHECK(beyond_parity > 50);
}

TEST_CASE("the probe is right whenever it decides, and decides most small cases") {
  int asked = 0;
  int decided = 0;
  for_examples([&](const Example& example, Budget& budget) {
    const grid::Walk& walk = example.walk;
    if (walk.exits.size() != 0) return;
    for (Depth length = manhattan(walk.starts[0], *walk.target); length < 70; length += 2) {
      CAPTURE(length);
      const Verdict verdict = probe(walk, length, budget);
      asked += example.census.contains(length) ? 1 : 0;
      if (!verdict.decided()) continue;
      REQUIRE((verdict.status == Status::solved) == example.census.contains(length));
      if (verdict.status != Status::solved) continue;
      ++decided;
      CHECK(std::ssize(verdict.walk) == length);
      CHECK(replays(walk, verdict.walk));
    }
  });
  CHECK(decided * 10 > asked * 9);
}

TEST_CASE("reworking windows keeps a walk valid, and brings it near the longest") {
  for (unsigned seed = 0; seed != 6; ++seed) {
    std::mt19937 random(seed);
    grid::Walk walk = random_walk(random, 18, 18, 10);
    if (seed % 2 != 0) {
      walk.exits = {18, 18, grid::all_ways};
      for (int cell = 0; cell != 20; ++cell) walk.exits[walk.board.cell(random() % 324)] = 0b0111;
    }
    INFO("seed ", seed, text_of(walk));
    Budget budget(no_limits);
    for (const Chain::Block& block : chain_for(walk).blocks) {
      Steps steps = random_steps(block.maze, seed);
      CHECK(replays(walk_in(block.maze, walk), steps));
      const Depth most = matching_bound(block.maze, {});
      rework_windows(block.maze, steps, most, 128, budget);
      CHECK(replays(walk_in(block.maze, walk), steps));
      CHECK(std::ssize(steps) * 10 >= most * 9);
    }
  }
}

TEST_CASE("rooms with several doors are swept room by room") {
  grid::Walk walk = open_walk(29, 29);
  for (std::size_t i = 0; i != walk.board.size(); ++i) {
    const grid::Cell at = walk.board.cell(i);
    const bool is_wall = at.row % 10 == 9 || at.col % 10 == 9;
    if (is_wall && at.row % 10 != 4 && at.col % 10 != 4) walk.board[at] = 'X';
  }
  Budget budget(no_limits);
  CHECK(Plans(chain_for(walk).blocks[0].maze, budget).width() <= 15);
}

TEST_CASE("a grown walk always replays, and nearly always reaches a feasible length") {
  int tries = 0;
  int reached = 0;
  for_examples([&](const Example& example, Budget& budget) {
    Steps steps = shortest_walk(example.maze);
    // From the longest down, so that it has to shrink as well.
    for (auto entry = example.census.rbegin(); entry != example.census.rend(); ++entry) {
      Grower grower(example.maze, steps);
      grower.bulge(entry->first);
      grower.reroute(entry->first, 500, 0, budget);
      steps = grower.walk();
      CHECK(replays(example.walk, steps));
      CHECK(grower.count_variants(20, budget) <= example.census.at(grower.length()));
      ++tries;
      reached += std::ssize(steps) == entry->first ? 1 : 0;
    }
  });
  CHECK(reached * 10 > tries * 9);
}

TEST_CASE("a sweep finds every length of a block, with a walk for each") {
  for_examples([](const Example& example, Budget& budget) {
    for (const Crossing& block : example.blocks) {
      const Set lengths = set_of(block.census);
      const Plans plans(block.maze, budget);
      const Span all{block.maze.distance(), colour_bound(block.maze)};
      CHECK(set_of(sweep_lengths(plans[0], all, no_beam, {}, budget)->found) == lengths);
      for (Depth length = all.least; length <= all.most; length += 2) {
        CAPTURE(length);
        const auto swept =
            sweep_lengths(plans[length / 2], {length, length}, no_beam, length, budget);
        REQUIRE(swept->found.contains(length) == lengths.contains(length));
        if (swept->found.empty()) continue;
        CHECK(std::ssize(swept->walk) == length);
        CHECK(replays(block.walk, swept->walk));
      }
    }
  });
}

TEST_CASE("a beam finds only true lengths, and owns up to those it may have lost") {
  int lost = 0;
  for_examples([&](const Example& example, Budget& budget) {
    for (const Crossing& block : example.blocks) {
      const Set lengths = set_of(block.census);
      const Span all{block.maze.distance(), colour_bound(block.maze)};
      const auto swept = sweep_lengths(Plans(block.maze, budget)[0], all, 2, {}, budget);
      CHECK(std::ranges::includes(lengths, set_of(swept->found)));
      for (const Depth length : lengths) {
        if (swept->found.contains(length)) continue;
        CHECK(length <= swept->lost_up_to);
        ++lost;
      }
    }
  });
  CHECK(lost > 100);
}

TEST_CASE("sweeps in every order, and with either kind of frontier, agree on larger mazes") {
  for (unsigned seed = 0; seed != 6; ++seed) {
    std::mt19937 random(seed);
    const grid::Walk walk = random_walk(random, 10, 11, 10);
    INFO("seed ", seed, text_of(walk));
    Budget budget(no_limits);
    for (const Chain::Block& block : chain_for(walk).blocks) {
      const Plans plans(block.maze, budget);
      const Span all{block.maze.distance(), colour_bound(block.maze)};
      const Set lengths = set_of(sweep_lengths(plans[0], all, no_beam, {}, budget)->found);
      for (std::size_t turn = 1; turn != 4; ++turn) {
        Plan plan = plans[turn];
        if (turn == 3) plan.width = widest_sweep;  // Too wide for LengthBounds' tables, too.
        const auto swept = sweep_lengths(plan, all, no_beam, all.most, budget);
        CHECK(set_of(swept->found) == lengths);
        CHECK(std::ssize(swept->walk) == *lengths.rbegin());
        CHECK(replays(walk_in(block.maze, walk), swept->walk));
      }
    }
  }
}

TEST_CASE("a sweep too large to keep whole still traces its walk") {
  const grid::Walk walk = open_walk(9, 90);
  const Chain chain = chain_for(walk);
  Budget budget(no_limits);
  const auto swept =
      sweep_lengths(Plans(chain.blocks[0].maze, budget)[0], {97, 809}, no_beam, 501, budget);
  CHECK(swept->found.spans().size() == 1);
  CHECK(swept->walk.size() == 501);
  CHECK(replays(walk, swept->walk));
}

TEST_CASE("length bounds are the same whether all their tables are kept or only some") {
  const Chain chain = chain_for(open_walk(8, 8));
  Budget budget(no_limits);
  const Plan plan = Plans(chain.blocks[0].maze, budget)[0];
  Plan padded = plan;
  padded.width = 18;
  LengthBounds whole(plan, LengthBounds::Aim::most, true, budget);
  LengthBounds partial(padded, LengthBounds::Aim::most, true, budget);
  for (std::size_t turn = 0; turn != 2 * plan.stages.size(); ++turn) {
    const std::size_t stage = turn * 7 % (plan.stages.size() - 1);
    const Slots frontier = plan.stages[stage + 1].passing | plan.stages[stage + 1].closing;
    for (Slots used = frontier; used != 0; used = (used - 1) & frontier) {
      REQUIRE(whole.after(stage)[used] == partial.after(stage)[used]);
    }
  }
}
