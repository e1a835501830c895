#include "walk/methods/portfolio.hpp"

#include "walk/methods/bounds.hpp"
#include "walk/methods/chain_search.hpp"
#include "walk/methods/grow.hpp"
#include "walk/methods/maze.hpp"
#include "walk/methods/verdict.hpp"

namespace statewalk::detail::methods {
namespace {

/// Up to this many solutions, meeting them one by one may beat counting them all...
constexpr std::uint64_t few_solutions = 1U << 20U;
/// ...in a maze of at least this many cells.
constexpr Place large_maze = 100;
/// Before counting a walk's variants, lengthen it to at most this many steps above the shortest, so
/// that rerouting has enough variants to find.
constexpr Depth room_to_vary = 40;

/// The tests that need no look at the board.
Verdict test_ends(const grid::Walk& walk, const Question& question) {
  const Depth apart = manhattan(walk.starts.front(), *walk.target);
  const bool is_exact = question.ask == Ask::exactly;
  if (is_exact && (question.bound - apart) % 2 != 0) return wrong_parity(apart);
  if (question.bound < apart) return too_far_apart(apart);
  if (apart != 0) return {};
  if (is_exact && question.bound != 0) return starts_on_target();
  return {.status = Status::solved, .method = names::distance, .count = 1};
}

/// A question about a maze in which the target is within reach and is not the start.
class Portfolio {
 public:
  /// Unless `is_bare`, the puzzle has rules that may forbid a walk of the maze.
  Portfolio(Maze& maze, bool is_bare, const Question& question, const Backtracker& backtrack,
            Budget& budget)
      : maze_(maze),
        is_bare_(is_bare),
        question_(question),
        backtrack_(backtrack),
        budget_(budget) {}

  Verdict run() {
    Verdict verdict = find();
    if (!question_.counts || verdict.status != Status::solved) return verdict;
    Verdict counted = count(verdict.walk);
    if (counted.status == Status::solved) counted.walk = std::move(verdict.walk);
    return counted;
  }

 private:
  [[nodiscard]] bool fixes_length() const {
    return question_.ask == Ask::exactly || question_.ask == Ask::longest;
  }

  void split() {
    if (search_) return;
    trim(maze_, question_.bound, &budget_);
    chain_ = chain_of(maze_, &budget_);
    search_.emplace(chain_, backtrack_, budget_);
  }

  Verdict find() {
    if (!fixes_length() || question_.bound == maze_.distance()) {
      return found_by(names::distance, shortest_walk(maze_));
    }
    if (question_.ask == Ask::longest) {
      split();
      return search_->longest(is_bare_);
    }
    const Depth length = question_.bound;
    if (const Depth most = colour_bound(maze_); most < length) {
      return too_long(names::colours, most);
    }
    if (backtrack_) {
      Grower grower(maze_, shortest_walk(maze_), &budget_);
      grower.bulge(length);
      if (grower.length() == length) return found_by(names::grow, grower.walk());
    }
    split();
    if (!budget_.spend(maze_.spots.size())) return {.method = names::blocks};
    const Depth cells = chain_.total([](const Maze& block) { return block.size() - 1; });
    if (cells < length) return too_long(names::blocks, cells);
    if (const Depth most = chain_.total(colour_bound); most < length) {
      return too_long(names::colours, most);
    }
    return search_->exactly(length);
  }

  Verdict count(const Steps& walk) {
    const std::uint64_t enough = question_.max_solutions;
    const Depth distance = maze_.distance();
    const Depth ceiling = question_.ask == Ask::longest    ? std::ssize(walk)
                          : question_.ask == Ask::shortest ? distance
                                                           : question_.bound;
    if (ceiling < distance + 2) {
      const Count walks = count_shortest_walks(maze_, enough, budget_);
      if (budget_.stopped()) return {.method = names::distance};
      return {.status = Status::solved, .method = names::distance, .count = walks};
    }
    if (backtrack_ && enough <= few_solutions && maze_.size() >= large_maze) {
      Grower grower(maze_, walk, &budget_);
      if (!fixes_length()) grower.bulge(std::min(ceiling - 1, distance + room_to_vary));
      if (grower.count_variants(enough, budget_) >= enough) {
        return {.status = Status::solved, .method = names::grow, .count = enough};
      }
    }
    split();
    std::optional<Span> lengths;
    if (fixes_length()) {
      lengths = {ceiling, ceiling};
    } else if (ceiling < chain_.total(colour_bound)) {
      lengths = Span{distance, ceiling - (ceiling - distance) % 2};
    }
    Verdict verdict = count_walks(chain_, search_->spans(), lengths, backtrack_, budget_);
    if (enough != unlimited && verdict.count > enough) verdict.count = enough;
    return verdict;
  }

  Maze& maze_;
  bool is_bare_;
  const Question& question_;
  const Backtracker& backtrack_;
  Budget& budget_;
  Chain chain_;
  std::optional<ChainSearch> search_;
};

}  // namespace

Verdict decide(const grid::Walk& walk, const Question& question, const Backtracker& backtrack,
               Budget& budget) {
  if (!budget.spend()) return {.method = names::distance};
  if (Verdict verdict = test_ends(walk, question); verdict.decided()) return verdict;
  if (backtrack && question.ask == Ask::exactly && !question.counts) {
    Verdict verdict = probe(walk, question.bound, budget);
    if (verdict.decided() || budget.stopped()) return verdict;
  }
  Maze maze = maze_of(walk, question.bound, budget);
  if (budget.stopped()) return {.method = names::distance};
  if (maze.target == nowhere) return out_of_reach(question.bound);
  const bool is_bare = !walk.allows && walk.pruners.empty();
  return Portfolio(maze, is_bare, question, backtrack, budget).run();
}

}  // namespace statewalk::detail::methods
