#pragma once

#include <string>
#include <string_view>

#include "stress/program_tester.hpp"

namespace statewalk::driver {

/// The failure for people: what went wrong, the input, both answers and `picture`.
std::string describe(const Failure& failure, const std::string& picture);

/// Writes the input to a new file in the current folder, and returns its name. Never replaces a
/// file. Throws std::system_error if it cannot write.
std::string save_input(const Failure& failure, std::string_view puzzle);

}  // namespace statewalk::driver
