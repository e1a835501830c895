#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <statewalk/core/detail/text.hpp>

#include "generator_flags.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "search_flags.hpp"
#include "stress/failure.hpp"

namespace statewalk::driver {
namespace {

constexpr Seconds default_stress_timeout{3};
constexpr Seconds default_stress_time_limit{2};
constexpr std::int64_t default_per_file = 25;
constexpr std::uint64_t default_stress_cases = 2000;
/// The second pass only tests how the program reads line ends, so it runs fewer cases: the first
/// pass's number divided by this.
constexpr std::uint64_t second_pass_share = 4;

Options solving_options(const Invocation& invocation) {
  Options options = search_options(invocation);
  if (!options.limits.time) options.limits.time = default_stress_time_limit;
  return options;
}

class Stress {
 public:
  explicit Stress(const Invocation& invocation)
      : puzzle_(invocation.puzzle()),
        asked_(generation(invocation.arguments, default_stress_cases)),
        per_file_(
            invocation.arguments.integer("per-file", 1, 1'000'000).value_or(default_per_file)),
        timeout_(invocation.arguments.seconds("timeout").value_or(default_stress_timeout)),
        is_one_pass_(invocation.arguments.has("one-pass")),
        settings_(invocation.settings()),
        options_(solving_options(invocation)),
        sampler_(generator_of(invocation).write, settings_, asked_.seed, asked_.size),
        tester_(puzzle_, settings_, options_, sampler_.strict(), invocation.arguments.trailing(),
                supervisor_) {}

  Exit run() {
    if (const auto exit = pass("First pass", asked_.cases, {})) return *exit;
    if (is_one_pass_) return Exit::ok;
    return pass("Second pass, with trailing blanks and CRLF",
                std::max<std::uint64_t>(asked_.cases / second_pass_share, 1), {true, true})
        .value_or(Exit::ok);
  }

 private:
  /// Empty if the program passes.
  std::optional<Exit> pass(const std::string& title, std::uint64_t total, LineEnds line_ends) {
    std::uint64_t right = 0;
    std::uint64_t files = 0;
    for (std::uint64_t done = 0; done < total;) {
      line_.update(done + 1, {.elapsed = clock_.elapsed(), .activity = "stressing"});
      tester_.forget();
      const Trial trial{next_file(done, total), line_ends, timeout_};
      if (trial.cases.empty()) continue;
      if (std::optional<Failure> failure = tester_.run(trial)) return report(std::move(*failure));
      throw_if_cancelled();
      right += trial.cases.size();
      ++files;
    }
    line_.clear();
    if (right < total) {
      write_err("Left out " + detail::counted(total - right, "case") +
                " whose answer was not found within the limits.\n");
    }
    if (right == 0) return Exit::unknown;
    write_out(title + ": right on " + detail::counted(right, "case") + " in " +
              detail::counted(files, "file") + ".\n");
    return std::nullopt;
  }

  std::vector<detail::Sample> next_file(std::uint64_t& done, std::uint64_t total) {
    std::vector<detail::Sample> cases;
    for (const std::uint64_t end = std::min(done + per_file_, total); done < end; ++done) {
      detail::Sample sample =
          sampler_.next(detail::ramp(done, total), cases.empty() ? nullptr : &cases.front());
      if (tester_.knows(sample, cases.size() + 1)) cases.push_back(std::move(sample));
      throw_if_cancelled();
    }
    return cases;
  }

  Exit report(Failure failure) {
    failure = minimise(std::move(failure), tester_, sampler_, options_.limits.cancel);
    const detail::Sample& shown = failure.trial.cases[failure.first_wrong];
    line_.clear();
    write_out(describe(failure, cancel_flag() ? "" : tester_.draw(shown, wants_colour())));
    write_out("\nThe input is saved as " + save_input(failure, puzzle_.name) + "\n");
    return Exit::fault;
  }

  const detail::Puzzle& puzzle_;
  Generation asked_;
  std::uint64_t per_file_;
  Seconds timeout_;
  bool is_one_pass_;
  Settings settings_;
  Options options_;
  Supervisor supervisor_{options_.limits, 8};
  detail::Sampler sampler_;
  ProgramTester tester_;
  detail::Budget clock_{options_.limits};
  ProgressLine line_;
};

Exit run_stress(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  if (arguments.trailing().empty() || arguments.operands().size() > 1) {
    throw UsageError("stress needs the program after two dashes: statewalk stress " +
                     std::string(invocation.puzzle().name) + " -- ./my_solution");
  }
  return Stress(invocation).run();
}

}  // namespace

Command stress_command() {
  return {"stress",
          "PROBLEM -- COMMAND [ARG...]",
          "Find the smallest input on which a judge program is wrong, crashes or hangs",
          with_limit_flags(generator_flags(
              "how many (default 2000); the second pass adds a quarter",
              {{"per-file", "N", "cases in each run of the program (default 25)"},
               {"one-pass", "", "skip the second pass, whose lines end in a blank and CRLF"},
               {"timeout", "SECONDS", "for each run of the program (default 3)"},
               {"time-limit", "SECONDS", "for finding each case's right answer (default 2)"}})),
          false,
          "  statewalk stress tempter -- ./my_solution\n"
          "  statewalk stress robot-motion --seed 2 -- python3 robot.py\n"
          "  statewalk stress grid-paths --per-file 1 --cases 200 -- ./one_case\n",
          run_stress};
}

}  // namespace statewalk::driver
