#pragma once

#include <boost/json/object.hpp>

#include "cases/each_case.hpp"

namespace statewalk::driver {

/// The fields of `--format json` that every answer has.
boost::json::object to_json(const CaseTask& task, const Question& question,
                            const detail::Answer& answer);

boost::json::array moves_json(const detail::Case& value, const detail::Route& route);

/// Adds `object` to the task's report, as one line.
void write_json(const CaseTask& task, const boost::json::object& object);

}  // namespace statewalk::driver
