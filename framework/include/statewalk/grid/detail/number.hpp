#pragma once

#include <concepts>
#include <cstdint>

namespace statewalk::detail {

/// A whole number as an operand. It takes a conversion to get here, so that an operator which an
/// author has written for the same types is the better match.
struct Number {
  constexpr Number(std::integral auto number)  // NOLINT(google-explicit-constructor)
      : value(static_cast<std::int64_t>(number)) {}

  std::int64_t value;
};

}  // namespace statewalk::detail
