#include <algorithm>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/plugin/detail/registry.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::detail {
namespace {

std::string_view name_in(const Registry::Entry& entry) { return entry.puzzle->name; }

std::string whose(const std::string& origin) {
  return origin.empty() ? "statewalk itself" : origin;
}

}  // namespace

void Registry::add(const Registration* list, const std::string& origin) {
  for (; list != nullptr; list = list->next) {
    if (list->puzzle == nullptr) {
      generators_.push_back(&list->generator);
      continue;
    }
    const Puzzle& added = list->puzzle();
    const std::string name(added.name);
    if (name.empty() || name.front() == '-') {
      throw UsageError(whose(origin) + ": '" + name + "' cannot be a problem's name");
    }
    const auto place = std::ranges::lower_bound(entries_, added.name, {}, name_in);
    if (place != entries_.end() && name_in(*place) == name) {
      throw UsageError("the problem name '" + name + "' is taken twice: by " +
                       whose(place->origin) + " and by " + whose(origin));
    }
    entries_.insert(place, {&added, origin});
  }
}

const Puzzle& Registry::puzzle(std::string_view name) const {
  std::vector<std::string_view> names;
  for (const Entry& entry : entries_) {
    if (name_in(entry) == name) return *entry.puzzle;
    names.push_back(name_in(entry));
  }
  fail_unknown("problem", name, names);
}

const Generator* Registry::generator(std::string_view name) const {
  const auto found = std::ranges::find(generators_, name, &Generator::puzzle);
  return found == generators_.end() ? nullptr : *found;
}

}  // namespace statewalk::detail
