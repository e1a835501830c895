#include "check/findings.hpp"

#include <algorithm>
#include <exception>
#include <ostream>
#include <sstream>
#include <utility>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/space/detail/drawing.hpp>

namespace statewalk {

std::ostream& operator<<(std::ostream& out, const CheckReport& report) {
  return out << report.text;
}

namespace detail {
namespace {

std::string illustrate(const Fault& fault, const Case& subject) {
  const Route& route = *fault.route;
  std::string text = fault.lost ? "\nThe lost solution:" : "\nThe moves:";
  for (const std::string& move : subject.moves(route)) text += ' ' + move;
  text += route.choices.empty() ? " none, it is a start state\n" : "\n";
  Answer answer;
  answer.status = Status::solved;
  answer.length = static_cast<Depth>(route.choices.size());
  answer.route = route;
  return text + show(*subject.space(), answer, false);
}

std::string table(const Coverage& coverage) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(coverage.rows.size());
  for (const auto& [subject, unit, tests] : coverage.rows)
    rows.push_back({subject, tests == 0 ? "NOT TESTED" : counted(tests, unit)});
  return detail::table(rows, "ll");
}

std::string gaps(const Coverage& coverage) {
  std::string text = "Explored " + std::to_string(coverage.whole) + " of " +
                     counted(coverage.cases, "state space") + " whole, and reached a goal in " +
                     std::to_string(coverage.with_goal) + ".\n";
  if (coverage.cut_short > 0) {
    text += counted(coverage.cut_short, "case") + " met the time or memory limit.\n";
  }
  if (coverage.stopped_searches > 0) {
    text += std::to_string(coverage.stopped_searches) + " of " + std::to_string(coverage.searches) +
            " searches met a limit, and were not compared.\n";
  }
  return text;
}

}  // namespace

void Coverage::add(std::string_view subject, std::uint64_t tests, std::string_view unit) {
  auto row = std::ranges::find(rows, subject, &Row::subject);
  if (row == rows.end()) row = rows.insert(row, {std::string(subject), unit});
  row->tests += tests;
}

std::string pruner_title(std::string_view name) { return "pruner '" + std::string(name) + "'"; }

std::string cost_text(double number) {
  std::ostringstream out;
  out.precision(15);
  out << number + 0;  // Not "-0".
  return out.str();
}

CheckReport report_fault(const Fault& fault, const Case* subject, std::string_view origin,
                         std::string input) {
  std::string text = "FAULT: " + fault.culprit + ' ' + fault.message + '\n';
  if (!input.empty()) text += '\n' + std::string(origin) + ":\n" + input;
  try {
    if (fault.route && subject != nullptr) text += illustrate(fault, *subject);
  } catch (const std::exception& error) {  // Faulty rules need not give the same path twice.
    text += "\nIts moves cannot be shown: " + std::string(error.what()) + '\n';
  }
  return {CheckReport::Verdict::fault, fault.culprit, std::move(input), std::move(text)};
}

CheckReport report_coverage(const Coverage& coverage, std::string_view noun,
                            const std::vector<std::string>& members) {
  const std::string cases = counted(coverage.cases, noun);
  std::string details = table(coverage) + gaps(coverage);
  for (const std::string& line : members) details += line + '\n';
  if (coverage.whole > 0 || coverage.with_goal > 0) {
    return {.verdict = CheckReport::Verdict::passed,
            .text = "No fault in " + cases + ".\n" + details};
  }
  return {.verdict = CheckReport::Verdict::inconclusive,
          .text = "INCONCLUSIVE after " + cases + ".\n" + details +
                  "Check smaller cases, or raise the limits on states, nodes and time.\n"};
}

}  // namespace detail
}  // namespace statewalk
