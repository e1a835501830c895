#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/core/detail/text.hpp>
#include <statewalk/graph/detail/diagram.hpp>

#include "export/painter.hpp"
#include "export/scene.hpp"

namespace statewalk::driver {

using detail::Diagram;
using detail::GraphKind;
using detail::printable;
using detail::VertexId;

std::string_view name_of(GraphKind kind);
/// The inverse of that.
GraphKind graph_named(std::string_view name);

/// One entry of a search graph's legend.
struct CutKind {
  std::string_view pruner;
  std::string_view reason;
  std::uint64_t nodes;  ///< In the whole search, also where the graph is truncated.
  std::string_view ink;
  std::string_view tint;
};

/// What a textbook writes beside a node of a search tree.
struct NodeValues {
  double g = 0;               ///< The cost of the path to it.
  std::optional<double> h{};  ///< The heuristic, where the problem has one.
  int round = 0;              ///< Of iterative deepening, from 1; 0 if that is not known.
};

/// One state of a solution graph, as it is shown in a picture or an animation.
struct Frame {
  std::string heading;  ///< "start", or the step's number and the move that led here.
  Scene scene;
  grid::Grid<Paint> paints;  ///< With what that move changed.
};

/// A graph, and all that the writers say about it.
struct ExportContext {
  const Diagram& graph;
  const detail::Case& subject;
  const detail::Space& space;
  std::string_view puzzle;
  std::uint64_t case_number;
  Question question;
  const detail::Answer& answer;
  std::vector<detail::PrunerInfo> pruners;
  detail::Budget& budget;     ///< For writing.
  double weight = 1;          ///< Of the heuristic in the search for the answer.
  bool is_for_slide = false;  ///< Whether only the picture matters, and not the DOT that makes it.
  bool wants_ghosts = false;
  std::optional<std::string> given_title{};
  Painter painter = painter_for(graph, space, subject);
  /// By vertex: where the first edge into it comes from.
  std::vector<VertexId> parents = parents_in(graph);

  static Painter painter_for(const Diagram& graph, const detail::Space& space,
                             const detail::Case& subject);
  static std::vector<VertexId> parents_in(const Diagram& graph);

  [[nodiscard]] auto ids() const {
    return std::views::iota(VertexId{0}, static_cast<VertexId>(graph.vertices.size()));
  }

  /// The vertex's cell of a board, or else its state's position.
  [[nodiscard]] std::optional<grid::Cell> position(VertexId id) const {
    const Diagram::Vertex& vertex = graph.vertices[id];
    return graph.kind == GraphKind::board ? vertex.cell : space.position(vertex.state);
  }

  /// Open unless it is a position of a game that has been solved.
  [[nodiscard]] two_player::Value value(VertexId id) const {
    return space.value(graph.vertices[id].state);
  }

  /// "tempter, case 2: search tree of A* (astar)", unless a title was given.
  [[nodiscard]] std::string title() const;
  /// The question, its answer, the length of its path and the size of the graph.
  [[nodiscard]] std::string summary() const;
  /// What is missing from the graph and why; empty if nothing is.
  [[nodiscard]] std::string warning() const;
  /// The same for the picture, whose reader has not seen the command.
  [[nodiscard]] std::string caveat() const;
  /// Whether the answer's route is a solution that is not proved best.
  [[nodiscard]] bool is_unproved() const {
    return answer.route && answer.status == Status::unknown;
  }
  /// What a legend calls that route: "solution", as a rule.
  [[nodiscard]] std::string route_name() const;
  [[nodiscard]] std::vector<CutKind> cuts() const;
  /// By vertex; empty but for a search graph.
  [[nodiscard]] std::vector<NodeValues> node_values() const;

  /// Throws Interrupted after Ctrl-C, and LimitError at a limit.
  void look_at_limits() const;

  // Each of these looks at the limits, which is how a writer is stopped.
  /// The crop that suits all the graph's states.
  [[nodiscard]] Crop crop() const;
  /// What the scenes show; of a board graph, what the board does.
  [[nodiscard]] std::vector<Key> keys(const Crop& crop) const;
  [[nodiscard]] Scene scene(VertexId vertex, const Crop& crop) const;
  [[nodiscard]] Frame frame(VertexId vertex, const Crop& crop) const;
  [[nodiscard]] std::string move(const Diagram::Edge& edge) const;
};

void write_dot(std::ostream& out, const ExportContext& context);
/// An SVG that plays a solution graph.
void write_animation(std::ostream& out, const ExportContext& context);
/// An SVG that plays the search that explored a board.
void write_search_animation(std::ostream& out, const ExportContext& context);
void write_graphml(std::ostream& out, const ExportContext& context);
void write_graph_json(std::ostream& out, const ExportContext& context);
void write_html(std::ostream& out, const ExportContext& context);

/// The graph of `context`, drawn by GraphViz's `dot` in `format`: svg, png or pdf. Throws
/// std::runtime_error if `dot` is missing or fails.
std::string render(const ExportContext& context, std::string_view format);

}  // namespace statewalk::driver
