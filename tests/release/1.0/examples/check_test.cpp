// A puzzle's own doctest. docs/checking.md quotes it.

#include <doctest/doctest.h>

#include <statewalk/check.hpp>

using namespace statewalk;

namespace {

// From 1 to the target, by adding one or doubling.
struct Doubling {
  using State = int;
  using Transition = char;

  int target;

  State initial() const { return 1; }
  bool is_goal(State number) const { return number == target; }
  void transitions(State number, auto&& offer) const {
    if (number + 1 <= target) offer('+');
    if (number * 2 <= target) offer('*');
  }
  State apply(State number, Transition how) const { return how == '+' ? number + 1 : number * 2; }
  int heuristic(State number) const { return number * 2 < target ? 2 : number < target ? 1 : 0; }

  static Doubling read(judge::Reader& in) {
    return {in.integer<int>("the target", {1, 1'000'000})};
  }
};

void generate(Draft& draft) { draft << draft.extent(1, 100); }

}  // namespace

TEST_CASE("the rules keep their promises") {
  CHECK(check<Doubling>(generate, {.cases = 50}));   // Generated cases.
  CHECK(check<Doubling>("1\n7\n1000\n"));            // The text of a judge file.
  CHECK(check(Doubling{.target = 12}, exactly(5)));  // One problem, which needs no `read`.
}
