#include "export/dot_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "export/dot_markup.hpp"

namespace statewalk::driver::dot {
namespace {

using Layer = std::vector<VertexId>;

/// The most columns that a loop may take as a ring of two rows.
constexpr std::size_t widest_ring = 10;
/// Routing edges around fixed nodes takes GraphViz too long beyond this many.
constexpr std::size_t most_edges_routed = 60;
/// With more edges than this, `dot` is slow, and on some graphs it fails.
constexpr std::size_t most_edges_for_dot = 200;

/// The vertices by depth, each layer in the order of its parents.
std::vector<Layer> layers_of(const ExportContext& context, const std::vector<bool>& shown) {
  std::map<Depth, Layer> by_depth;
  for (const VertexId id : context.ids()) {
    if (shown[id]) by_depth[context.graph.vertices[id].depth].push_back(id);
  }
  std::vector<std::size_t> place(shown.size());
  std::vector<Layer> layers;
  for (auto& [depth, layer] : by_depth) {
    std::ranges::stable_sort(layer, {}, [&](VertexId id) {
      return context.parents[id] == detail::no_vertex ? 0 : place[context.parents[id]];
    });
    for (std::size_t i = 0; i != layer.size(); ++i) place[layer[i]] = i;
    layers.push_back(std::move(layer));
  }
  return layers;
}

/// The layers as columns, which wind through bands that run alternately right and left:
///
///     0 -> 1 -> 2 -> 3
///                    |
///     7 <- 6 <- 5 <- 4
///
/// A layer of more than `tallest` vertices takes several columns.
class Bands {
 public:
  Bands(const std::vector<Layer>& layers, std::size_t tallest, Size pitch) : pitch_(pitch) {
    for (const Layer& layer : layers) {
      const std::size_t parts = (layer.size() + tallest - 1) / tallest;
      for (std::size_t part = 0; part != parts; ++part) {
        columns_.emplace_back(&layer[part * layer.size() / parts],
                              layer.data() + (part + 1) * layer.size() / parts);
      }
    }
    for (std::size_t width = 1; width <= columns_.size(); width += 1 + width / 32) {
      if (size_with(width).scale_on_slide() >= size().scale_on_slide()) per_band = width;
    }
  }

  [[nodiscard]] Size size() const { return size_with(per_band); }

  [[nodiscard]] std::vector<std::string> positions(std::size_t vertices) const {
    std::vector<std::string> result(vertices);
    double top = 0;
    for (std::size_t first = 0; first < columns_.size(); first += per_band) {
      const double height = height_of(first, per_band);
      for (std::size_t i = 0; i != per_band && first + i != columns_.size(); ++i) {
        const auto x = static_cast<double>(first / per_band % 2 == 0 ? i : per_band - 1 - i);
        double y = top + (height - static_cast<double>(columns_[first + i].size())) / 2;
        for (const VertexId id : columns_[first + i]) {
          result[id] = position(x * pitch_.width, y++ * pitch_.height);
        }
      }
      top += height;
    }
    return result;
  }

  std::size_t per_band = 1;

 private:
  [[nodiscard]] double height_of(std::size_t first, std::size_t width) const {
    std::size_t height = 0;
    for (std::size_t i = first; i != std::min(first + width, columns_.size()); ++i) {
      height = std::max(height, columns_[i].size());
    }
    return static_cast<double>(height);
  }

  [[nodiscard]] Size size_with(std::size_t width) const {
    double height = 0;
    for (std::size_t first = 0; first < columns_.size(); first += width) {
      height += height_of(first, width);
    }
    return {static_cast<double>(width) * pitch_.width, height * pitch_.height};
  }

  std::vector<std::span<const VertexId>> columns_;
  Size pitch_;
};

/// A layer is split only where that makes the picture much larger, since edges then pass behind
/// the nodes of its first column.
Bands best_bands(const std::vector<Layer>& layers, std::size_t widest, Size pitch) {
  Bands best(layers, widest, pitch);
  double to_beat = 1.5 * best.size().scale_on_slide();
  for (std::size_t tallest = widest / 2; tallest > 2; tallest = tallest * 2 / 3) {
    Bands split(layers, tallest, pitch);
    if (split.size().scale_on_slide() <= to_beat) continue;
    to_beat = 1.1 * split.size().scale_on_slide();
    best = std::move(split);
  }
  return best;
}

/// Layers as `dot` draws them, stretched to a shape that is not too far from a slide's.
Layout ranked(const Diagram& graph, double along, double across, Size pitch) {
  const Size down{across * (pitch.width - 40), along * (pitch.height + 20)};
  const Size right{along * (pitch.width + 10), across * (pitch.height - 20)};
  const bool goes_right = right.scale_on_slide() > down.scale_on_slide();
  Layout layout{"nodesep=0.2 ranksep=0.2", goes_right ? right : down};
  if (goes_right) layout.attributes += " rankdir=LR";
  layout.stacks_upward = goes_right;
  if (graph.kind == GraphKind::search) layout.attributes += " ordering=out";
  const double ratio = std::clamp(layout.size.height / layout.size.width, 0.35, 1.0);
  layout.attributes += " ratio=" + number(ratio);
  layout.size = {std::max(layout.size.width, layout.size.height / ratio),
                 std::max(layout.size.height, layout.size.width * ratio)};
  return layout;
}

}  // namespace

Layout choose_layout(const ExportContext& context, const std::vector<bool>& shown, Size pitch) {
  const Diagram& graph = context.graph;
  const std::vector<Layer> layers = layers_of(context, shown);
  if (layers.empty()) return {};
  const std::size_t widest = std::ranges::max_element(layers, {}, &Layer::size)->size();
  const auto edges = static_cast<std::size_t>(std::ranges::count_if(
      graph.edges, [&](const Diagram::Edge& edge) { return shown[edge.to]; }));

  Bands bands = best_bands(layers, widest, pitch);
  if (widest > 1 && edges <= most_edges_for_dot) {
    Layout layout =
        ranked(graph, static_cast<double>(layers.size()), static_cast<double>(widest), pitch);
    // It has far fewer crossings, which is worth some size, and much against split layers.
    const double scale = layout.size.scale_on_slide();
    const double unsplit = Bands(layers, widest, pitch).size().scale_on_slide();
    if (scale >= std::min(0.75 * unsplit, 0.6) && scale >= 0.35 * bands.size().scale_on_slide())
      return layout;
  }
  if (widest == 1 && edges == layers.size() && edges == graph.edges.size()) {
    // A short chain that ends in a loop gets two rows, so that the loop forms a ring.
    const std::size_t prefix = graph.edges.back().to;
    const std::size_t ring = prefix + (layers.size() - prefix + 1) / 2;
    if (ring <= widest_ring) bands.per_band = ring;
  }
  return {std::string("layout=nop outputorder=edgesfirst splines=") +
              (edges <= most_edges_routed ? "true" : "line"),
          bands.size(), bands.positions(shown.size())};
}

}  // namespace statewalk::driver::dot
