#include <map>
#include <string>
#include <tuple>

#include <doctest/doctest.h>

#include <statewalk/check.hpp>

#include "check/planted.hpp"
#include "support/command.hpp"

namespace statewalk::test {
namespace {

using Verdict = CheckReport::Verdict;

CheckOptions with_flaw(const std::string& flaw, std::uint64_t seed = 1) {
  CheckOptions options{.cases = 60, .seed = seed, .settings = {{"flaw", flaw}}};
  options.limits.nodes = 300;
  options.limits.threads = 1;
  return options;
}

int cells_of(const std::string& input) {
  judge::Reader in(input);
  REQUIRE(in.next_case());
  const judge::Size size = in.size();
  return size.rows * size.cols;
}

/// Counts up from 0 by ones and threes, without end.
struct Counter {
  using State = int;
  using Transition = int;
  static constexpr bool tree_like = true;

  struct Skip {
    static constexpr std::string_view name = "skip";
    static constexpr auto sound_for = Questions::all;
    [[nodiscard]] bool cuts(const Counter& counter, int at, StepsLeft /*left*/) const {
      return at > counter.target || at == counter.skipped;
    }
  };

  int target = 0;
  int skipped = -1;
  int modulus = 1 << 30;

  [[nodiscard]] State initial() const { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at == target; }
  void transitions(State /*at*/, auto&& offer) const {
    offer(3);
    offer(1);
  }
  [[nodiscard]] State apply(State at, Transition by) const { return (at + by) % modulus; }
  [[nodiscard]] auto pruners() const { return std::tuple<Skip>{}; }
};

TEST_CASE("sound rules pass, and the report says what was tested") {
  const CheckReport report = check<Planted>(generate_planted, with_flaw("none"));
  CHECK(report);
  CHECK(contains(report.text, "No fault in 60 generated cases"));
  for (const char* row : {"pruner 'dead-end'", "heuristic_change", "undo", "rank", "engines"}) {
    CHECK(contains(report.text, row));
  }
  CHECK(!contains(report.text, "NOT TESTED"));
}

TEST_CASE("each planted flaw is blamed on its member, with a small case") {
  const std::map<std::string, std::string> culprits{{"parity", "pruner 'parity'"},
                                                    {"far", "pruner 'far'"},
                                                    {"dead-end", "pruner 'dead-end'"},
                                                    {"mud-exactly", "pruner 'mud-exactly'"},
                                                    {"mud-any", "pruner 'mud-any'"},
                                                    {"mud-shortest", "pruner 'mud-shortest'"},
                                                    {"mud-longest", "pruner 'mud-longest'"},
                                                    {"heuristic", "heuristic"},
                                                    {"heuristic_change", "heuristic_change"},
                                                    {"reverses", "reverses"},
                                                    {"undo", "undo"},
                                                    {"hash", "hash"},
                                                    {"rank", "rank"},
                                                    {"rank_count", "rank"},
                                                    {"cost", "cost"},
                                                    {"random", "determinism"},
                                                    {"exception", "an exception"}};
  for (const auto& [flaw, culprit] : culprits) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const CheckReport report = check<Planted>(generate_planted, with_flaw(flaw, seed));
      const std::string context = flaw + ", seed " + std::to_string(seed) + '\n' + report.text;
      INFO(context);
      REQUIRE(report.verdict == Verdict::fault);
      CHECK(report.culprit == culprit);
      CHECK(cells_of(report.input) <= 9);
    }
  }
}

TEST_CASE("a given case is shrunk, and the lost solution is shown") {
  const std::string file =
      "Sample Input\r\n1 2\r\nSG\r\n"
      "4 6\r\n......\r\n.S.~.G\r\n######\r\n..#...\r\n"
      "0 0\r\nSample Output\r\n";
  const CheckReport report = check<Planted>(file, with_flaw("mud-any"));
  INFO(report.text);
  CHECK(report.input == "1 3\nS~G\n0 0\n");
  CHECK(contains(report.text, "pruner 'mud-any' is not sound for any"));
  CHECK(contains(report.text, "case 2 of input"));
  CHECK(contains(report.text, "The lost solution: E E\n"));
}

TEST_CASE("a member that no case put to the test is marked as such") {
  const CheckReport report = check<Planted>("1 3\nS#G\n", with_flaw("heuristic"));
  CHECK(contains(report.text, "NOT TESTED"));
  CHECK(contains(report.text, "reached a goal in 0"));
}

TEST_CASE("a run without cases is no pass, and bad text is no fault") {
  CHECK(check<Planted>("0 0\n").verdict == Verdict::inconclusive);
  CHECK_THROWS_AS(std::ignore = check<Planted>("1 3\nS?G\n"), judge::InputError);
}

TEST_CASE("a generator whose cases cannot be read is the culprit") {
  const CheckReport report = check<Planted>([](Draft& draft) { draft << "1 2\nSS\n"; });
  CHECK(report.culprit == "the generator");
  CHECK(contains(report.text, "input:2:2"));
}

TEST_CASE("an endless space is checked in part") {
  CheckOptions options{.max_states = 400};
  options.limits.threads = 1;
  const CheckReport sound = check(Counter{.target = 900}, any(), options);
  CHECK(sound);
  CHECK(contains(sound.text, "Explored 0 of 1 state space whole, and reached a goal in 1"));

  // Beyond the first 400 states, but beside a solution.
  CHECK(check(Counter{.target = 900, .skipped = 601}, any(), options).culprit == "pruner 'skip'");
  CHECK(check(Counter{.target = 1 << 29}, any(), options).verdict == Verdict::inconclusive);
}

TEST_CASE("a pruner is caught by its answers where the states examined do not show it") {
  CheckOptions options{.max_states = 1};
  options.limits.threads = 1;
  const CheckReport report = check(Counter{.target = 30, .skipped = 15}, shortest(), options);
  CHECK(report.culprit == "pruner 'skip'");
  CHECK(contains(report.text, "changes the answer to shortest from 10 to 12"));
  CHECK(contains(report.text, "The lost solution: 3 3 3 3 3 3 3 3 3 3\n"));
}

TEST_CASE("an equality that ignores what the rules read shows in the engines' answers") {
  const CheckReport report = check<Planted>(generate_planted, with_flaw("coarse"));
  INFO(report.text);
  CHECK(report.culprit.starts_with("engine"));
  CHECK(contains(report.text, "`==`"));
}

TEST_CASE("a pruner added to a walk is checked like any other") {
  grid::Walk walk{.board = {3, 3, '.'}, .starts = {{0, 0}}, .target = {{2, 2}}};
  CHECK(check(walk, exactly(8)));
  const auto in_centre = [](const grid::WalkView& view, StepsLeft /*left*/) {
    return view.head() == grid::Cell{1, 1};
  };
  walk.pruners.push_back({"centre", Questions::longest, in_centre});
  CHECK(check(walk, exactly(8)).culprit == "pruner 'centre'");
}

TEST_CASE("a false promise of tree_like is caught") {
  CHECK(check(Counter{.target = 5, .modulus = 7}).culprit == "tree_like");
}

TEST_CASE("rules that share scratch space between threads are caught, and others are not") {
  CheckOptions options = with_flaw("race");
  CHECK(check<Planted>(generate_planted, options));
  options.limits.threads = 3;
  CHECK(check<Planted>(generate_planted, options).culprit == "thread safety");
  options.settings.clear();
  options.cases = 10;
  CHECK(check<Planted>(generate_planted, options));
}

}  // namespace
}  // namespace statewalk::test
