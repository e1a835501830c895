#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <statewalk/plugin/detail/registration.hpp>

namespace statewalk::detail {

/// The puzzles and generators that a program knows, by name.
class Registry {
 public:
  struct Entry {
    const Puzzle* puzzle;
    std::string origin;  ///< The plugin's file; empty for a puzzle of the program itself.
  };

  /// Adds a binary's list. Throws UsageError if one of its names is taken or cannot be typed.
  void add(const Registration* list, const std::string& origin);

  /// Sorted by name.
  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  /// Throws UsageError, with the valid names, if there is no such puzzle.
  [[nodiscard]] const Puzzle& puzzle(std::string_view name) const;
  /// Null if the puzzle has none.
  [[nodiscard]] const Generator* generator(std::string_view name) const;

 private:
  std::vector<Entry> entries_;
  std::vector<const Generator*> generators_;
};

}  // namespace statewalk::detail
