#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <tuple>
#include <utility>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/core/detail/text.hpp>

#include "generator_flags.hpp"
#include "interrupt.hpp"
#include "output.hpp"
#include "search_flags.hpp"
#include "watch/supervisor.hpp"

namespace statewalk::driver {
namespace {

/// Writes `count` cases as one file. `next()` gives each in turn.
void write_cases(const judge::Format& format, std::uint64_t count, const auto& next) {
  constexpr std::size_t chunk = std::size_t{64} << 10U;
  std::string text;
  for (std::uint64_t place = 0; place < count; ++place) {
    throw_if_cancelled();
    const detail::Sample& sample = next();
    text += detail::text_before(format, sample, place, count) + sample.text;
    if (text.size() >= chunk) write_out(std::exchange(text, {}));
  }
  write_out(text + detail::text_after_cases(format));
}

/// Keeps the solvable cases whose solutions cost most, and of equals the first.
class Miner {
 public:
  Miner(const Invocation& invocation, std::size_t most, const Options& options)
      : puzzle_(invocation.puzzle()), run_(invocation.start()), most_(most), options_(options) {}

  void consider(const detail::Sample& sample) {
    const auto level = detail::read_case(puzzle_, *run_, sample, false);
    const Question own = level->question();
    detail::Budget budget(options_.limits);
    detail::Job job{options_, budget, workspace_};
    const detail::Answer answer = level->solve({Question{own.ask, own.bound}}, job);
    throw_if_cancelled();
    if (answer.status == Status::unknown) ++unknown;
    if (!answer.solved()) return;
    hardest.emplace(answer.cost, sample);
    if (hardest.size() > most_) hardest.erase(std::prev(hardest.end()));
  }

  std::multimap<detail::Amount, detail::Sample, std::greater<>> hardest;
  std::uint64_t unknown = 0;

 private:
  const detail::Puzzle& puzzle_;
  std::unique_ptr<detail::Run> run_;
  std::size_t most_;
  const Options& options_;
  detail::Workspace workspace_;
};

Exit run_generate(const Invocation& invocation) {
  const detail::Puzzle& puzzle = invocation.puzzle();
  if (const auto& operands = invocation.arguments.operands(); operands.size() > 1) {
    throw UsageError("generate writes to standard output, and takes no '" + operands[1] + "'");
  }
  const std::optional<std::int64_t> most = invocation.arguments.integer("hardest", 1);
  const Generation asked = generation(invocation.arguments, most ? 1000 : 10);
  Options options = search_options(invocation);
  if (!options.limits.time) options.limits.time = Seconds{10};
  const Settings settings = invocation.settings();
  std::ignore = invocation.start();  // It turns down bad settings.
  detail::Sampler sampler(generator_of(invocation).write, settings, asked.seed, asked.size);
  detail::Sample sample;
  const auto next_sample = [&]() -> const detail::Sample& {
    return sample = sampler.next(100, &sample);
  };

  Supervisor supervisor(options.limits, 8);
  const std::string name(puzzle.name);
  supervisor.begin({name, "generating cases", false});
  if (!most) {
    write_cases(puzzle.format, asked.cases, next_sample);
    return Exit::ok;
  }

  Miner miner(invocation, *most, options);
  supervisor.run([&] {
    for (std::uint64_t number = 1; number <= asked.cases; ++number) {
      supervisor.begin({name + ": generated case " + std::to_string(number), "solving"});
      miner.consider(next_sample());
    }
    return Exit::ok;
  });
  supervisor.begin({.is_timed = false});
  auto entry = miner.hardest.begin();
  if (!miner.hardest.empty()) {
    write_cases(puzzle.format, miner.hardest.size(),
                [&]() -> const detail::Sample& { return entry++->second; });
  }
  if (std::ssize(miner.hardest) < *most) {
    write_err("note: only " + std::to_string(miner.hardest.size()) + " of " +
              detail::counted(asked.cases, "case") + " had a solution that was found\n");
  }
  if (miner.unknown == 0) return Exit::ok;
  write_err("note: left out " + detail::counted(miner.unknown, "case") +
            " that met a limit, and may be harder\n");
  return Exit::unknown;
}

}  // namespace

Command generate_command() {
  return {"generate",
          "PROBLEM",
          "Write seeded random cases in the judge's format",
          with_limit_flags(generator_flags(
              "how many (default 10; with --hardest, 1000)",
              {{"hardest", "K", "keep the K solvable cases with the longest optimal solutions"},
               {"time-limit", "SECONDS", "with --hardest, for solving each case (default 10)"}})),
          false,
          "  statewalk generate tempter --cases 100 --seed 7 > mazes.txt\n"
          "  statewalk generate sokoban --cases 5000 --hardest 10\n"
          "  statewalk generate tempter --size 12 | statewalk solve tempter\n",
          run_generate};
}

}  // namespace statewalk::driver
