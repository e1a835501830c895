#pragma once

#include <cstdint>
#include <type_traits>

namespace statewalk::detail {

/// Throws a UsageError that states the range.
[[noreturn]] void fail_modulus();

/// A whole number from 1 to 2^63 - 1, so that two remainders add up in a machine word.
struct Modulus {
  /// Contestants also write 1e9 + 7.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr Modulus(Number number) {  // NOLINT(google-explicit-constructor)
    if (!(number >= 1 && static_cast<long double>(number) < 0x1p63L)) fail_modulus();
    value = static_cast<std::uint64_t>(number);
    if (static_cast<Number>(value) != number) fail_modulus();
  }

  std::uint64_t value = 1;
};

}  // namespace statewalk::detail
