#pragma once

#include <boost/json/object.hpp>

#include "cases/case_task.hpp"

namespace statewalk::driver {

/// Appends the member "best", for an answer that has a route and is unknown.
void append_best(std::string& text, const detail::Case& value, const detail::Answer& answer);

/// The fields of `--format json` that every answer has, apart from its moves.
boost::json::object to_json(const CaseOutput& output, const Question& question,
                            const detail::Answer& answer);

/// Throws LimitReached unless the names of the route's moves fit in memory.
void require_room_for_moves(const detail::Route& route, detail::Budget& budget);

/// Appends the route's moves as a JSON array. Throws LimitReached at a limit.
void append_moves(std::string& text, const detail::Case& value, const detail::Route& route,
                  detail::Budget& budget);

/// Adds `object` to the report, as one line. `more` is the text of further members, each after a
/// comma: those that are too large to hold as values.
void write_json(const CaseOutput& output, const boost::json::object& object, std::string more = {});

}  // namespace statewalk::driver
