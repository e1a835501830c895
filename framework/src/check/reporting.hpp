#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <statewalk/check/report.hpp>
#include <statewalk/space/detail/puzzle.hpp>

#include "check/findings.hpp"

namespace statewalk::detail {

/// `origin` says where the case came from, and `input` is its text; both may be empty. Without a
/// `subject`, nothing is drawn.
CheckReport report_fault(const Fault& fault, const Case* subject, std::string_view origin,
                         std::string input);

/// For a run that found no fault. `noun` is what to call one of its cases.
CheckReport report_coverage(const Coverage& coverage, std::string_view noun,
                            const std::vector<std::string>& members);

}  // namespace statewalk::detail
