#include <cstdio>

#include <statewalk/core/detail/member_use.hpp>

namespace statewalk::detail {
namespace {

std::string note_on(const MemberUse& use) {
  const std::string name(use.misspelling.empty() ? use.name : use.misspelling);
  const char* const why = !use.misspelling.empty()                       ? "its name is not known"
                          : use.declared == Declared::non_const_function ? "it is not const"
                          : use.declared == Declared::unclear ? "it is private, or does not fit"
                                                              : "it does not fit";
  return "the puzzle's `" + name + "` is not used: " + why + ". To be used it must be " +
         std::string(use.signature) + ".\n  If it is a helper, say so with `static constexpr " +
         "statewalk::HelperNames helpers{\"" + name + "\"};`";
}

}  // namespace

std::vector<std::string> notes_on(std::span<const MemberUse> members, bool with_quiet) {
  std::vector<std::string> notes;
  for (const MemberUse& use : members) {
    if (use.is_suspect && (with_quiet || !use.is_quiet)) notes.push_back(note_on(use));
  }
  return notes;
}

void print_notes_on(std::span<const MemberUse> members) {
  for (const std::string& note : notes_on(members, false)) {
    std::fprintf(stderr, "note: %s\n", note.c_str());
  }
}

}  // namespace statewalk::detail
