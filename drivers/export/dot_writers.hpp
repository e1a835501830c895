#pragma once

#include <iosfwd>

#include "export/context.hpp"

namespace statewalk::driver::dot {

// Each is defined in dot_NAME.cpp.
/// A graph of states, or a search graph.
void write_graph(std::ostream& out, const ExportContext& context);
void write_board(std::ostream& out, const ExportContext& context);
void write_solution(std::ostream& out, const ExportContext& context);
void write_map(std::ostream& out, const ExportContext& context);

}  // namespace statewalk::driver::dot
