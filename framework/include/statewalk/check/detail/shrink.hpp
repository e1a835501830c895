#pragma once

#include <functional>
#include <string>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/core/detail/budget.hpp>

namespace statewalk::detail {

// Each returns the simplest case that it finds for which `fails` holds, or else the one it was
// given. The last case for which `fails` returned true has the text of that result. Each ends
// early if `budget` does.

/// Runs the generator again on simpler picks, so the result is a case that it could have written.
Sample shrink_sample(const Sampler& sampler, Sample sample,
                     const std::function<bool(const Sample&)>& fails, Budget& budget);

/// Takes rows and columns out of one case's text, lowering a number of its first line to match,
/// makes cells plainer, and lowers numbers. The text may become invalid, so `fails` must return
/// false for any that the puzzle's reader rejects.
std::string shrink_text(std::string text, const std::function<bool(const std::string&)>& fails,
                        Budget& budget);

}  // namespace statewalk::detail
