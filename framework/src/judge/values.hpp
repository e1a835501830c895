#pragma once

// Numbers and words. Reader's members of the same names give the contracts.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "judge/scanner.hpp"

namespace statewalk::judge {

/// As it would stand in "must be ...".
std::string describe(Range range);
/// How far on the digits end that begin `ahead` bytes on. It gives up on a vast number of them.
std::size_t skip_digits(Scanner& in, std::size_t ahead);
/// The same for what may follow the digits of a real number.
std::size_t skip_fraction_and_exponent(Scanner& in, std::size_t ahead);
/// The bytes of the minus that stands `ahead` bytes on; 0 if none does. A web page's is U+2212.
std::size_t minus_length(Scanner& in, std::size_t ahead);

std::int64_t scan_integer(Scanner& in, std::string_view name, Range range, Range judge = {});
std::int64_t parse_integer(Scanner& in, const Token& token, std::string_view name, Range range);
double parse_real(Scanner& in, const Token& token, std::string_view name);
double scan_real(Scanner& in, std::string_view name, double least, double most);
std::string scan_word(Scanner& in, std::string_view name, const Alphabet& alphabet, Range length);
std::vector<Token> scan_line(Scanner& in, std::string_view name, const Alphabet& alphabet);

}  // namespace statewalk::judge
