#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <statewalk/core/detail/rules.hpp>

#include "sliding-tiles/puzzle.hpp"
#include "support/command.hpp"

using namespace statewalk;
using namespace statewalk::tiles;
using test::contains;
using test::shell;

namespace {

std::vector<Frame> frames_of(int least_cells, int most) {
  std::vector<Frame> frames;
  for (int rows = 1; rows <= most; ++rows) {
    for (int cols = 1; rows * cols <= most; ++cols) {
      if (rows * cols < least_cells) continue;
      frames.push_back({rows, cols, false});
      frames.push_back({rows, cols, true});
    }
  }
  return frames;
}

std::string flags_for(const Frame& frame) {
  return " --set width=" + std::to_string(frame.cols) +
         (frame.blank_last ? " --set goal=blank-last" : "");
}

std::string line_of(const Board& board) {
  std::string line;
  for (const int tile : board) line += std::to_string(tile) + ' ';
  return line + '\n';
}

/// The rules again, on plain boards. False if the blank would leave the frame.
bool slide(const Frame& frame, Board& board, char way) {
  const auto blank = static_cast<int>(std::ranges::find(board, 0) - board.begin());
  const int row = blank / frame.cols + (way == 'S') - (way == 'N');
  const int col = blank % frame.cols + (way == 'E') - (way == 'W');
  if (row < 0 || row == frame.rows || col < 0 || col == frame.cols) return false;
  std::swap(board[blank], board[row * frame.cols + col]);
  return true;
}

Board goal_of(const Frame& frame) {
  Board goal;
  for (int tile = 1; tile != frame.cells(); ++tile) goal.push_back(tile);
  goal.insert(frame.blank_last ? goal.end() : goal.begin(), 0);
  return goal;
}

/// The distances of the nearest boards to the goal, about `most` of them.
std::map<Board, int> nearest_boards(const Frame& frame, std::size_t most) {
  std::map<Board, int> distances{{goal_of(frame), 0}};
  std::vector<Board> queue{goal_of(frame)};
  for (std::size_t next = 0; next != queue.size() && queue.size() < most; ++next) {
    for (const char way : {'N', 'E', 'S', 'W'}) {
      Board board = queue[next];
      if (!slide(frame, board, way)) continue;
      if (distances.emplace(board, distances.at(queue[next]) + 1).second) queue.push_back(board);
    }
  }
  return distances;
}

void build(Patterns& patterns) {
  const Limits none;
  detail::Budget budget(none);
  Effort effort(budget, std::uint64_t{1} << 40U);
  REQUIRE(patterns.build_if_hard(effort));
}

/// Walks at random, with the packed rules beside the plain ones.
template <int Cells>
void compare_rules(const Frame& frame, std::mt19937& random) {
  const auto frame_tables = std::make_shared<FrameTables<Cells>>(frame, false);
  Board board = goal_of(frame);
  std::ranges::shuffle(board, random);
  const Puzzle<Cells> puzzle(frame_tables, board);
  auto state = puzzle.initial();
  for (int step = 0; step != 40 && frame.cells() > 1; ++step) {
    std::vector<Move> moves;
    detail::for_each_transition(puzzle, state, [&](Move move) { moves.push_back(move); });
    CHECK(std::ssize(moves) == std::ranges::count_if(std::string("NESW"), [&](char way) {
            Board copy = board;
            return slide(frame, copy, way);
          }));
    const Move move = moves[random() % moves.size()];
    const auto next = puzzle.apply(state, move);
    REQUIRE(slide(frame, board, to_string(move).at(0)));
    REQUIRE(puzzle.tiles(next) == board);
    CHECK(puzzle.heuristic(next) == puzzle.heuristic(state) + puzzle.heuristic_change(state, move));

    std::vector<Move> onward;
    std::vector<Move> offered;
    detail::for_each_transition(puzzle, next, [&](Move then) {
      CHECK(puzzle.reverses(move, then) == (puzzle.apply(next, then) == state));
      if (!puzzle.reverses(move, then)) onward.push_back(then);
    });
    puzzle.transitions_after(move, next, [&](Move then, bool allowed) {
      if (allowed) offered.push_back(then);
    });
    CHECK(offered == onward);
    state = next;
  }
}

/// Returns the share of the boards whose estimate is above their Manhattan distance.
template <int Cells>
double check_estimates(const Frame& frame, Patterns& patterns, std::size_t boards) {
  build(patterns);
  const auto frame_tables = std::make_shared<FrameTables<Cells>>(frame, false);
  const auto distances = nearest_boards(frame, boards);
  int better = 0;
  for (const auto& [board, distance] : distances) {
    const Puzzle<Cells> plain(frame_tables, board);
    const PatternPuzzle<Cells> puzzle(plain, patterns);
    const int estimate = puzzle.heuristic(puzzle.initial());
    REQUIRE(estimate <= distance);
    better += estimate > plain.heuristic(plain.initial());
    detail::for_each_transition(puzzle, puzzle.initial(), [&](Move move) {
      const auto next = puzzle.apply(puzzle.initial(), move);
      const PatternPuzzle<Cells> afresh({frame_tables, plain.tiles(next.board)}, patterns);
      REQUIRE(next.entries == afresh.initial().entries);
    });
  }
  return better / static_cast<double>(distances.size());
}

}  // namespace

TEST_CASE("packed moves are the plain moves, in every frame") {
  std::mt19937 random(15);
  for (const Frame& frame : frames_of(1, most_cells)) {
    CAPTURE(flags_for(frame));
    CAPTURE(frame.rows);
    if (frame.cells() <= 16) compare_rules<16>(frame, random);
    compare_rules<most_cells>(frame, random);
  }
}

TEST_CASE("rank numbers the boards in lexicographic order") {
  Board board{0, 1, 2, 3, 4, 5};
  std::uint64_t place = 0;
  do {
    CHECK(Packed<16>::of(board).rank(6) == place++);
  } while (std::ranges::next_permutation(board).found);
  board = goal_of({4, 4});
  std::ranges::reverse(board);
  CHECK(Packed<16>::of(board).rank(16) == 20'922'789'888'000 - 1);
}

TEST_CASE("every board of up to six cells gets the answer of breadth-first search") {
  for (const Frame& frame : frames_of(1, 6)) {
    const auto distances = nearest_boards(frame, 1000);
    std::string boards;
    std::string answers;
    Board board = goal_of({frame.rows, frame.cols});
    do {
      boards += line_of(board);
      answers += distances.contains(board) ? std::to_string(distances.at(board)) : "unsolvable";
      answers += '\n';
    } while (std::ranges::next_permutation(board).found);
    CAPTURE(flags_for(frame));
    CHECK(shell("statewalk solve sliding-tiles" + flags_for(frame), boards).out == answers);
  }
}

TEST_CASE("in larger frames, boards near the goal are solved, and with two tiles swapped are not") {
  for (const Frame& frame : {Frame{4, 4, true}, {3, 6}, {12, 2, true}, {5, 5}, {25, 1}}) {
    std::string boards;
    std::string answers;
    for (const auto& [near, distance] : nearest_boards(frame, 500)) {
      Board swapped = near;
      std::iter_swap(std::ranges::find(swapped, 3), std::ranges::find(swapped, 14));
      boards += line_of(near) + line_of(swapped);
      answers += std::to_string(distance) + "\nunsolvable\n";
    }
    CAPTURE(flags_for(frame));
    CHECK(shell("statewalk solve sliding-tiles" + flags_for(frame), boards).out == answers);
  }
}

TEST_CASE("in every frame, each tile is in exactly one group") {
  for (const Frame& frame : frames_of(1, most_cells)) {
    CAPTURE(flags_for(frame));
    CAPTURE(frame.rows);
    for (const auto& patterns : pattern_sets_by_size(frame)) {
      for (int tile = 1; tile != frame.cells(); ++tile) {
        const Patterns::Entries& step = patterns->step(tile, Slide::west);
        const auto groups = step.begin() + most_groups(frame.cells() <= 16 ? 16 : most_cells);
        const auto moves_straight = [](std::uint64_t pair) { return pair << 32U != 0; };
        CHECK(std::count_if(step.begin(), groups, moves_straight) == 1);
      }
    }
  }
}

TEST_CASE("pattern databases never overestimate, and beat the Manhattan distance") {
  for (const Frame& frame : {Frame{2, 3}, {3, 2, true}, {2, 4, true}, {3, 3}, {3, 3, true}}) {
    CAPTURE(flags_for(frame));
    for (const auto& patterns : pattern_sets_by_size(frame)) {
      CHECK(check_estimates<16>(frame, *patterns, 3000) > 0.2);
    }
  }
  Patterns corner({5, 5, true}, {{23, 18, 13}, {19, 14}, {22, 17, 16}, {12, 8, 9}, {21, 11, 7}});
  CHECK(check_estimates<most_cells>({5, 5, true}, corner, 3000) > 0);
}

TEST_CASE("the moves do not depend on the heuristic, the threads, or when tables become ready") {
  std::mt19937 random(8);
  const Frame frame{3, 4, true};
  std::string boards;
  for (int i = 0; i != 30; ++i) {
    Board board = goal_of(frame);
    std::ranges::shuffle(board, random);
    boards += line_of(board);
  }
  const auto moves = [&](const std::string& flags) {
    return shell("statewalk solve sliding-tiles --format json" + flags_for(frame) + flags +
                     R"( | grep -o '"moves": *\[[^]]*')",
                 boards)
        .out;
  };
  const std::string plain = moves(" --set heuristic=manhattan --threads 1");
  CHECK(std::ranges::count(plain, '\n') > 5);
  CHECK(moves(" --threads 1") == plain);
  CHECK(moves(" --threads 4") == plain);
}

TEST_CASE("without its pruner an unsolvable board is still found out") {
  const auto ran =
      shell("statewalk solve sliding-tiles --pruners none", "0 2 1 3\n0 2 1 3 4 5 6 7 8");
  CHECK(ran.out == "unsolvable\nunsolvable\n");
}

TEST_CASE("a board that is no permutation of a rectangle's cells is refused with the cause") {
  const auto error = [](const std::string& board, const std::string& flags = "") {
    const auto ran = shell("statewalk solve sliding-tiles" + flags, board);
    CHECK(ran.exit_code == 2);
    return ran.err;
  };
  CHECK(contains(error("1 2 1 0\n"), ":1:5: case 1: this board has a second tile 1"));
  CHECK(contains(error("1 X 2 0\n"), "second blank"));
  CHECK(contains(error("0 1 2 3 4 5\n"), "--set width=N"));
  CHECK(contains(error("0 1 2 3 4 5\n", " --set width=4"), "no multiple of the width"));
  CHECK(contains(error("1 5 2 3\n4 0 6 7\n"), "one line"));
  CHECK(contains(error(line_of(goal_of({6, 6}))), "the most is 25"));
  CHECK(contains(error("0\n", " --set goal=last"), "blank-last"));
}
