#pragma once

#include <compare>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include <statewalk/core/detail/modulus.hpp>

namespace statewalk {

/// A number of solutions, exact at any size. One machine word until it outgrows that.
class Count {
 public:
  Count(std::uint64_t value = 0) : small_(value) {}  // NOLINT(google-explicit-constructor)

  /// Throws std::invalid_argument unless `digits` is a decimal number.
  static Count from_string(std::string_view digits);
  [[nodiscard]] std::string to_string() const;

  Count& operator+=(const Count& other) {
    if (big_ || other.big_ || small_ + other.small_ < small_) return add_big(other);
    small_ += other.small_;
    return *this;
  }

  friend std::uint64_t operator%(const Count& count, detail::Modulus p) {
    if (count.big_) return count.big_remainder(p.value);
    return count.small_ < p.value ? count.small_ : count.small_ % p.value;
  }

  friend std::strong_ordering operator<=>(const Count& a, const Count& b) {
    return a.big_ || b.big_ ? a.compare_big(b) : a.small_ <=> b.small_;
  }
  friend bool operator==(const Count& a, const Count& b) { return std::is_eq(a <=> b); }
  friend std::ostream& operator<<(std::ostream& out, const Count& count);

 private:
  struct Big;  // Boost.Multiprecision, kept out of this header for its compile time.

  Count& add_big(const Count& other);
  [[nodiscard]] std::uint64_t big_remainder(std::uint64_t modulus) const;
  [[nodiscard]] std::strong_ordering compare_big(const Count& other) const;

  std::uint64_t small_;
  std::shared_ptr<const Big> big_;
};

}  // namespace statewalk
