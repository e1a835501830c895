#include <ostream>
#include <stdexcept>

#include <boost/multiprecision/cpp_int.hpp>

#include <statewalk/core/count.hpp>
#include <statewalk/core/question.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk {

using boost::multiprecision::cpp_int;

struct Count::Big {
  cpp_int value;

  static cpp_int of(const Count& count) { return count.big_ ? count.big_->value : count.small_; }

  static Count to_count(cpp_int number) {
    if (number <= unlimited) return number.convert_to<std::uint64_t>();
    Count count;
    count.big_ = std::make_shared<const Big>(Big{std::move(number)});
    return count;
  }
};

Count Count::from_string(std::string_view digits) {
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw std::invalid_argument("a count must be a decimal number");
  }
  // cpp_int would read a leading zero as octal.
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  return Big::to_count(cpp_int(std::string(digits)));
}

std::string Count::to_string() const { return big_ ? big_->value.str() : std::to_string(small_); }

Count& Count::add_big(const Count& other) {
  return *this = Big::to_count(Big::of(*this) + Big::of(other));
}

std::uint64_t Count::big_remainder(std::uint64_t modulus) const {
  return cpp_int(big_->value % modulus).convert_to<std::uint64_t>();
}

void detail::fail_modulus() {
  throw UsageError("a modulus must be a whole number from 1 to 2^63 - 1");
}

std::strong_ordering Count::compare_big(const Count& other) const {
  return Big::of(*this).compare(Big::of(other)) <=> 0;
}

std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.to_string(); }

}  // namespace statewalk
