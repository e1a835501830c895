#include <algorithm>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::detail {

bool Puzzle::uses(std::string_view member) const {
  return std::ranges::any_of(
      members, [&](const MemberUse& use) { return use.is_used && use.name == member; });
}

std::vector<std::string> describe_members(const Puzzle& puzzle) {
  std::vector<std::string_view> used;
  for (const MemberUse& member : puzzle.members) {
    if (member.is_used) used.push_back(member.name);
  }
  std::vector<std::string> lines{"optional members: " + join(used)};
  for (const std::string& note : notes_on(puzzle.members, true)) {
    for (std::string& line : lines_of("note: " + note)) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace statewalk::detail
