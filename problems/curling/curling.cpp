// Curling 2.0 (POJ 3009). A thrown stone slides until it stops on the goal or before a block, which
// it breaks. Off the rink it is lost. What are the fewest throws to the goal, if ten are enough?

#include <boost/container/flat_set.hpp>

#include <statewalk/plugin.hpp>

namespace {
using namespace statewalk;

struct Curling {
  struct State {
    grid::Cell stone;
    boost::container::flat_set<grid::Cell> broken{};  // Few, however large the rink.
  };
  struct Transition {
    grid::Direction way;
    grid::Cell from;
    grid::Cell to;
  };
  static constexpr bool tree_like = true;  // Every throw breaks a block or ends the game.
  static constexpr judge::Format format{.framing = judge::terminator(2)};

  grid::Grid<char> rink;  // 0 empty, 1 block, 2 start, 3 goal.
  grid::Cell goal = rink.find('3');

  bool is_block(const State& state, grid::Cell at) const {
    return rink[at] == '1' && !state.broken.contains(at);
  }

  State initial() const { return {rink.find('2')}; }
  bool is_goal(const State& state) const { return state.stone == goal; }
  void transitions(const State& state, auto&& offer) const {
    if (is_goal(state)) return;
    for (const grid::Direction way : grid::four_ways) {
      grid::Cell hit = state.stone + way;
      while (rink.contains(hit) && hit != goal && !is_block(state, hit)) hit += way;
      const grid::Cell stop = hit == goal ? goal : hit - way;
      if (rink.contains(hit) && stop != state.stone) offer(Transition{way, state.stone, stop});
    }
  }
  void apply(State& state, const Transition& move) const {
    state.stone = move.to;
    if (move.to != goal) state.broken.insert(move.to + move.way);
  }
  void undo(State& state, const Transition& move) const {
    state.stone = move.from;
    if (move.to != goal) state.broken.erase(move.to + move.way);
  }
  /// A throw changes the row or the column, never both.
  int heuristic(const State& state) const {
    return (state.stone.row != goal.row) + (state.stone.col != goal.col);
  }

  static Curling read(judge::Reader& in) {
    return {in.grid(in.size_width_first({1, 20}, {1, 20}), "01", judge::once("23"))};
  }
  Question question() const { return shortest(10); }
  std::string output(const Outcome& result) const {
    return std::to_string(result.solved() ? result.length : -1);
  }

  std::string name(const Transition& move) const { return to_string(move.way); }
  grid::Cell position(const State& state) const { return state.stone; }
  grid::Grid<char> board() const { return draw(initial()); }
  grid::Grid<char> draw(const State& state) const {
    grid::Grid<char> picture(rink.rows(), rink.cols(), '.');
    for (const grid::Cell at : rink.find_all('1')) picture[at] = is_block(state, at) ? '#' : '.';
    picture[goal] = 'G';
    picture[state.stone] = 'o';
    return picture;
  }
};

}  // namespace

STATEWALK_PLUGIN(Curling, "curling", "Fewest throws of a stone that breaks blocks (POJ 3009)");
