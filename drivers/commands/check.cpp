#include <algorithm>
#include <poll.h>
#include <string>
#include <unistd.h>
#include <utility>
#include <vector>

#include <statewalk/check/detail/check_puzzle.hpp>

#include "generator_flags.hpp"
#include "input.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

/// Whether data arrives on standard input. The wait is short, because test runners leave standard
/// input open without ever writing to it.
bool input_is_piped() {
  constexpr int milliseconds = 500;
  pollfd readable{STDIN_FILENO, POLLIN, 0};
  return isatty(STDIN_FILENO) == 0 && poll(&readable, 1, milliseconds) > 0 &&
         (readable.revents & POLLIN) != 0;
}

/// The files named or, failing that, what is piped in. Empty if cases are to be generated.
std::vector<detail::JudgeFile> given_files(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const bool named = arguments.operands().size() > 1 || !arguments.trailing().empty();
  const bool generates = arguments.has("seed") || arguments.has("cases") || arguments.has("size");
  if (named && generates) throw UsageError("--seed, --cases and --size do not go with a FILE");
  if (!named && (generates || !input_is_piped())) return {};

  std::vector<detail::JudgeFile> files;
  for (const std::string& path : invocation.files()) {
    InputFile file(path);
    files.push_back({file.name(), file.read_all()});
  }
  if (!named && files.front().text.empty()) files.clear();
  return files;
}

CheckOptions check_options(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  CheckOptions options;
  const Generation asked = generation(arguments, options.cases);
  options.seed = asked.seed;
  options.cases = asked.cases;
  options.size = asked.size;
  options.strict = arguments.has("strict");
  const Settings settings = invocation.settings();
  for (const Setting& setting : invocation.puzzle().settings) {
    options.settings.emplace(setting.key, settings.text(setting.key));
  }
  constexpr std::int64_t most_states = 100'000'000;
  if (const auto states = arguments.integer("max-states", 1, most_states)) {
    options.max_states = *states;
  }

  const Limits typed = search_options(invocation).limits;
  if (typed.time) options.limits.time = typed.time;
  if (arguments.has("node-limit")) options.limits.nodes = typed.nodes;
  if (const auto threads = arguments.integer("threads", 1))
    options.limits.threads = static_cast<unsigned>(*threads);
  options.limits.memory = typed.memory;
  options.limits.cancel = typed.cancel;
  return options;
}

/// What `check` can still say if the puzzle crashes or hangs: the case, and any fault before it.
Supervisor::Step step_for(const detail::Puzzle& puzzle, detail::Attempt attempt) {
  const std::string place = std::string(puzzle.name) + ": " + attempt.origin;
  const char* const activity = attempt.input.empty() ? "making the case" : "checking";
  auto report = [last = std::move(attempt)](Exit exit, const std::string& trouble) {
    const bool crashed = exit == Exit::error;
    constexpr std::size_t most_shown = 1 << 14;
    std::string text = last.found + (last.found.empty() ? "" : "\n") +
                       (crashed ? "FAULT: the puzzle " : "INCONCLUSIVE: the check ") + trouble +
                       " on " + last.origin;
    text += last.input.empty() || last.input.size() > most_shown ? ".\n" : ":\n" + last.input;
    write_out(text);
    return crashed || !last.found.empty() ? Exit::fault : exit;
  };
  return {place, activity, true, std::move(report)};
}

Exit run_check(const Invocation& invocation) {
  const detail::Puzzle& puzzle = invocation.puzzle();
  CheckOptions options = check_options(invocation);
  constexpr int patience_by_default = 8;
  Supervisor supervisor(options.limits,
                        invocation.arguments.has("time-limit") ? 1 : patience_by_default);
  supervisor.begin({std::string(puzzle.name), "reading", false});
  const std::vector<detail::JudgeFile> files = given_files(invocation);

  const detail::Budget clock(options.limits);
  ProgressLine line;
  const auto on_case = [&](detail::Attempt attempt) {
    line.update(attempt.number, {.elapsed = clock.elapsed(), .activity = "checking"});
    supervisor.begin(step_for(puzzle, std::move(attempt)));
  };
  const CheckReport report =
      files.empty() ? detail::check_generated(
                          puzzle, generator_of(invocation, "name a FILE of cases, or ").write,
                          options, on_case)
                    : detail::check_files(puzzle, files, options, on_case);
  supervisor.begin({.is_timed = false});
  line.clear();
  if (report.verdict != CheckReport::Verdict::fault) throw_if_cancelled();
  write_out(report.text);
  if (report) return Exit::ok;
  return report.verdict == CheckReport::Verdict::fault ? Exit::fault : Exit::unknown;
}

}  // namespace

Command check_command() {
  return {"check",
          "PROBLEM [FILE...]",
          "Test a puzzle's pruners, heuristic and other promises, on given or generated cases",
          with_limit_flags(generator_flags(
              "how many to generate if none are given (default 200)",
              {{"max-states", "N", "how many states of each case to examine (default 3000)"},
               {"time-limit", "SECONDS", "for each case (default 10)"},
               {"node-limit", "N", "for each search that is compared (default 2000)"},
               {"threads", "N", "for the test of thread safety (default 3); 1 leaves it out"}})),
          false,
          "  statewalk check tempter\n"
          "  statewalk check tempter mazes.txt --max-states 100000 --node-limit 1000000\n"
          "  statewalk check my-puzzle --plugin build/my-puzzle.so --cases 5000 --seed 2\n",
          run_check,
          "Without a FILE it generates cases, unless some arrive on standard input at once."};
}

}  // namespace statewalk::driver
