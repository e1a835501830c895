#pragma once

// What becomes of a failure once it is found.

#include <atomic>
#include <string>
#include <string_view>

#include <statewalk/check/detail/sampler.hpp>

#include "stress/program_tester.hpp"

namespace statewalk::driver {

/// The smallest failure that it finds: the fewest of `failure`'s cases, each as simple as the
/// generator can make it, with the plainest line ends.
Failure minimise(Failure failure, ProgramTester& tester, const detail::Sampler& sampler,
                 const std::atomic<bool>* cancel);

/// The failure for people: what went wrong, the input, both answers and `picture`.
std::string describe(const Failure& failure, const std::string& picture);

/// Writes the input to a new file in the current folder, and returns its name. Never replaces a
/// file. Throws std::system_error if it cannot write.
std::string save_input(const Failure& failure, std::string_view puzzle);

}  // namespace statewalk::driver
