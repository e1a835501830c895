#pragma once

#include <atomic>

#include <statewalk/check/detail/sampler.hpp>

#include "stress/program_tester.hpp"

namespace statewalk::driver {

/// The smallest failure that it finds: the fewest of `failure`'s cases, each as simple as the
/// generator can make it, with the plainest line ends.
Failure minimise(Failure failure, ProgramTester& tester, const detail::Sampler& sampler,
                 const std::atomic<bool>* cancel);

}  // namespace statewalk::driver
