#include <statewalk/judge/name_table.hpp>

namespace statewalk::judge {

int NameTable::number(std::string_view name) {
  if (const std::optional<int> known = find(name)) return *known;
  numbers_.emplace(name, size());
  names_.emplace_back(name);
  return size() - 1;
}

std::optional<int> NameTable::find(std::string_view name) const {
  const auto entry = numbers_.find(name);
  return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace statewalk::judge
