#pragma once

#include <atomic>

#include <statewalk/check/detail/sampler.hpp>

#include "stress/referee.hpp"

namespace statewalk::driver {

/// The smallest failure that it finds: the fewest of `failure`'s cases, each as simple as the
/// generator can make it, with the plainest line ends.
Failure minimise(Failure failure, Referee& referee, const detail::Sampler& sampler,
                 const std::atomic<bool>* cancel);

}  // namespace statewalk::driver
