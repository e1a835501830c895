#pragma once

#include <cstdint>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// Finds the cases of a file by its framing.
class Cases {
 public:
  /// Moves `in` to the next case and numbers it; false after the last.
  bool next(Scanner& in);
  /// The same with a puzzle's own way to find a case.
  bool next(Scanner& in, const std::function<NextCase()>& own_find);

 private:
  bool begin(Scanner& in) const;
  bool find(Scanner& in);
  bool find_counted(Scanner& in);

  Alphabet block_cells_;
  std::uint64_t promised_ = 0;
  std::uint64_t count_line_ = 0;
  bool ended_ = false;
};

}  // namespace statewalk::judge
