#include "check/findings.hpp"

#include <algorithm>
#include <sstream>

namespace statewalk::detail {

void Coverage::add(std::string_view subject, std::uint64_t tests, std::string_view unit) {
  auto row = std::ranges::find(rows, subject, &Row::subject);
  if (row == rows.end()) row = rows.insert(row, {std::string(subject), unit});
  row->tests += tests;
}

std::string pruner_title(std::string_view name) { return "pruner '" + std::string(name) + "'"; }

std::string spell(double number) {
  std::ostringstream out;
  out.precision(15);
  out << number;
  return out.str();
}

}  // namespace statewalk::detail
