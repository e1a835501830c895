// Zip: cover every cell with one line, which passes the numbers 1, 2, 3, ... in that order.
#include <statewalk/plugin.hpp>
using namespace statewalk;

struct Zip {
  grid::Grid<int> numbers;          // 0 where there is none.
  std::vector<grid::Cell> marks{};  // Where 1, 2, 3, ... are.

  grid::Walk walk() const {
    return {.board = {numbers.rows(), numbers.cols(), '.'},
            .starts = {marks.front()},
            .target = marks.back(),
            .allows = [this](const grid::WalkView& so_far, grid::Cell next) {
              return numbers[next] < 2 || !so_far.is_free(marks[numbers[next] - 2]);
            }};
  }
  Question question() const { return exactly(static_cast<Depth>(numbers.size()) - 1); }

  static Zip read(judge::Reader& in) {
    Zip zip{in.table(in.size(), [&] { return in.integer<int>("a number or 0", {0, 999}); })};
    for (int n = 1; n <= std::max(2, std::ranges::max(zip.numbers)); ++n) {
      if (zip.numbers.find_all(n).size() != 1) in.fail(judge_line("there must be one ", n));
      zip.marks.push_back(zip.numbers.find(n));
    }
    return zip;
  }
};
STATEWALK_PLUGIN(Zip, "zip", "Cover every cell, passing the numbers in order");
