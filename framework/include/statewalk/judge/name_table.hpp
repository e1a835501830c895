#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace statewalk::judge {

/// Numbers names from 0, in the order in which they are first met, so that a state can hold a small
/// number in place of a string.
class NameTable {
 public:
  /// The number of `name`, which is added if it is new.
  int number(std::string_view name);
  /// The same, but it adds nothing.
  [[nodiscard]] std::optional<int> find(std::string_view name) const;
  /// It stays valid as names are added. Throws std::out_of_range if no name has that number.
  [[nodiscard]] const std::string& name(int number) const { return names_.at(number); }
  [[nodiscard]] int size() const { return static_cast<int>(names_.size()); }

 private:
  std::map<std::string, int, std::less<>> numbers_;
  std::deque<std::string> names_;
};

}  // namespace statewalk::judge
