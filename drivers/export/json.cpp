// The two formats that are made of JSON: the plain one, and the page with its viewer.

#include "json.hpp"

#include <cmath>
#include <map>
#include <ostream>
#include <utility>

#include <boost/json/value.hpp>

#include <statewalk/core/detail/names.hpp>

#include "export/context.hpp"
#include "viewer_page.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

/// Writes one JSON object whose arrays are too long to hold, an element a line.
class ObjectStream {
 public:
  /// Begins with the members of `head`, which has some. `in_html` spells '<' as an escape.
  ObjectStream(std::ostream& out, const json::object& head, bool in_html)
      : out_(out), in_html_(in_html) {
    std::string text = json_text(head);
    text.pop_back();
    put(text);
  }

  void array(std::string_view name, const auto& items, auto&& to_json) {
    out_ << ",\n\"" << name << "\":[";
    const char* separator = "\n";
    for (const auto& item : items) {
      out_ << std::exchange(separator, ",\n");
      put(json_text(to_json(item)));
    }
    out_ << ']';
  }

  void close() { out_ << "}\n"; }

 private:
  void put(std::string_view text) {
    for (std::size_t at = 0; in_html_ && (at = text.find('<')) != std::string_view::npos;) {
      out_ << text.substr(0, at) << "\\u003c";
      text.remove_prefix(at + 1);
    }
    out_ << text;
  }

  std::ostream& out_;
  bool in_html_;
};

json::value number(double value) {
  if (!std::isfinite(value)) return nullptr;  // JSON has no such number.
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p62;
  return whole ? json::value(std::llround(value)) : json::value(value);
}

json::object head_of(const ExportContext& context) {
  const Diagram& graph = context.graph;
  json::object head{{"problem", printable(context.puzzle)},
                    {"case", context.case_number},
                    {"kind", name_of(graph.kind)},
                    {"question", detail::name_of(context.question)},
                    {"status", detail::name_of(context.answer.status)},
                    {"answer", printable(context.answer.text)},
                    {"directed", true},
                    {"truncated", graph.truncated}};
  if (context.weight != 1) head["weight"] = context.weight;
  if (graph.stopped_by) head["stopped_by"] = detail::name_of(*graph.stopped_by);
  if (graph.search) {
    json::object cuts;
    for (const CutKind& cut : context.cuts()) cuts[printable(cut.pruner)] = cut.nodes;
    head["stats"] = {{"engine", graph.search->statistics.engine},
                     {"nodes", graph.search->statistics.nodes},
                     {"cuts", std::move(cuts)},
                     {"complete", !graph.search->stopped_by}};
  }
  return head;
}

json::object node_of(const ExportContext& context, const Diagram::Vertex& vertex, VertexId id) {
  json::object node{{"id", id},
                    {"label", context.label(vertex)},
                    {"depth", vertex.depth},
                    {"start", vertex.start},
                    {"goal", vertex.goal},
                    {"on_solution", vertex.on_solution},
                    {"in_loop", vertex.in_loop},
                    {"unfinished", vertex.unfinished}};
  const bool on_board = context.graph.kind == GraphKind::board;
  if (const auto at = on_board ? vertex.cell : context.space.position(vertex.state)) {
    node["row"] = at->row + 1;
    node["column"] = at->col + 1;
  }
  if (on_board) node["exit"] = vertex.exit;
  if (context.graph.kind == GraphKind::search) {
    node["cut_by"] = vertex.cut_by.empty() ? json::value() : json::value(printable(vertex.cut_by));
    node["entered"] = vertex.entered;
    node["ghost"] = vertex.ghost;
  }
  return node;
}

/// Numbers values from 0 as they are first met.
template <class T>
class Interner {
 public:
  std::size_t operator[](const T& value) {
    const auto [entry, is_new] = numbers_.try_emplace(value, values_.size());
    if (is_new) values_.push_back(value);
    return entry->second;
  }
  [[nodiscard]] const std::vector<T>& values() const { return values_; }

 private:
  std::map<T, std::size_t> numbers_;
  std::vector<T> values_;
};

/// Neighbouring scenes differ little, so each is stored as its changes to an earlier key scene.
class SceneCoder {
 public:
  /// Appends the key's number, then a place and a tile for each change.
  void encode(const Scene& scene, json::array& out) {
    json::array changes;
    const bool fits = !keys.empty() && keys.back().rows() == scene.tiles.rows() &&
                      keys.back().cols() == scene.tiles.cols();
    for (std::size_t place = 0; fits && place != scene.tiles.size(); ++place) {
      const Tile& tile = scene.tiles.begin()[static_cast<std::ptrdiff_t>(place)];
      if (tile == tiles.values()[keys.back().begin()[static_cast<std::ptrdiff_t>(place)]]) continue;
      changes.insert(changes.end(), {place, tiles[tile]});
    }
    if (!fits || changes.size() > 4 + scene.tiles.size() / 4) {
      std::vector<std::size_t> key;
      for (const Tile& tile : scene.tiles) key.push_back(tiles[tile]);
      keys.emplace_back(scene.tiles.rows(), scene.tiles.cols(), std::move(key));
      changes.clear();
    }
    out.push_back(keys.size() - 1);
    out.insert(out.end(), changes.begin(), changes.end());
  }

  Interner<Tile> tiles;
  std::vector<grid::Grid<std::size_t>> keys;
};

/// The bits are those of `Flag` in viewer/model.js.
unsigned flags_of(const Diagram::Vertex& v) {
  unsigned flags = 0;
  unsigned bit = 0;
  for (const bool flag : {v.start, v.goal, v.on_solution, v.in_loop, v.entered, v.ghost,
                          v.unfinished, v.at_bound, v.exit}) {
    flags |= static_cast<unsigned>(flag) << bit++;
  }
  return flags;
}

}  // namespace

void write_json(std::ostream& out, const ExportContext& context) {
  ObjectStream stream(out, head_of(context), false);
  VertexId id = 0;
  stream.array("nodes", context.graph.vertices,
               [&](const Diagram::Vertex& vertex) { return node_of(context, vertex, id++); });
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return json::object{{"source", edge.from},
                        {"target", edge.to},
                        {"move", context.move(edge)},
                        {"cost", number(edge.cost)},
                        {"on_solution", edge.on_solution},
                        {"in_loop", edge.in_loop}};
  });
  stream.close();
}

void write_html(std::ostream& out, const ExportContext& context) {
  json::object head = head_of(context);
  head["title"] = printable(context.title());
  head["summary"] = printable(context.summary());
  head["warning"] = context.warning();

  out << viewer_page::before_data;
  ObjectStream stream(out, head, true);
  const std::vector<CutKind> cuts = context.cuts();
  stream.array("pruners", cuts, [](const CutKind& cut) {
    return json::object{{"name", printable(cut.pruner)},
                        {"reason", printable(cut.reason)},
                        {"cuts", cut.nodes},
                        {"ink", cut.ink},
                        {"tint", cut.tint}};
  });
  Interner<std::string> words;
  SceneCoder scenes;
  stream.array("nodes", context.graph.vertices, [&](const Diagram::Vertex& vertex) {
    const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
    const Scene scene = context.scene(vertex);
    json::array node{flags_of(vertex), cut == cuts.end() ? -1 : cut - cuts.begin(),
                     words[printable(scene.caption)]};
    scenes.encode(scene, node);
    return node;
  });
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return json::array{edge.from, edge.to, words[context.move(edge)], edge.on_solution ? 1 : 0};
  });
  stream.array("events", context.graph.events, [](const Diagram::Event& event) {
    return json::array{static_cast<int>(event.kind), event.vertex, event.generated};
  });
  stream.array("words", words.values(), [](const std::string& word) { return json::value(word); });
  stream.array("tiles", scenes.tiles.values(), [&](const Tile& tile) {
    return json::array{printable(glyph_of(tile, context.space)), static_cast<int>(tile.look)};
  });
  stream.array("keys", scenes.keys, [](const grid::Grid<std::size_t>& key) {
    return json::array{key.cols(), json::array(key.begin(), key.end())};
  });
  stream.close();
  out << viewer_page::after_data;
}

}  // namespace statewalk::driver
