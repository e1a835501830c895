#include <functional>
#include <iterator>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <variant>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/plugin/detail/answer_text.hpp>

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
  struct Level {
    detail::Sample sample;
    Depth length;
  };

  Miner(const Invocation& invocation, std::size_t most, const Options& options)
      : puzzle_(invocation.puzzle()),
        run_(invocation.start()),
        most_(most),
        wants_unique_(invocation.arguments.has("unique")),
        options_(options) {}

  void consider(const detail::Sample& sample) {
    const auto level = detail::read_case(puzzle_, *run_, sample, false);
    const Question own = level->question();
    detail::Budget budget(options_.limits);
    detail::Job job{options_, budget, workspace_};
    const auto solve = [&](const Question& question) {
      detail::Answer answer = level->solve({question}, job);
      throw_if_cancelled();
      if (answer.status == Status::unknown) ++unknown;
      return answer;
    };

    const detail::Answer answer = solve({own.ask, own.bound});
    if (!answer.solved()) return;
    if (hardest.size() == most_ && answer.cost <= hardest.rbegin()->first) return;
    if (wants_unique_) {
      const detail::Answer best = solve(best_of(own, puzzle_).counted(2));
      if (!best.solved() || best.count != 1) return;
    }
    hardest.emplace(answer.cost, Level{sample, answer.length});
    if (hardest.size() > most_) hardest.erase(std::prev(hardest.end()));
  }

  /// A line for each case that is kept.
  [[nodiscard]] std::string lengths() const {
    std::string text;
    std::uint64_t number = 0;
    for (const auto& [cost, level] : hardest) {
      text += "case " + std::to_string(++number) + ": " + detail::counted(level.length, "move");
      const auto spell = [](auto amount) { return detail::to_text(amount); };
      text += puzzle_.uses("cost") ? ", at a cost of " + std::visit(spell, cost) + '\n' : "\n";
    }
    return text;
  }

  std::multimap<detail::Amount, Level, std::greater<>> hardest;
  std::uint64_t unknown = 0;

 private:
  const detail::Puzzle& puzzle_;
  std::unique_ptr<detail::Run> run_;
  std::size_t most_;
  bool wants_unique_;
  const Options& options_;
  detail::Workspace workspace_;
};

Exit run_generate(const Invocation& invocation) {
  const detail::Puzzle& puzzle = invocation.puzzle();
  if (const auto& operands = invocation.arguments.operands(); operands.size() > 1) {
    throw UsageError("generate writes to standard output, and takes no '" + operands[1] + "'");
  }
  const std::optional<std::int64_t> most = invocation.arguments.integer("hardest", 1);
  const bool unique = invocation.arguments.has("unique");
  if (unique && !most) throw UsageError("--unique goes with --hardest K");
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
                [&]() -> const detail::Sample& { return entry++->second.sample; });
  }
  write_err(miner.lengths());
  if (std::ssize(miner.hardest) < *most) {
    write_err(
        "note: only " + std::to_string(miner.hardest.size()) + " of " +
        detail::counted(asked.cases, "case") +
        (unique ? " were found to have one best solution\n" : " had a solution that was found\n"));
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
               {"unique", "", "with --hardest, keep only cases with one best solution"},
               {"time-limit", "SECONDS", "with --hardest, for solving each case (default 10)"}})),
          false,
          "  statewalk generate tempter --cases 100 --seed 7 > mazes.txt\n"
          "  statewalk generate sokoban --cases 5000 --hardest 10 --unique\n"
          "  statewalk generate tempter --size 12 | statewalk solve tempter\n",
          run_generate};
}

}  // namespace statewalk::driver
