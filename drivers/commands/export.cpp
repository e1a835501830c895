#include <algorithm>
#include <cctype>
#include <filesystem>
#include <ostream>
#include <unistd.h>

#include <statewalk/core/detail/memory.hpp>

#include "export/context.hpp"
#include "export/destination.hpp"
#include "export/graphviz.hpp"
#include "export/subject.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

std::string format_of(const Arguments& arguments, const std::filesystem::path& output) {
  const std::initializer_list<std::string_view> formats{"dot", "graphml", "json", "svg",
                                                        "png", "pdf",     "html"};
  if (arguments.has("format") || !output.has_extension()) {
    return arguments.choice("format", formats);
  }
  std::string extension = output.extension().string().substr(1);
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (extension == "gv") return "dot";
  if (extension == "htm") return "html";
  if (std::ranges::find(formats, extension) != formats.end()) return extension;
  throw UsageError("the name '" + output.string() +
                   "' does not tell its format; add --format, or end it in .dot, .graphml, .json, "
                   ".svg, .png, .pdf or .html");
}

/// The most nodes that GraphViz lays out in seconds, or that the HTML viewer shows smoothly. A
/// board may have more, because its cells have fixed positions and need no layout.
std::int64_t default_max_nodes(const std::string& format, GraphKind kind) {
  if (format == "html" || format == "json" || format == "graphml") return 100'000;
  return kind == GraphKind::board ? 2500 : 200;
}

/// The answer as `solve` prints it, with a solution to draw even where that is a count.
detail::Answer answer_for(Subject& subject, Seconds used) {
  Options options = subject.options;
  options.record_path = true;
  detail::Budget budget(options.limits, true, used);
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
  detail::Answer answer =
      subject.selected.value->solve({subject.asked, subject.selected.number}, job);
  if (answer.solved() && !answer.route && subject.question.counts) {
    answer.route =
        find_route(*subject.space, subject.question, options, used + budget.elapsed()).route;
  }
  return answer;
}

void write(const ExportContext& context, const std::string& format, Destination& destination) {
  if (format == "svg" || format == "png" || format == "pdf") {
    const std::string picture = render(context, format);
    return destination.write([&](std::ostream& out) { out << picture; });
  }
  const auto writer = format == "dot"       ? write_dot
                      : format == "graphml" ? write_graphml
                      : format == "json"    ? write_json
                                            : write_html;
  destination.write([&](std::ostream& out) { writer(out, context); });
}

/// A graph that has filled the memory can still be written, in a little more.
Limits limits_for_writing(Limits limits) {
  const std::size_t memory = detail::memory_limit(limits);
  limits.memory = memory + std::max(memory / 10, std::size_t{20} << 20U);
  limits.nodes = unlimited;
  return limits;
}

void refuse_to_replace_input(const Invocation& invocation, const std::string& output) {
  const std::string input = invocation.files().front();
  std::error_code error;
  if (output != "-" && std::filesystem::is_regular_file(output, error) &&
      std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, output, error)) {
    throw UsageError("the output " + output + " is the input file");
  }
}

Exit run(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const GraphKind kind = graph_named(arguments.choice("graph", {"states", "search", "board"}));
  const std::string output = arguments.text("output").value_or("-");
  const std::string format = format_of(arguments, output);
  const std::int64_t max_nodes =
      arguments.integer("max-nodes", 1).value_or(default_max_nodes(format, kind));
  const bool ghosts = arguments.has("ghost");
  if (ghosts && kind != GraphKind::search) throw UsageError("--ghost needs --graph search");
  if ((format == "png" || format == "pdf") && output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError(format + " is not for a terminal; name a file with -o");
  }

  refuse_to_replace_input(invocation, output);
  Destination destination(output);

  const Options options = search_options(invocation);
  Supervisor supervisor(options.limits);
  return supervisor.run([&] {
    // Reading counts as part of solving.
    Subject subject(invocation, options, supervisor);
    const std::string& place = subject.selected.place;
    const Seconds used = supervisor.deadline().elapsed();
    supervisor.begin({place, "solving"}, used);
    const detail::Answer answer = answer_for(subject, used);
    throw_if_cancelled();

    supervisor.begin({place, "building the graph"});
    const Diagram graph = build_diagram(kind, *subject.space, subject.question, answer, max_nodes,
                                        subject.options, ghosts);
    subject.progress.clear();
    throw_if_cancelled();

    supervisor.begin({place, "writing", true, [&](Exit exit, const std::string& /*trouble*/) {
                        destination.discard();
                        return exit;
                      }});
    const Limits limits = limits_for_writing(options.limits);
    detail::Budget budget(limits);
    const ExportContext context{graph,
                                *subject.selected.value,
                                *subject.space,
                                invocation.puzzle().name,
                                subject.selected.number,
                                subject.question,
                                answer,
                                subject.selected.value->pruners(),
                                budget,
                                options.weight};
    write(context, format, destination);
    supervisor.begin({.is_timed = false});
    if (const std::string warning = context.warning(); !warning.empty()) {
      write_err("note: " + warning + (graph.stopped_by ? "\n" : "; --max-nodes allows more\n"));
    }
    return graph.stopped_by ? Exit::unknown : Exit::ok;
  });
}

}  // namespace

Command export_command() {
  return {"export",
          "PROBLEM [FILE]",
          "Write one case as a graph, a picture or a page to explore",
          {case_flag,
           {"graph", "KIND", "states (default), search or board"},
           {"format", "FORMAT", "dot (default), graphml, json, svg, png, pdf or html"},
           {"output,o", "FILE", "write to FILE, whose extension picks the format"},
           {"ghost", "", "in a search graph, add in grey the nodes that the pruners saved"},
           {"max-nodes", "N",
            "truncate to N nodes (default 200, or 2500 for a board; 100000 for html, json and "
            "graphml)"}},
          true,
          "  statewalk export tempter mazes.txt --graph search | dot -Tsvg > tree.svg\n"
          "  statewalk export tempter mazes.txt --case 2 --graph search --ghost -o tree.png\n"
          "  statewalk export tempter mazes.txt --graph search -o tree.html\n"
          "  statewalk export robot-motion robots.txt --graph board -o board.pdf\n",
          run};
}

}  // namespace statewalk::driver
