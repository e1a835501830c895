#pragma once

#include <functional>
#include <string>

#include "cases/each_case.hpp"

namespace statewalk::driver {

/// for_each_case for one file, with cases side by side on several threads.
void answer_side_by_side(const std::string& path, const Invocation& invocation, detail::Run& run,
                         const Options& options, const CaseHandler& answer);

}  // namespace statewalk::driver
