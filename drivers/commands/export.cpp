#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <ostream>
#include <unistd.h>

#include <statewalk/core/detail/budget.hpp>

#include "export/context.hpp"
#include "export/destination.hpp"
#include "export/slide.hpp"
#include "export/subject.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

constexpr std::array<std::string_view, 5> export_graphs{"states", "search", "board", "solution",
                                                        "map"};
constexpr Flag export_graph_flag{
    "graph", "KIND", "states (default), search, board, solution or map", false, export_graphs};
constexpr std::array<std::string_view, 7> export_formats{"dot", "graphml", "json", "svg",
                                                         "png", "pdf",     "html"};
constexpr Flag export_format_flag{"format", "FORMAT",
                                  "dot (default), graphml, json, svg, png, pdf or html", false,
                                  export_formats};

std::string format_of(const Arguments& arguments, const std::filesystem::path& output) {
  if (arguments.has("format")) return arguments.choice(export_format_flag);
  if (!output.has_extension()) return arguments.has("animate") ? "svg" : "dot";
  std::string extension = output.extension().string().substr(1);
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (extension == "gv") return "dot";
  if (extension == "htm") return "html";
  if (std::ranges::find(export_formats, extension) != export_formats.end()) return extension;
  throw UsageError("the name '" + output.string() +
                   "' does not tell its format; add --format, or end it in .dot, .graphml, .json, "
                   ".svg, .png, .pdf or .html");
}

bool is_rendered(const std::string& format) {
  return format == "svg" || format == "png" || format == "pdf";
}

/// The most nodes that GraphViz lays out in seconds, or that the HTML viewer shows smoothly. A
/// board may have more, because its cells have fixed positions and need no layout.
std::int64_t default_max_nodes(const std::string& format, GraphKind kind, bool animates) {
  if (format != "dot" && !is_rendered(format)) return 100'000;
  if (kind == GraphKind::board) return is_rendered(format) ? 50'000 : 2500;
  return kind == GraphKind::map ? 10'000 : animates ? 2000 : 200;
}

/// The answer as `solve` prints it, with a solution to draw even where that is a count.
detail::Answer answer_for(Subject& subject, Seconds used) {
  Options options = subject.options;
  options.record_path = true;
  detail::Budget budget(options.limits, true, used);
  detail::Workspace workspace;
  detail::Job job{options, budget, workspace};
  // A game's space keeps the values of its positions, for the writers.
  if (subject.space->abilities().game) return subject.space->search(subject.question, job, nullptr);
  detail::Answer answer =
      subject.selected.value->solve({subject.asked, subject.selected.number}, job);
  if (answer.solved() && !answer.route && subject.question.counts) {
    answer.route =
        find_route(*subject.space, subject.question, options, used + budget.elapsed()).route;
  }
  return answer;
}

void write_export(const ExportContext& context, const std::string& format, bool animates,
                  Destination& destination) {
  if (is_rendered(format) && !animates) {
    const std::string picture = render(context, format);
    return destination.write([&](std::ostream& out) { out << picture; });
  }
  const bool is_board = context.graph.kind == GraphKind::board;
  const auto writer = animates              ? (is_board ? write_search_animation : write_animation)
                      : format == "dot"     ? write_dot
                      : format == "graphml" ? write_graphml
                      : format == "json"    ? write_graph_json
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

Exit run_export(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const bool animates = arguments.has("animate");
  const GraphKind kind = animates && !arguments.has("graph")
                             ? GraphKind::solution
                             : graph_named(arguments.choice(export_graph_flag));
  const std::string output = arguments.text("output").value_or("-");
  const std::string format = format_of(arguments, output);
  const std::int64_t max_nodes =
      arguments.integer("max-nodes", 1).value_or(default_max_nodes(format, kind, animates));
  const bool explores = kind == GraphKind::board && arguments.has("engine");
  if (animates && kind != GraphKind::solution && !explores)
    throw UsageError("--animate needs --graph solution, or --graph board and an --engine");
  if (animates && format != "svg") throw UsageError("--animate writes SVG, not " + format);
  const bool ghosts = arguments.has("ghost");
  if (ghosts && kind != GraphKind::search) throw UsageError("--ghost needs --graph search");
  if ((format == "png" || format == "pdf") && output == "-" && isatty(STDOUT_FILENO) != 0) {
    throw UsageError(format + " is not for a terminal; name a file with -o");
  }

  refuse_to_replace_input(invocation, output);
  Destination destination(output);

  const Options options = search_options(invocation);
  if (animates && explores && options.engine == Engine::frontier)
    throw UsageError("the engine 'frontier' expands no nodes, so it has no search to play");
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
    Diagram graph = build_diagram(kind, *subject.space, subject.question, answer, max_nodes,
                                  subject.options, ghosts);
    if (explores) {
      if (options.engine == Engine::frontier) {
        write_err("note: the engine 'frontier' expands no nodes, so the board is not shaded\n");
      } else {
        supervisor.begin({place, "watching the search"});
        explore_board(graph, *subject.space, subject.question, subject.options);
      }
    }
    subject.progress.clear();
    throw_if_cancelled();

    supervisor.begin({place, "writing", true, [&](Exit exit, const std::string& /*trouble*/) {
                        destination.discard();
                        return exit;
                      }});
    const Limits limits = limits_for_writing(options.limits);
    detail::Budget budget(limits);
    ExportContext context{graph,
                          *subject.selected.value,
                          *subject.space,
                          invocation.puzzle().name,
                          subject.selected.number,
                          subject.question,
                          answer,
                          subject.selected.value->pruners(),
                          budget,
                          options.weight,
                          is_rendered(format),
                          ghosts,
                          arguments.text("title")};
    if (context.is_for_slide && !arguments.has("max-nodes") && (graph.truncated || !ghosts)) {
      truncate(graph, vertices_for_slide(context));
      context.parents = ExportContext::parents_in(graph);
    }
    const std::string advice = context.is_for_slide && !animates ? advice_for(context) : "";
    write_export(context, format, animates, destination);
    supervisor.begin({.is_timed = false});
    if (const std::string warning = context.warning(); !warning.empty()) {
      write_err("note: " + warning +
                (graph.stopped_by || !graph.truncated ? "\n" : "; --max-nodes allows more\n"));
    }
    if (!advice.empty()) write_err("note: " + advice + '\n');
    return graph.stopped_by || context.is_unproved() ? Exit::unknown : Exit::ok;
  });
}

}  // namespace

Command export_command() {
  return {
      "export",
      "PROBLEM [FILE]",
      "Write one case as a graph, a picture or a page to explore",
      {case_flag,
       export_graph_flag,
       {"animate", "", "write an SVG that plays the solution, or on a board the --engine's search"},
       {"title", "TEXT", "the heading, in place of the problem, the case and the kind of graph"},
       export_format_flag,
       {"output,o", "FILE", "write to FILE, whose extension picks the format"},
       {best_so_far_flag.name, "", "at a limit, draw the best solution found"},
       {"ghost", "", "in a search graph, add in grey the nodes that the pruners saved"},
       {"max-nodes", "N", "truncate to N nodes (default: what suits the graph and the format)"}},
      true,
      "  statewalk export tempter mazes.txt --graph search | dot -Tsvg > tree.svg\n"
      "  statewalk export tempter mazes.txt --case 2 --graph search --ghost -o tree.png\n"
      "  statewalk export tempter mazes.txt --graph search -o tree.html\n"
      "  statewalk export robot-motion robots.txt --graph board -o board.pdf\n"
      "  statewalk export rescue prison.txt --graph board --engine astar -o explored.png\n"
      "  statewalk export rescue prison.txt --graph board --engine astar --animate -o search.svg\n"
      "  statewalk export sokoban level.xsb --graph map -o map.png\n"
      "  statewalk export sokoban level.xsb --graph solution --animate -o solution.svg\n",
      run_export};
}

}  // namespace statewalk::driver
