#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>
#include <boost/unordered/unordered_flat_set.hpp>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/graph/detail/analysis.hpp>
#include <statewalk/walk/detail/flood.hpp>
#include <statewalk/walk/walk.hpp>

#include "graph/solution_states.hpp"

namespace statewalk::detail {
namespace {

using grid::Cell;

/// If a state holds more than a position, the board's edges are found by exploring states. The
/// limit on those states is at least this, however low the limit on vertices is.
constexpr std::size_t fewest_states = 250'000;

class BoardGraph {
 public:
  BoardGraph(Space& space, const Answer& answer, Budget& budget)
      : space_(space), board_(*space.board()), answer_(answer), budget_(budget) {
    // Each step may need a vertex, an edge and an entry in a table.
    constexpr std::size_t bytes_per_step = sizeof(Diagram::Vertex) + sizeof(Diagram::Edge) + 64;
    if (!answer.route || !budget.require(answer.route->choices.size() * bytes_per_step)) return;
    space.follow(*answer.route, [&](std::size_t) { way_.push_back(place(Space::passing)); });
  }

  Diagram build(const Question& question, std::size_t max_vertices) && {
    std::vector<Cell> starts;
    for (const StateId start : space_.starts()) {
      if (const std::optional<Cell> at = place(start)) starts.push_back(*at);
    }
    const bool by_cell = space_.walk() || (!starts.empty() && space_.state_at(starts.front()));
    const Diagram states = by_cell ? Diagram{} : explore(question, max_vertices);
    add_cells(starts.empty() ? Cell{} : starts.front(), max_vertices);
    for (const Cell at : starts) {
      if (vertex(at) != no_vertex) graph_.vertices[vertex(at)].start = true;
    }
    if (const grid::Walk* walk = space_.walk()) {
      add_steps(*walk);
    } else if (by_cell) {
      add_moves_of_cells();
    } else {
      add_moves_of_states(states);
    }
    graph_.note_stop(budget_);
    std::ranges::sort(graph_.edges, {}, [](const Diagram::Edge& edge) {
      return std::tuple(edge.from, edge.state, edge.choice);
    });
    set_depths();
    mark_way();
    return std::move(graph_);
  }

 private:
  [[nodiscard]] bool is_open(Cell at) const {
    return space_.walls().find(board_[at]) == std::string_view::npos || occupied_.contains(at);
  }

  /// Explores the state graph, whose moves give the board's edges. It is needed if a cell alone
  /// does not determine a state.
  Diagram explore(const Question& question, std::size_t max_vertices) {
    const std::size_t most =
        std::max(std::min<std::size_t>(max_vertices, no_vertex), fewest_states);
    Diagram states = build_states(space_, question, answer_, most, budget_);
    for (const Diagram::Vertex& state : states.vertices) {
      if (const std::optional<Cell> at = place(state.state)) occupied_.insert(*at);
    }
    return states;
  }

  /// Empty off the board.
  [[nodiscard]] std::optional<Cell> place(StateId state) const {
    const std::optional<Cell> at = space_.position(state);
    return at && board_.contains(*at) ? at : std::nullopt;
  }

  [[nodiscard]] VertexId vertex(Cell at) const {
    const auto found = vertex_at_.find(at);
    return found == vertex_at_.end() ? no_vertex : found->second;
  }

  /// Adds the vertices: the solution's cells, then the open cells nearest to `centre`. The
  /// breadth-first fill that finds them passes through walls, so enclosed cells are included.
  void add_cells(Cell centre, std::size_t max_vertices) {
    for (const std::optional<Cell>& at : way_) {
      if (at) vertex_at_.emplace(*at, 0);
      if (!alive(vertex_at_.size() + 1)) {
        way_.clear();
        break;
      }
    }
    const auto add = [&](Cell /*from*/, Cell at) {
      if (is_open(at) && !vertex_at_.contains(at)) {
        graph_.truncated = vertex_at_.size() >= max_vertices || !budget_.spend();
        if (!graph_.truncated) vertex_at_.emplace(at, 0);
      }
      return !graph_.truncated;
    };
    if (board_.contains(centre) && add(centre, centre)) {
      const auto anywhere = [](Cell /*from*/, std::size_t /*way*/, Cell /*to*/) { return true; };
      flood(board_.rows(), board_.cols(), centre, grid::four_ways, anywhere, add);
    }
    std::vector<Cell> cells;
    cells.reserve(vertex_at_.size());
    for (const auto& entry : vertex_at_) cells.push_back(entry.first);
    std::ranges::sort(cells);
    for (const Cell at : cells) vertex_at_[at] = graph_.add({.cell = at});
  }

  /// Looks at the limits now and then, for work that generates no nodes.
  [[nodiscard]] bool alive(std::size_t done) { return done % 1024 != 0 || budget_.alive(); }

  void connect(Diagram::Edge edge, Cell to) {
    edge.to = vertex(to);
    if (edge.to != no_vertex) {
      graph_.edges.push_back(edge);
    } else if (is_open(to)) {
      graph_.vertices[edge.from].unfinished = true;
    }
  }

  void add_steps(const grid::Walk& walk) {
    for (VertexId from = 0; from != graph_.vertices.size() && alive(from); ++from) {
      const Cell at = graph_.vertices[from].cell;
      graph_.vertices[from].goal = walk.target == at;
      const grid::Ways ways = walk.exits.size() == 0 ? grid::all_ways : walk.exits[at];
      for (Choice choice = 0; choice != walk.neighbourhood.size(); ++choice) {
        const Cell to = at + walk.neighbourhood[choice];
        if ((ways >> choice & 1) == 0 || !walk.is_open(to)) continue;
        connect({.from = from, .choice = choice}, to);
      }
    }
  }

  void add_moves_of_cells() {
    for (VertexId from = 0; from != graph_.vertices.size() && alive(from); ++from) {
      const std::optional<StateId> state = space_.state_at(graph_.vertices[from].cell);
      graph_.vertices[from].goal = space_.is_goal(*state);
      const std::vector<Successor> successors = space_.successors(*state);
      for (Choice choice = 0; choice != successors.size(); ++choice) {
        add_move({from, 0, *state, choice, successors[choice].cost}, successors[choice].state);
      }
    }
  }

  void add_move(const Diagram::Edge& edge, StateId next) {
    if (const std::optional<Cell> to = place(next)) {
      connect(edge, *to);
    } else if (space_.is_goal(next)) {
      Diagram::Vertex& from = graph_.vertices[edge.from];
      from.exit = true;
      from.exit_way = space_.direction(edge.state, edge.choice).value_or(grid::Direction{});
    }
  }

  /// Joins two cells if some reachable state moves from the one to the other.
  void add_moves_of_states(const Diagram& states) {
    if (states.truncated && !graph_.truncated) graph_.states_explored = states.vertices.size();
    graph_.truncated |= states.truncated;
    for (const Diagram::Vertex& state : states.vertices) {
      const std::optional<Cell> at = place(state.state);
      if (state.goal && at && vertex(*at) != no_vertex) graph_.vertices[vertex(*at)].goal = true;
    }
    boost::unordered_flat_set<std::pair<Cell, std::optional<Cell>>, Hash> joined;
    for (Diagram::Edge edge : states.edges) {
      const StateId next = states.vertices[edge.to].state;
      const std::optional<Cell> at = place(edge.state);
      if (!at || vertex(*at) == no_vertex || !joined.emplace(*at, place(next)).second) continue;
      edge.from = vertex(*at);
      edge.on_solution = edge.in_loop = false;
      add_move(edge, next);
    }
  }

  auto edges_from(VertexId from) {
    return std::ranges::equal_range(graph_.edges, from, {}, &Diagram::Edge::from);
  }

  void set_depths() {
    const std::vector<Depth> steps = steps_from_starts(graph_);
    for (VertexId at = 0; at != steps.size(); ++at) graph_.vertices[at].depth = steps[at];
  }

  void mark_way() {
    for (std::size_t step = 0; step != way_.size(); ++step) {
      const VertexId from = way_[step] ? vertex(*way_[step]) : no_vertex;
      graph_.route.push_back(from);
      if (from == no_vertex) continue;
      if (!graph_.vertices[from].on_solution) graph_.vertices[from].step = static_cast<Depth>(step);
      mark_route(graph_.vertices[from], answer_, step);
      if (step + 1 == way_.size() || !way_[step + 1]) continue;
      // Several moves may join two cells, as on a board that wraps round.
      Diagram::Edge* taken = nullptr;
      for (Diagram::Edge& edge : edges_from(from)) {
        if (edge.to != vertex(*way_[step + 1])) continue;
        if (taken == nullptr || edge.choice == answer_.route->choices[step]) taken = &edge;
      }
      if (taken != nullptr) mark_route(*taken, answer_, step);
    }
  }

  Space& space_;
  const grid::Grid<char>& board_;
  const Answer& answer_;
  Budget& budget_;
  std::vector<std::optional<Cell>> way_;  // Where the solution is after each step.
  boost::unordered_flat_map<Cell, VertexId, Hash> vertex_at_;
  // Cells that some explored state is at. A wall among them is one that the puzzle can remove.
  boost::unordered_flat_set<Cell, Hash> occupied_;
  Diagram graph_{GraphKind::board};
};

}  // namespace

Diagram build_board(Space& space, const Question& question, const Answer& answer,
                    std::size_t max_vertices, Budget& budget) {
  if (space.board() == nullptr || !space.abilities().position) {
    throw UsageError(
        "this problem has no board graph, which needs `board()` and `position(state)`; its "
        "states graph needs neither");
  }
  return BoardGraph(space, answer, budget).build(question, max_vertices);
}

}  // namespace statewalk::detail
