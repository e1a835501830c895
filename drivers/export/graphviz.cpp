#include <cstring>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <vector>

#include <statewalk/core/detail/budget.hpp>

#include "exit.hpp"
#include "export/context.hpp"
#include "interrupt.hpp"
#include "process.hpp"

namespace statewalk::driver {
namespace {

/// What GraphViz said, without its warnings, which it gives also for a good picture.
std::string cause_of_failure(const ProcessResult& ran) {
  std::string cause;
  for (const std::string& line : detail::lines_of(printable(ran.err))) {
    if (line.empty() || line.starts_with("Warning:") || line.starts_with("Fontconfig")) continue;
    if (cause.size() < 1000) cause.append("\n  ").append(line, 0, 200);
  }
  const bool is_too_large = cause.find("init_rank") != std::string::npos ||
                            cause.find("too large") != std::string::npos ||
                            cause.find("out of memory") != std::string::npos;
  return (ran.end == ProcessResult::End::signalled
              ? "`dot` was ended by signal " + std::to_string(ran.code) + " (" +
                    strsignal(ran.code) + ')'
              : "`dot` exited with code " + std::to_string(ran.code)) +
         cause + (is_too_large ? "\nTry a smaller --max-nodes." : "");
}

}  // namespace

std::string render(const ExportContext& context, std::string_view format) {
  std::ostringstream source;
  write_dot(source, context);
  std::vector<std::string> command{"dot", "-T" + std::string(format)};
  // Sharp on a slide, yet at most 4,500 pixels a side, which is quick to write and to open.
  if (format == "png") {
    command.emplace_back("-Gdpi=150");
    if (context.graph.kind != GraphKind::map) command.emplace_back("-Gsize=30");  // It has its own.
  }

  ProcessLimits limits{.cancel = &cancel_flag(),
                       .memory = detail::memory_limit(context.budget.limits())};
  if (const auto time = context.budget.limits().time)
    limits.time = *time - context.budget.elapsed();
  ProcessResult ran;
  try {
    ran = run_process(command, source.str(), limits);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw std::runtime_error(std::string(format) +
                             " needs GraphViz, and there is no `dot` on the PATH; install it (apt "
                             "install graphviz), or export html, which needs nothing");
  }
  throw_if_cancelled();
  if (ran.end == ProcessResult::End::timed_out || ran.end == ProcessResult::End::out_of_memory) {
    throw LimitError(std::string("GraphViz met the ") +
                     (ran.end == ProcessResult::End::timed_out ? "time" : "memory") +
                     " limit; raise that, or lower --max-nodes");
  }
  if (!ran.succeeded()) {
    throw std::runtime_error("GraphViz could not draw the graph: " + cause_of_failure(ran));
  }
  return std::move(ran.out);
}

}  // namespace statewalk::driver
