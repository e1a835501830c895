#pragma once

// For a puzzle whose published solutions spell a move in more ways than its name does. `play` reads
// those through the member
//
//     detail::NamedMove read_move(const State&, const detail::NextLetter&) const;

#include <functional>
#include <optional>
#include <string>

namespace statewalk::detail {

/// Takes the next letter of a solution, past any blanks and line breaks. Empty at its end.
using NextLetter = std::function<std::optional<char>()>;

struct NamedMove {
  /// The name of the move that the letters spell or, if they spell no legal one, those letters.
  /// Empty if the solution has ended with no further move.
  std::string name;
};

}  // namespace statewalk::detail
