#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include <boost/json/array.hpp>

#include "cases/case_task.hpp"

namespace statewalk::driver {

struct EngineTrial {
  Engine engine;
  double weight = 1;
  detail::Answer answer{};
  std::size_t bytes = 0;  ///< How far the process's resident memory rose.
};

/// Puts the question to every engine that takes it. For a shortest path that includes greedy search
/// and, if the task has a weight, weighted A*, whose paths may be longer.
std::vector<EngineTrial> compare_engines(const CaseTask& task, const detail::Puzzle& puzzle,
                                         const Question& question);

std::string table_of(const std::vector<EngineTrial>& trials);
boost::json::array json_of(const std::vector<EngineTrial>& trials);

}  // namespace statewalk::driver
