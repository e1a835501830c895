#include "cases/each_case.hpp"

#include <utility>

#include <statewalk/search/detail/subtrees.hpp>

#include "cases/case_scheduler.hpp"
#include "input.hpp"

namespace statewalk::driver {
namespace {

void answer_in_turn(const std::string& path, const Invocation& invocation, detail::Run& run,
                    Options options, const CaseHandler& answer) {
  OrderedOutput output;
  Report report;
  const auto pass_on = [&](bool at_once) {
    output.add(output.written(), std::exchange(report, {}));
    output.flush(at_once);
    if (output.error()) cancel_flag() = true;
  };
  options.limits.on_progress = [&](const Progress& progress) {
    pass_on(false);
    output.progress().update(output.written() + 1, progress);
  };
  detail::Cores cores(0);
  detail::Workspace workspace;
  const bool timed = shows_times(invocation.arguments);
  try {
    CaseFile file(path, invocation, run, [&] { pass_on(true); });
    while (const std::unique_ptr<detail::Case> value = file.next()) {
      answer({*value, file.name(), file.number(), options, cores, workspace, report, timed});
      if (++report.cases == 128 || report.out.size() >= std::size_t{1} << 16U) pass_on(false);
    }
  } catch (...) {
    report.error = std::current_exception();
  }
  pass_on(true);
  if (output.error()) std::rethrow_exception(output.error());
}

}  // namespace

bool shows_times(const Arguments& arguments) {
  return arguments.has("stats") || arguments.has("compare-pruners") ||
         arguments.text("format") == "json";
}

void for_each_case(const Invocation& invocation, const Options& options,
                   const CaseHandler& answer) {
  const std::unique_ptr<detail::Run> run = invocation.start();
  for (const std::string& path : invocation.files()) {
    if (options.limits.threads == 1) {
      answer_in_turn(path, invocation, *run, options, answer);
    } else {
      answer_side_by_side(path, invocation, *run, options, answer);
    }
  }
}

}  // namespace statewalk::driver
