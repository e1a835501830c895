// statewalk-mpi: `solve` and `count`, with each search shared among the processes of an MPI job.

#include <array>
#include <cstdlib>
#include <functional>
#include <optional>
#include <string>
#include <unistd.h>
#include <utility>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/core/detail/system.hpp>

#include "exit.hpp"
#include "help/help.hpp"
#include "interrupt.hpp"
#include "mpi/mpi_network.hpp"
#include "mpi/muted.hpp"
#include "mpi/ranks.hpp"
#include "output.hpp"
#include "plugins.hpp"

namespace statewalk::driver {
namespace {

constexpr std::string_view usage =
    R"(Usage: mpirun -n N statewalk-mpi count PROBLEM [FILE...] --states [FLAG...]
       mpirun -n N statewalk-mpi solve PROBLEM [FILE...] [FLAG...]

Shares one breadth-first search among N processes, and prints what statewalk would.
The flags are those of `statewalk count --help` and `statewalk solve --help`.
--memory-limit is for each process; by default, those of a machine share half of its memory.
)";

/// A flag that cannot be had, unless with the value `only`.
struct Refusal {
  std::string_view flag;
  std::string_view reason;
  std::string_view only{};
};

constexpr std::string_view only_bfs = "it only searches breadth-first";
constexpr auto refusals = std::to_array<Refusal>({
    {"engine", only_bfs, "bfs"},
    {"weight", only_bfs},
    {"beam-width", only_bfs},
    {"best-so-far", only_bfs},
    {"compare-engines", only_bfs},
    {"compare-pruners", "it compares runs in one process"},
    {"all", "it keeps only one path to each state"},
    {"threads", "each process has one thread, so start one for each core", "1"},
    {"debug", "a process cannot restart with the sanitizers once MPI has begun"},
});

/// Sets what a shared search needs, and throws UsageError at what it cannot do.
void adapt(Arguments& arguments, const MpiNetwork& network) {
  if (arguments.text("engine") == "auto") arguments.set("engine", "bfs");
  for (const auto& [flag, reason, only] : refusals) {
    if (arguments.has(flag) && (only.empty() || arguments.text(flag) != only)) {
      throw UsageError("--" + std::string(flag) +
                       " does not go with statewalk-mpi: " + std::string(reason));
    }
  }
  arguments.set("threads", "1");
  if (!arguments.has("states")) arguments.set("engine", "bfs");
  if (!arguments.has("memory-limit")) {
    arguments.set("memory-limit",
                  std::to_string(detail::default_memory_limit() / network.ranks_on_machine));
  }
}

/// Rank 0 goes first. So it alone reports bad usage and a compiler's messages, and the others find
/// a source file in the cache, if they share that.
Exit run_rank(MpiNetwork& network, char** argv, std::vector<std::string> words) {
  const bool leads = network.rank == 0;
  if (!leads) network.exchange();

  const CommandLine line{{solve_command(), count_command()}, common_flags()};
  const Command* const command = take_command(words, line.commands);
  Arguments arguments(words, command != nullptr ? line.flags_of(*command) : line.common_flags);
  if (arguments.has("help") || arguments.has("version")) {
    write_out(arguments.has("help") ? usage : "statewalk-mpi " STATEWALK_VERSION "\n");
    return Exit::ok;
  }
  if (command == nullptr) {
    write_err(usage);
    return Exit::error;
  }
  adapt(arguments, network);

  std::optional<Muted> notes;
  if (!leads) notes.emplace(STDERR_FILENO);
  Invocation invocation = load_puzzles(*command, std::move(arguments), argv);
  notes.reset();
  if (leads) network.exchange();
  network.exchange();  // No case's time begins before all have loaded.
  if (leads) return lead(network, *command, std::move(invocation));
  follow(network, invocation);
}

/// Only rank 0 speaks, and has an exit code other than 0, so another rank sends it what went wrong.
int conclude_follower(MpiNetwork& network, const std::function<Exit()>& run) {
  try {
    const Muted answers(STDOUT_FILENO);
    run();
  } catch (const std::exception& error) {
    network.leave(error.what());
  } catch (...) {
    network.leave("a plugin threw an exception that is no std::exception");
  }
  return 0;
}

}  // namespace
}  // namespace statewalk::driver

int main(int argc, char** argv) {
  using namespace statewalk::driver;
  // Open MPI gives a rank a terminal even where its own output goes to a file.
  setenv("NO_COLOR", "1", 0);
  const MpiSession session(argc, argv);
  MpiNetwork network(session);
  handle_signals();
  statewalk::detail::size_thread_stacks();
  const auto run = [&] { return run_rank(network, argv, {argv + 1, argv + argc}); };
  const int code = network.rank == 0 ? conclude(run) : conclude_follower(network, run);
  network.leave({});
  return code;
}
