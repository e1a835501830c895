// Sorts a stack of pancakes by the fewest flips, with pattern databases once that proves hard.

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <optional>

#include <statewalk/search/pattern_database.hpp>
#include <statewalk/search/solve.hpp>

using namespace statewalk;

constexpr int height = 11;
using Stack = std::array<std::uint8_t, height>;  // The place of each pancake; 0 is the top.

std::uint8_t flipped(std::uint8_t place, int count) {
  return static_cast<std::uint8_t>(place < count ? count - 1 - place : place);
}

// Sees only five pancakes, from `first` on.
struct Five {
  using State = std::array<std::uint8_t, 5>;
  using Transition = int;
  int first;

  State project(const Stack& stack) const {
    State places{};
    std::copy_n(stack.begin() + first, places.size(), places.begin());
    return places;
  }
  State initial() const { return project({0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}); }
  bool is_goal(State places) const { return places == initial(); }
  void transitions(State, auto&& offer) const {
    for (int count = 2; count <= height; ++count) offer(count);
  }
  State apply(State places, int count) const {
    for (auto& place : places) place = flipped(place, count);
    return places;
  }
  int rank(State places) const {
    int number = 0;
    for (int place : places) number = number * height + place;
    return number;
  }
  int rank_count() const { return height * height * height * height * height; }
};

struct Pancakes {
  using State = Stack;
  using Transition = int;
  Stack start;
  PatternDatabases<Five>* tables;
  bool informed = false;

  State initial() const { return start; }
  bool is_goal(const Stack& stack) const { return std::ranges::is_sorted(stack); }
  void transitions(const Stack&, auto&& offer) const {
    for (int count = 2; count <= height; ++count) offer(count);
  }
  State apply(Stack stack, int count) const {
    for (auto& place : stack) place = flipped(place, count);
    return stack;
  }
  bool reverses(int last, int next) const { return last == next; }

  int heuristic(const Stack& stack) const { return informed ? tables->max(stack) : 0; }
  std::optional<Pancakes> sharpened(Effort& effort) const {
    if (!tables->build_if_hard(effort)) return std::nullopt;
    return Pancakes{start, tables, true};
  }
};

int main() {
  PatternDatabases<Five> tables({{0}, {3}, {6}});
  for (const Stack& stack :
       {Stack{2, 0, 1, 3, 4, 5, 6, 7, 8, 9, 10}, Stack{3, 8, 0, 6, 10, 2, 9, 4, 1, 7, 5}}) {
    const auto result = solve(Pancakes{stack, &tables}, shortest());
    std::cout << result.length << " flips, " << (tables.ready() ? "with" : "without")
              << " tables\n";
  }
}
