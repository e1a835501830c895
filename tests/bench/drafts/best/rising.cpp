// The longest path of rising numbers in a matrix, from any cell.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Rising {
  using State = grid::Cell;
  using Transition = grid::Direction;
  grid::Grid<int> height;

  std::vector<State> initials() const {
    std::vector<State> all;
    for (int r = 0; r < height.rows(); ++r)
      for (int c = 0; c < height.cols(); ++c) all.push_back({r, c});
    return all;
  }
  bool is_goal(State) const { return true; }
  void transitions(State at, auto&& offer) const {
    for (auto way : grid::four_ways)
      if (height.contains(at + way) && height[at + way] > height[at]) offer(way);
  }
  State apply(State at, Transition way) const { return at + way; }

  static Rising read(judge::Reader& in) {
    auto size = in.size();
    grid::Grid<int> height(size.rows, size.cols, 0);
    for (int r = 0; r < size.rows; ++r)
      for (int c = 0; c < size.cols; ++c) height[{r, c}] = in.integer<int>("a height");
    return {height};
  }
  Question question() const { return longest(); }
};
STATEWALK_PLUGIN(Rising, "rising", "The longest rising path");
