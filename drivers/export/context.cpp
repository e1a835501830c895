#include "export/context.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/text.hpp>

#include "exit.hpp"
#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

using detail::counted;

/// A dark and a light shade each. Green is left to the solution, and grey to ghosts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> palette{{
    {"#7e22ce", "#f0e1ff"},
    {"#0e7490", "#d3f4fb"},
    {"#c2410c", "#ffe4d1"},
    {"#a16207", "#fdf3c4"},
    {"#be185d", "#fde3f0"},
    {"#0f766e", "#d2f5ef"},
    {"#4338ca", "#e0e4ff"},
    {"#b91c1c", "#fee2e2"},
    {"#78350f", "#efe2d5"},
}};

std::string_view noun_for(GraphKind kind) {
  return kind == GraphKind::states ? "state" : kind == GraphKind::search ? "node" : "cell";
}

std::string in_words(const Question& question) {
  switch (question.ask) {
    case Ask::exactly:
      return "exactly " + counted(question.bound, "step");
    case Ask::at_most:
      return "at most " + counted(question.bound, "step");
    case Ask::any:
      return "any path";
    case Ask::shortest:
      if (question.bound == unbounded) return "shortest path";
      return "shortest path within " + std::to_string(question.bound);
    case Ask::longest:
      return "longest path";
    case Ask::follow:
      break;
  }
  return "";
}

}  // namespace

std::string_view name_of(GraphKind kind) {
  return kind == GraphKind::states ? "states" : kind == GraphKind::search ? "search" : "board";
}

std::string ExportContext::title() const {
  const std::string_view what = graph.kind == GraphKind::states   ? "state graph"
                                : graph.kind == GraphKind::search ? "search tree"
                                                                  : "board";
  return std::string(puzzle) + ", case " + std::to_string(case_number) + ": " + std::string(what);
}

std::string ExportContext::summary() const {
  std::string text = weight == 1
                         ? in_words(question)
                         : "a path within " + detail::describe(weight) + " times the optimum";
  if (!text.empty()) text += ":";
  for (const std::string& line : detail::lines_of(answer.text)) {
    if (!line.empty()) text.append(text.empty() ? "" : " ").append(line);
  }
  const auto ghosts =
      static_cast<std::size_t>(std::ranges::count_if(graph.vertices, &Diagram::Vertex::ghost));
  text += " · " + counted(graph.vertices.size() - ghosts, noun_for(graph.kind));
  if (graph.kind != GraphKind::search) text += ", " + counted(graph.edges.size(), "move");
  if (ghosts != 0) {
    text += std::string(" · the pruners saved ") + (graph.truncated ? "at least " : "") +
            std::to_string(ghosts) + " more";
  }
  return text;
}

std::string ExportContext::warning() const {
  std::string text;
  if (graph.truncated) {
    text = "truncated to " + counted(graph.vertices.size(), noun_for(graph.kind));
    if (graph.search && graph.search->statistics.nodes > graph.vertices.size()) {
      text += (graph.search->stopped_by ? " of at least " : " of ") +
              std::to_string(graph.search->statistics.nodes);
    }
  }
  if (graph.stopped_by) {
    text.append(text.empty() ? "" : "; ")
        .append(answer.stopped_by ? "no answer within the " : "stopped by the ")
        .append(detail::name_of(*graph.stopped_by));
  }
  return text;
}

std::vector<CutKind> ExportContext::cuts() const {
  std::vector<CutKind> kinds;
  if (!graph.search) return kinds;
  std::size_t others = pruners.size();
  for (const auto& [pruner, nodes] : graph.search->statistics.cuts) {
    // Colours go by a pruner's place in the puzzle, so they agree from one picture to the next.
    const auto known = std::ranges::find(pruners, pruner, &detail::PrunerInfo::name);
    const std::size_t place = known != pruners.end() ? known - pruners.begin() : others++;
    const auto& [ink, tint] = palette[place % palette.size()];
    kinds.push_back({pruner, detail::reason_for_cut(pruners, pruner), nodes, ink, tint});
  }
  return kinds;
}

void ExportContext::look_at_limits() const {
  if (budget.alive()) return;
  throw_if_cancelled();
  throw LimitError("writing met the " + std::string(detail::name_of(*budget.stopped())) +
                   "; raise that, or lower --max-nodes");
}

Scene ExportContext::scene(const Diagram::Vertex& vertex) const {
  look_at_limits();
  return graph.kind == GraphKind::board ? scene_of(space, vertex.cell)
                                        : scene_of(space, vertex.state);
}

std::string ExportContext::label(const Diagram::Vertex& vertex) const {
  look_at_limits();
  if (graph.kind == GraphKind::board) return printable({&(*space.board())[vertex.cell], 1});
  return printable(text_of(scene(vertex), space));
}

std::string ExportContext::move(const Diagram::Edge& edge) const {
  look_at_limits();
  return printable(detail::move_name(space, edge));
}

}  // namespace statewalk::driver
