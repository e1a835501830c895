// The page: the viewer, around the data that viewer/model.js reads.

#include <algorithm>
#include <map>

#include "export/json_stream.hpp"
#include "viewer_page.hpp"

namespace statewalk::driver {
namespace {

namespace json = boost::json;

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
  void encode(const grid::Grid<Paint>& scene, json::array levels, json::array& out) {
    json::array changes;
    const bool fits = !keys.empty() && keys.back().tiles.rows() == scene.rows() &&
                      keys.back().tiles.cols() == scene.cols() && keys.back().levels == levels;
    for (std::size_t place = 0; fits && place != scene.size(); ++place) {
      const auto offset = static_cast<std::ptrdiff_t>(place);
      const Paint& tile = scene.begin()[offset];
      if (tile == tiles.values()[keys.back().tiles.begin()[offset]]) continue;
      changes.insert(changes.end(), {place, tiles[tile]});
    }
    if (!fits || changes.size() > 4 + scene.size() / 4) {
      std::vector<std::size_t> key;
      for (const Paint& tile : scene) key.push_back(tiles[tile]);
      keys.push_back({{scene.rows(), scene.cols(), std::move(key)}, std::move(levels)});
      changes.clear();
    }
    out.push_back(keys.size() - 1);
    out.insert(out.end(), changes.begin(), changes.end());
  }

  struct KeyScene {
    grid::Grid<std::size_t> tiles;
    json::array levels;
  };

  Interner<Paint> tiles;
  std::vector<KeyScene> keys;
};

/// Over the levels of a volume and the gaps between them: each name, and its number of columns.
json::array level_names(const Scene& scene) {
  json::array names;
  if (scene.level_pitch == 0) return names;
  for (const auto& [name, cols] : Metrics(scene, {}).headings)
    names.emplace_back(json::array{name, cols});
  return names;
}

/// In the order in which viewer/details.js takes it apart.
json::array json_of(const Paint& tile) {
  return {printable(tile.glyph), static_cast<int>(tile.look), tile.fill, tile.ink, tile.outline,
          tile.is_piece};
}

/// The bits are those of `Flag` in viewer/model.js.
unsigned flags_of(const Diagram::Vertex& v, two_player::Verdict verdict) {
  using enum two_player::Verdict;
  unsigned flags = 0;
  unsigned bit = 0;
  for (const bool flag :
       {v.start, v.goal, v.on_solution, v.in_loop, v.entered, v.ghost, v.unfinished, v.at_bound,
        v.exit, verdict == won, verdict == lost, verdict == drawn}) {
    flags |= static_cast<unsigned>(flag) << bit++;
  }
  return flags;
}

/// Where follow() ran into a loop: the look of its cells, and of those that came before it.
std::map<grid::Cell, Tile::Look> way_taken(const ExportContext& context) {
  std::map<grid::Cell, Tile::Look> cells;
  if (!context.answer.loop) return cells;
  for (const VertexId id : context.ids()) {
    const Diagram::Vertex& vertex = context.graph.vertices[id];
    const std::optional<grid::Cell> at = vertex.on_solution ? context.position(id) : std::nullopt;
    if (at && vertex.in_loop) cells[*at] = Tile::Look::loop;
    if (at) cells.try_emplace(*at, Tile::Look::visited);
  }
  return cells;
}

void shade(Scene& scene, const std::map<grid::Cell, Tile::Look>& looks) {
  for (std::size_t place = 0; !looks.empty() && place != scene.tiles.size(); ++place) {
    const grid::Cell within = scene.tiles.cell(place);
    const auto found = looks.find({scene.corner.row + within.row, scene.corner.col + within.col});
    Tile::Look& look = scene.tiles[within].look;
    if (look != Tile::Look::head && found != looks.end()) look = found->second;
  }
}

/// For each step of the solution: the vertex, -1 off the board, and the move that led there.
void write_route(ObjectStream& stream, const ExportContext& context, Interner<std::string>& words) {
  const auto& route = context.graph.route;
  const std::vector<std::string> moves =
      route.empty() ? std::vector<std::string>{} : context.subject.moves(*context.answer.route);
  std::size_t step = 0;
  stream.array("route", route, [&](VertexId vertex) {
    context.look_at_limits();
    const std::size_t move = words[step == 0 ? "" : printable(moves.at(step - 1))];
    ++step;
    return json::array{vertex == detail::no_vertex ? -1 : std::int64_t{vertex}, move};
  });
}

}  // namespace

void write_html(std::ostream& out, const ExportContext& context) {
  json::object head = head_of(context);
  head["title"] = printable(context.title());
  head["summary"] = printable(context.summary());
  head["warning"] = context.caveat();
  head["proof"] = printable(context.answer.proof);
  head["route_name"] = context.is_unproved() ? "best found" : "solution";
  head["all_events"] = context.graph.all_events;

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
  const std::map<grid::Cell, Tile::Look> way = way_taken(context);
  // There is room for one large board, and with many states a pass over them all would be slow.
  const Crop crop{.largest_whole = context.space.abilities().draw ? 1600U : 600U};
  stream.array("nodes", context.ids(), [&](VertexId id) {
    const Diagram::Vertex& vertex = context.graph.vertices[id];
    const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
    Scene scene = context.scene(id, crop);
    shade(scene, way);
    json::array node{flags_of(vertex, context.value(id).verdict),
                     cut == cuts.end() ? -1 : cut - cuts.begin(), words[printable(scene.caption)]};
    scenes.encode(context.painter(scene), level_names(scene), node);
    return node;
  });
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return json::array{edge.from, edge.to, words[context.move(edge)]};
  });
  write_route(stream, context, words);
  if (context.graph.kind == GraphKind::search) {
    stream.array("events", context.graph.events, [](const Diagram::Event& event) {
      return json::array{static_cast<int>(event.kind), event.vertex, event.generated, event.place};
    });
  }
  stream.array("to_goal", context.graph.to_goal, [](Depth steps) { return json::value(steps); });
  stream.array("legend", context.keys(crop),
               [](const Key& key) { return json::array{printable(key.name), json_of(key.paint)}; });
  stream.array("words", words.values(), [](const std::string& word) { return json::value(word); });
  stream.array("tiles", scenes.tiles.values(), json_of);
  stream.array("keys", scenes.keys, [](const SceneCoder::KeyScene& key) {
    return json::array{key.tiles.cols(), json::array(key.tiles.begin(), key.tiles.end()),
                       key.levels};
  });
  stream.close();
  out << viewer_page::after_data;
}

}  // namespace statewalk::driver
