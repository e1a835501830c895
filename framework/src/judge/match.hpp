#pragma once

// Matching a line against a pattern. Reader::match gives the contract.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// How far the patterns that were tried on one line got, and what they expected there.
struct Mismatch {
  std::uint64_t start = 0;  ///< The offset in the file at which they were tried.
  std::size_t ahead = 0;    ///< In bytes from `start`.
  std::vector<std::string> expected{};
};

/// Reads the line and stores its fields if it fits. Otherwise it only adds to `mismatch`.
bool scan_match(Scanner& in, std::string_view pattern, std::span<const detail::PatternField> fields,
                Mismatch& mismatch);

[[noreturn]] void fail_mismatch(Scanner& in, const Mismatch& mismatch);

}  // namespace statewalk::judge
