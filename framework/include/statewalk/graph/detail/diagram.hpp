#pragma once

// The graphs of a problem, without its types. The Boost.Graph models, the analysis and the
// writers are all made from these.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/space/detail/space.hpp>

namespace statewalk::detail {

/// A map is the graph of states with the distances to the goals.
enum class GraphKind : std::uint8_t { states, search, board, solution, map };

/// A vertex of a Diagram, by its place there.
using VertexId = std::uint32_t;
inline constexpr VertexId no_vertex = std::numeric_limits<VertexId>::max();
inline constexpr StateId stateless = Space::passing - 1;

struct Diagram {
  struct Vertex {
    StateId state = stateless;  ///< None on a board.
    grid::Cell cell{};          ///< On a board.
    Depth depth = 0;            ///< -1 for a cell that no start leads to.
    Depth step = -1;            ///< On a board: when the solution first comes here.
    std::string_view cut_by{};
    bool start = false;
    bool goal = false;
    bool on_solution = false;  ///< Under follow(), on the way taken, wherever that ends.
    bool in_loop = false;
    bool entered = false;     ///< Whether the engine took this node up.
    bool ghost = false;       ///< Generated only when the pruners are off.
    bool unfinished = false;  ///< Truncation left out some of its successors.
    bool at_bound = false;    ///< The question's bound left out some of its successors.
    bool exit = false;        ///< A cell with a move off the board, to a goal.
    grid::Direction exit_way{};
  };

  struct Edge {
    VertexId from = 0;
    VertexId to = 0;
    StateId state = stateless;  ///< The state that offers the move; none on a walk's board.
    Choice choice = 0;          ///< On a walk's board, a place in its neighbourhood.
    double cost = 1;
    bool on_solution = false;
    bool in_loop = false;
  };

  /// One thing that the engine did to a node.
  struct Event {
    /// Only a board has the last two. A restart begins a round of iterative deepening.
    enum class Kind : std::uint8_t { enter, cut, goal, generate, restart };
    Kind kind;
    VertexId vertex;          ///< On a board, the node's cell; `no_vertex` if it has none.
    VertexId generated = 0;   ///< How many vertices a search graph had by then.
    std::uint64_t place = 0;  ///< From 0, among all its search's events, kept or not.
  };

  GraphKind kind = GraphKind::states;
  // Deques, so that memory grows with the graph and not by doubling.
  std::deque<Vertex> vertices{};
  std::deque<Edge> edges{};
  std::deque<Event> events{};
  std::uint64_t all_events = 0;  ///< Of a search graph, with those that truncation left out.
  /// Except in a search graph: where the solution is after each step; `no_vertex` off the board.
  std::deque<VertexId> route{};
  /// What the search found that made a search graph, or that explored a board.
  std::optional<Answer> search{};
  /// By vertex, for such a search: its place, from 0, in the order of expansion; -1 if it has none.
  std::vector<Depth> expanded{};
  /// By vertex, in a map that is not truncated: the fewest steps to a goal; -1 for a dead state.
  std::vector<Depth> to_goal{};
  /// For a board that has all its cells, but not the moves of all states: of how many it has.
  std::optional<std::size_t> states_explored{};
  bool truncated = false;  ///< Whether anything is missing, for whatever reason.
  std::optional<Stop> stopped_by{};
  double tolerance = cost_tolerance;  ///< Within which sums of its costs tie.

  VertexId add(const Vertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<VertexId>(vertices.size() - 1);
  }

  /// Whether a limit ended `search` early. A beam that was too narrow for a proof has run its
  /// course.
  [[nodiscard]] bool is_search_cut_short() const {
    return search && search->stopped_by && search->stopped_by != Stop::width;
  }

  /// Notes that the budget ran out, if it did.
  void note_stop(const Budget& budget) {
    if (!budget.stopped()) return;
    truncated = true;
    stopped_by = budget.stopped();
  }
};

// Each builder makes at most `max_vertices` vertices, or as many as the solution needs. That is
// the route of `answer`, which may have none.

/// The states within the question's bound, nearest first. Pruners play no part.
Diagram build_states(Space& space, const Question& question, const Answer& answer,
                     std::size_t max_vertices, Budget& budget);

/// The open cells in reading order, or those around the start if there are too many. Throws
/// UsageError if the problem has no board or no positions.
Diagram build_board(Space& space, const Question& question, const Answer& answer,
                    std::size_t max_vertices, Budget& budget);

/// The first nodes that a search generates, in that order. Engine::automatic stands for
/// Engine::dfs. The search runs on for a while, for its totals and its own solution; `answer`
/// stands in if it does not end. With `ghosts`, the room left is filled with the nodes that the
/// same search generates only without pruners.
Diagram build_search(Space& space, const Question& question, const Answer& answer,
                     std::size_t max_vertices, const Options& options, bool ghosts);

/// The solution's states, one vertex a step; without a solution, the first start alone. If there
/// are too many, it keeps evenly spaced ones, and joins only those that are a step apart.
Diagram build_solution(Space& space, const Answer& answer, std::size_t max_vertices,
                       Budget& budget);

/// Sets `search`, `events` and `expanded` of a board, by watching the engine of `options`. A cell's
/// place is that of the first node expanded there.
void explore_board(Diagram& board, Space& space, const Question& question, Options options);

/// Any of them, under fresh limits. It is also marked as stopped if `answer` was.
Diagram build_diagram(GraphKind kind, Space& space, const Question& question, const Answer& answer,
                      std::size_t max_vertices, const Options& options, bool ghosts = false);

/// Truncates a graph to the vertices that are `kept`, which must include the solution's. It loses
/// its events.
void truncate(Diagram& diagram, const std::vector<bool>& kept);

/// One answer to `question`, with its route. Earlier work may have `used` some of the time limit.
Answer find_route(Space& space, Question question, Options options, Seconds used = {});

std::string move_name(const Space& space, const Diagram::Edge& edge);

}  // namespace statewalk::detail
