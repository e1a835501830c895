#include "export/graphviz.hpp"

#include <sstream>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "interrupt.hpp"
#include "output.hpp"
#include "process.hpp"

namespace statewalk::driver {

std::string render(const ExportContext& context, std::string_view format) {
  std::ostringstream source;
  write_dot(source, context);
  std::vector<std::string> command{"dot", "-T" + std::string(format)};
  // Sharp on a slide, yet at most 9,000 pixels a side, which viewers still open.
  if (format == "png") command.insert(command.end(), {"-Gdpi=150", "-Gsize=60"});

  ProcessResult ran;
  try {
    ran = run_process(command, source.str(), {.cancel = &cancel_flag()});
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    throw std::runtime_error(std::string(format) +
                             " needs GraphViz, and there is no `dot` on the PATH; install it (apt "
                             "install graphviz), or export html, which needs nothing");
  }
  throw_if_cancelled();
  write_err(ran.err);
  if (!ran.succeeded()) {
    throw std::runtime_error("GraphViz could not draw the graph; try a smaller --max-nodes");
  }
  return std::move(ran.out);
}

}  // namespace statewalk::driver
