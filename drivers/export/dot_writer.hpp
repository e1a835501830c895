#pragma once

// There is one writer of DOT. It sets the heading and the legend, and spells each node and edge. A
// Style tells it how they look in one kind of graph.

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "export/dot_markup.hpp"
#include "export/slide.hpp"

namespace statewalk::driver::dot {

/// What holds for a picture as a whole.
struct Page {
  /// What becomes of a move that has a reverse.
  enum class Reverses : std::uint8_t {
    apart,
    joined,  ///< The two share one line, unless both are on the solution.
    /// The same, and that line has two arrows, or none if every move has a reverse.
    joined_with_arrows,
  };

  Size size{};                      ///< Of the drawing under the heading; it may be an estimate.
  std::vector<std::string> keys{};  ///< For the legend, after those that any picture may have.
  std::vector<Key> tiles{};         ///< For the legend: what the cells stand for.
  std::string scale{};              ///< For the legend, from `Scale::legend`.
  // The attributes of the graph, and those that all its nodes and edges have.
  std::string graph{};
  std::string node{};
  std::string edge{};
  /// The vertices to draw, with the later over the earlier. An edge to any other is left out.
  std::vector<VertexId> order{};
  Reverses reverses = Reverses::apart;
};

/// How one kind of graph looks.
class Style {
 public:
  explicit Style(const ExportContext& context) : context_(context), graph_(context.graph) {}
  virtual ~Style() = default;

  [[nodiscard]] virtual Page page() const = 0;
  /// Its attributes.
  [[nodiscard]] virtual std::string node(VertexId id) const = 0;
  /// Its attributes; nothing if it is not drawn.
  [[nodiscard]] virtual std::optional<std::string> edge(const Diagram::Edge& edge) const = 0;
  /// Writes the statements that stand for no vertex and no move.
  virtual void write_extras(std::ostream& /*out*/) const {}

 protected:
  /// For Page::order: the vertices by `rank` and then by number, less those of negative rank.
  [[nodiscard]] std::vector<VertexId> vertices_by(const std::function<int(VertexId)>& rank) const;

  const ExportContext& context_;
  const Diagram& graph_;
  /// False where a walk may end anywhere, so that to mark the goals would say nothing.
  const bool marks_goals_ =
      graph_.vertices.size() == 1 || !std::ranges::all_of(graph_.vertices, &Diagram::Vertex::goal);
};

/// Of states, or of a search.
std::unique_ptr<Style> graph_style(const ExportContext& context);
std::unique_ptr<Style> solution_style(const ExportContext& context);
std::unique_ptr<Style> board_style(const ExportContext& context);
std::unique_ptr<Style> map_style(const ExportContext& context);

/// The dark and the light colour of a part of the solution.
struct Accent {
  explicit Accent(bool in_loop)
      : ink(in_loop ? colour::loop : colour::solution),
        tint(in_loop ? colour::loop_tint : colour::solution_tint) {}
  /// Or of a position of a game, whose verdict is not open.
  explicit Accent(two_player::Verdict verdict);

  std::string_view ink;
  std::string_view tint;
};

/// The attributes that set an edge of the solution or of a loop apart; none for other edges.
std::string edge_style(const Diagram::Edge& edge);

/// One entry of a legend.
std::string key(std::string_view ink, std::string_view sign, std::string_view meaning);

/// Colours for the numbers from 0 to `last`, blended between `stops`, which are 0xRRGGBB.
struct Scale {
  std::span<const unsigned> stops;
  long last = 0;

  [[nodiscard]] std::string operator()(long value) const;
  /// A bar of its colours, as a table, between the words for its two ends.
  [[nodiscard]] std::string legend(std::string_view low, std::string_view high) const;
};

}  // namespace statewalk::driver::dot
