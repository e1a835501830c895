#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cases/case_task.hpp"

namespace statewalk::driver {

/// One search of --compare-pruners.
struct PrunerTrial {
  std::string label;
  std::vector<std::string> pruners;
  Statistics statistics{};
  std::optional<Stop> stopped_by{};
};

/// Searches the case with no pruner, each alone, all but each, and all: on one thread, and
/// depth-first unless an engine is named.
std::vector<PrunerTrial> compare_pruners(const CaseTask& task, const Question& question);

std::string table_of(const std::vector<PrunerTrial>& trials);

}  // namespace statewalk::driver
