#include <cstdio>
#include <mutex>
#include <string>

#include <statewalk/core/detail/cost.hpp>
#include <statewalk/core/detail/member_use.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk::detail {
namespace {

std::string note_on(const MemberUse& use) {
  const std::string name(use.misspelling.empty() ? use.name : use.misspelling);
  const char* const why = !use.misspelling.empty()                       ? "its name is not known"
                          : use.declared == Declared::non_const_function ? "it is not const"
                          : use.declared == Declared::outside            ? "it is no member"
                          : use.declared == Declared::unclear ? "it is private, or does not fit"
                                                              : "it does not fit";
  return "the puzzle's `" + name + "` is not used: " +
         (use.declared == Declared::in_game
              ? "it has no part in a two-player game"
              : why + (". To be used it must be " + std::string(use.signature))) +
         ".\n  If it is a helper, say so with `static constexpr statewalk::HelperNames helpers{\"" +
         name + "\"};`";
}

}  // namespace

std::vector<std::string> notes_on(std::span<const MemberUse> members, bool with_quiet) {
  std::vector<std::string> notes;
  for (const MemberUse& use : members) {
    if (use.is_suspect && (with_quiet || !use.is_quiet)) notes.push_back(note_on(use));
  }
  return notes;
}

void note_moves_without_effect() {
  static std::once_flag once;
  std::call_once(once, [] {
    std::fputs(
        "note: no move changes the start state. If that is a slip, look at `apply`: "
        "`grid::compass` knows only NESW,\n  and `grid::Direction::from_letter` also UDLR and "
        "^v<>.\n",
        stderr);
  });
}

void print_notes_on(std::span<const MemberUse> members) {
  for (const std::string& note : notes_on(members, false)) {
    std::fprintf(stderr, "note: %s\n", note.c_str());
  }
}

void fail_negative_cost() {
  throw UsageError("`cost` must return a number that is not negative; only `longest` allows that");
}

void fail_promised_cycle() {
  throw UsageError(
      "under `longest`, a marked field or an `upper_bound` promises that no path repeats a state, "
      "but one does; `statewalk check` shows it");
}

void fail_cost_floor() {
  throw UsageError("`cost` must return a number, and no sum may be as far below 0 as the ceiling");
}

void fail_cost_ceiling(bool is_whole) {
  throw UsageError("a path's cost passes the ceiling: it may be at most " +
                   (is_whole ? std::to_string(cost_ceiling<Depth> - 1) : "4e307") +
                   "; scale `cost` down, and do not offer a move that is impossible");
}

}  // namespace statewalk::detail
