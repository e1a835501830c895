#include <statewalk/plugin.hpp>
using namespace statewalk;

// Take or leave each item in turn. What is the most value that fits in the sack?
struct Knapsack {
  struct State {
    std::size_t next;
    MoreIsBetter<int> room;
  };
  using Transition = bool;  // Whether to take the next item.
  struct Item {
    int size, value;
  };
  int capacity;
  std::vector<Item> items;  // The most value for its size first.

  State initial() const { return {0, capacity}; }
  bool is_goal(State now) const { return now.next == items.size(); }
  void transitions(State now, auto&& offer) const {
    if (is_goal(now)) return;
    if (items[now.next].size <= now.room) offer(true);
    offer(false);
  }
  State apply(State now, Transition takes) const {
    return {now.next + 1, now.room - (takes ? items[now.next].size : 0)};
  }
  int cost(State now, Transition takes) const { return takes ? items[now.next].value : 0; }
  // As if all the room could be filled with the best kind of item that is left.
  AtMost<double> upper_bound(State now) const {
    return is_goal(now) ? 0 : 1.0 * now.room * items[now.next].value / items[now.next].size;
  }
  static Question question() { return longest(); }

  static Knapsack read(judge::Reader& in) {
    Knapsack sack{in.integer<int>("the capacity", {0, 1'000'000'000}), {}};
    for (int left = in.integer<int>("the items", {0, 100'000}); left > 0; --left) {
      const int size = in.integer<int>("a size", {1, 1'000'000});
      sack.items.push_back({size, in.integer<int>("a value", {0, 1'000'000})});
    }
    std::ranges::stable_sort(sack.items, std::greater{},
                             [](Item item) { return 1.0 * item.value / item.size; });
    return sack;
  }
};

STATEWALK_PLUGIN(Knapsack, "knapsack", "The most value that fits in a sack");
