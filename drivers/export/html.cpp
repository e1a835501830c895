// The page: the viewer, around the data that viewer/model.js reads.

#include <algorithm>
#include <map>
#include <set>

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
  void encode(const grid::Grid<Paint>& scene, json::array& out) {
    json::array changes;
    const bool fits =
        !keys.empty() && keys.back().rows() == scene.rows() && keys.back().cols() == scene.cols();
    for (std::size_t place = 0; fits && place != scene.size(); ++place) {
      const Paint& tile = scene.begin()[static_cast<std::ptrdiff_t>(place)];
      if (tile == tiles.values()[keys.back().begin()[static_cast<std::ptrdiff_t>(place)]]) continue;
      changes.insert(changes.end(), {place, tiles[tile]});
    }
    if (!fits || changes.size() > 4 + scene.size() / 4) {
      std::vector<std::size_t> key;
      for (const Paint& tile : scene) key.push_back(tiles[tile]);
      keys.emplace_back(scene.rows(), scene.cols(), std::move(key));
      changes.clear();
    }
    out.push_back(keys.size() - 1);
    out.insert(out.end(), changes.begin(), changes.end());
  }

  Interner<Paint> tiles;
  std::vector<grid::Grid<std::size_t>> keys;
};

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

/// The cells of the loop that follow() ran into.
std::set<grid::Cell> loop_of(const ExportContext& context) {
  std::set<grid::Cell> cells;
  for (const VertexId id : context.ids()) {
    if (!context.graph.vertices[id].in_loop) continue;
    if (const auto at = context.position(id)) cells.insert(*at);
  }
  return cells;
}

void shade_loop(Scene& scene, const std::set<grid::Cell>& loop) {
  for (std::size_t place = 0; !loop.empty() && place != scene.tiles.size(); ++place) {
    const grid::Cell within = scene.tiles.cell(place);
    Tile::Look& look = scene.tiles[within].look;
    if (look != Tile::Look::head &&
        loop.contains({scene.corner.row + within.row, scene.corner.col + within.col})) {
      look = Tile::Look::loop;
    }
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
  const std::set<grid::Cell> loop = loop_of(context);
  // There is room for one large board, and with many states a pass over them all would be slow.
  const Crop crop{.largest_whole = context.space.abilities().draw ? 1600U : 600U};
  stream.array("nodes", context.ids(), [&](VertexId id) {
    const Diagram::Vertex& vertex = context.graph.vertices[id];
    const auto cut = std::ranges::find(cuts, vertex.cut_by, &CutKind::pruner);
    Scene scene = context.scene(id, crop);
    shade_loop(scene, loop);
    json::array node{flags_of(vertex, context.value(id).verdict),
                     cut == cuts.end() ? -1 : cut - cuts.begin(), words[printable(scene.caption)]};
    scenes.encode(context.painter(scene), node);
    return node;
  });
  stream.array("edges", context.graph.edges, [&](const Diagram::Edge& edge) {
    return json::array{edge.from, edge.to, words[context.move(edge)]};
  });
  write_route(stream, context, words);
  stream.array("events", context.graph.events, [](const Diagram::Event& event) {
    return json::array{static_cast<int>(event.kind), event.vertex, event.generated};
  });
  stream.array("words", words.values(), [](const std::string& word) { return json::value(word); });
  stream.array("tiles", scenes.tiles.values(), [&](const Paint& tile) {
    return json::array{printable(tile.glyph), static_cast<int>(tile.look), tile.fill, tile.ink,
                       tile.outline};
  });
  stream.array("keys", scenes.keys, [](const grid::Grid<std::size_t>& key) {
    return json::array{key.cols(), json::array(key.begin(), key.end())};
  });
  stream.close();
  out << viewer_page::after_data;
}

}  // namespace statewalk::driver
