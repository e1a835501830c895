#pragma once

// Whole lines and sections. Reader's members of the like names give the contracts.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "judge/scanner.hpp"

namespace statewalk::judge {

std::string scan_raw_line(Scanner& in, std::string_view name, std::int64_t longest);
std::vector<std::int64_t> scan_integers(Scanner& in, std::string_view name, Range count,
                                        Range range);
bool scan_section_end(Scanner& in);

}  // namespace statewalk::judge
