#include <algorithm>
#include <deque>
#include <ranges>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <statewalk/core/usage_error.hpp>
#include <statewalk/graph/detail/diagram.hpp>

#include "graph/solution_states.hpp"

namespace statewalk::detail {
namespace {

using Kind = Diagram::Event::Kind;

/// The recorded search stops this many nodes after the graph is full, because a tree search can run
/// practically for ever on a case that another engine answers at once.
constexpr std::uint64_t nodes_past_the_graph = 5'000'000;

Answer search_in_own_job(Space& space, const Question& question, const Options& options,
                         const Watch* watch, Seconds used) {
  Budget budget(options.limits, true, used);
  Workspace workspace;
  Job job{options, budget, workspace};
  return space.search(question, job, watch);
}

/// A search tree, recorded from an engine's events.
class Tree {
 public:
  Tree(Space& space, const Question& question, const Options& options, std::size_t max_vertices,
       Seconds used)
      : space_(space) {
    Watch watch{{}, max_vertices};
    watch.generate = [&](NodeId node, StateId state, const std::optional<Arrival<Choice>>& via) {
      const bool has_parent = via && via->parent < graph.vertices.size();
      if (node < watch.kept) {
        add(state, has_parent ? static_cast<VertexId>(via->parent) : no_vertex,
            via ? via->move : 0);
      } else {
        graph.truncated = true;
        lacks_a_root_ |= !via;
        if (has_parent) graph.vertices[via->parent].unfinished = true;
      }
    };
    watch.enter = [&](NodeId node) {
      const Depth place = expanded_++;
      if (!record(Kind::enter, node)) return;
      graph.vertices[node].entered = true;
      expansions_.emplace_back(static_cast<VertexId>(node), place);
    };
    watch.cut = [&](NodeId node, std::string_view pruner) {
      if (record(Kind::cut, node)) graph.vertices[node].cut_by = pruner;
    };
    watch.goal = [&](NodeId node) {
      last_goal_ = record(Kind::goal, node) ? static_cast<VertexId>(node) : no_vertex;
      if (last_goal_ != no_vertex) graph.vertices[node].goal = true;
    };
    graph.search = search_in_own_job(space, question, options, &watch, used);
    graph.truncated |= graph.is_search_cut_short();
  }

  /// Marks the way to every goal found, or to the last. False if the tree does not hold that.
  bool mark_goals(bool every) {
    bool any = false;
    for (VertexId goal = 0; goal != graph.vertices.size(); ++goal) {
      if (every ? !graph.vertices[goal].goal : goal != last_goal_) continue;
      any = true;
      for (VertexId at = goal; at != no_vertex && !graph.vertices[at].on_solution;
           at = parent(at)) {
        graph.vertices[at].on_solution = true;
        if (parent(at) != no_vertex) graph.edges[arrival_[at]].on_solution = true;
      }
    }
    return any;
  }

  /// Marks the answer's route, adding whatever part of it came after the last node kept.
  void mark(const Answer& answer, Budget budget) {
    const SolutionStates solution(space_, answer, budget);
    graph.note_stop(budget);
    if (solution.states().empty()) return;
    const Route& route = *answer.route;
    VertexId at = root_for(route, solution.states().front());
    for (std::size_t step = 0; step != route.choices.size(); ++step) {
      solution.mark(graph.vertices[at], step);
      const VertexId next = child(at, route.choices[step]);
      at =
          next != no_vertex ? next : add_late(solution.states()[step + 1], at, route.choices[step]);
      solution.mark(graph.edges[arrival_[at]], step);
    }
    solution.mark(graph.vertices[at], route.choices.size());
    // The route of an unknown answer is a solution that is not proved best.
    const bool is_solution = answer.status != Status::unsolvable;
    graph.vertices[at].goal = is_solution;
    graph.vertices[at].unfinished &= !is_solution;
  }

  /// For a search that refused every start without making it a node, as IDA* does where the
  /// heuristic rules out any goal. Adds the starts as cut nodes, under the name of the cut that
  /// `answer` made of them all, or else as beyond the bound.
  void add_refused_starts(const Answer& answer, std::size_t max_vertices) {
    const std::vector<StateId> starts = space_.starts();
    const Statistics& solver = answer.statistics;
    std::string_view cut_by = bound_cut;
    for (const auto& [pruner, nodes] : solver.cuts) {
      if (nodes == starts.size() && nodes == solver.nodes) cut_by = pruner;
    }
    graph.truncated = starts.size() > max_vertices;
    for (const StateId start : starts | std::views::take(max_vertices)) {
      record(Kind::cut, add(start, no_vertex, 0));
      graph.vertices.back().cut_by = cut_by;
    }
    graph.search->statistics.nodes = starts.size();
    graph.search->statistics.add_cuts(cut_by, starts.size());
  }

  /// Adds the nodes of `whole` that this tree lacks.
  void add_ghosts(const Tree& whole, std::size_t max_vertices) {
    graph.truncated |= whole.graph.truncated;
    std::vector<VertexId> twin(whole.graph.vertices.size(), no_vertex);
    std::size_t roots = 0;
    for (VertexId theirs = 0; theirs != twin.size(); ++theirs) {
      const bool is_root = whole.parent(theirs) == no_vertex;
      const VertexId above = is_root ? no_vertex : twin[whole.parent(theirs)];
      const Choice choice = is_root ? 0 : whole.graph.edges[whole.arrival_[theirs]].choice;
      if (!is_root && above == no_vertex) continue;
      if (!is_root) twin[theirs] = child(above, choice);
      if (is_root && roots != roots_.size()) twin[theirs] = roots_[roots++];
      if (twin[theirs] != no_vertex) continue;
      if (graph.vertices.size() >= max_vertices) {
        graph.truncated = true;
        continue;
      }
      twin[theirs] = add(whole.graph.vertices[theirs].state, above, choice);
      graph.vertices.back().ghost = true;
      graph.vertices.back().unfinished = whole.graph.vertices[theirs].unfinished;
      if (is_root) ++roots;
    }
  }

  void number_expansions() {
    graph.expanded.assign(graph.vertices.size(), -1);
    for (const auto& [vertex, place] : expansions_) graph.expanded[vertex] = place;
  }

  Diagram graph{GraphKind::search};

 private:
  bool record(Kind kind, NodeId node) {
    const auto generated = static_cast<VertexId>(graph.vertices.size());
    const std::uint64_t place = graph.all_events++;
    if (node < generated)
      graph.events.push_back({kind, static_cast<VertexId>(node), generated, place});
    return node < generated;
  }

  VertexId add(StateId state, VertexId above, Choice choice) {
    const bool is_root = above == no_vertex;
    const Depth depth = is_root ? 0 : graph.vertices[above].depth + 1;
    const VertexId vertex = graph.add({.state = state, .depth = depth, .start = is_root});
    arrival_.push_back(is_root ? no_vertex : static_cast<VertexId>(graph.edges.size()));
    if (is_root) {
      roots_.push_back(vertex);
    } else {
      const StateId from = graph.vertices[above].state;
      const double cost = space_.abilities().cost ? space_.successors(from).at(choice).cost : 1;
      graph.edges.push_back({above, vertex, from, choice, cost});
      children_[{above, choice}] = vertex;
    }
    return vertex;
  }

  VertexId add_late(StateId state, VertexId above, Choice choice) {
    const VertexId vertex = add(state, above, choice);
    graph.vertices[vertex].entered = graph.vertices[vertex].unfinished = true;
    return vertex;
  }

  [[nodiscard]] VertexId parent(VertexId vertex) const {
    return arrival_[vertex] == no_vertex ? no_vertex : graph.edges[arrival_[vertex]].from;
  }

  [[nodiscard]] VertexId child(VertexId vertex, Choice choice) const {
    const auto found = children_.find({vertex, choice});
    return found == children_.end() ? no_vertex : found->second;
  }

  /// The root under which to draw `route`. Iterative deepening has a root for every round, and this
  /// takes the last one recorded. If that is not the round that found the route, a new root is
  /// added.
  VertexId root_for(const Route& route, StateId start) {
    const auto root = std::find_if(roots_.rbegin(), roots_.rend(), [&](VertexId vertex) {
      return graph.vertices[vertex].state == start;
    });
    const bool lacks_last_round =
        graph.search->statistics.engine == "idastar" && (lacks_a_root_ || !graph.search->solved());
    if (root == roots_.rend() || lacks_last_round) return add_late(start, no_vertex, 0);
    VertexId at = *root;
    for (const Choice choice : route.choices) {
      if (at == no_vertex) break;
      if (!graph.vertices[at].cut_by.empty()) return add_late(start, no_vertex, 0);
      at = child(at, choice);
    }
    return *root;
  }

  Space& space_;
  std::vector<VertexId> roots_;
  std::deque<VertexId> arrival_;  // By vertex: the place of the edge into it.
  boost::unordered_flat_map<std::pair<VertexId, Choice>, VertexId, Hash> children_;
  VertexId last_goal_ = no_vertex;
  bool lacks_a_root_ = false;
  Depth expanded_ = 0;  // Also the nodes that were not kept.
  std::deque<std::pair<VertexId, Depth>> expansions_;
};

/// A depth-first tree is the easiest to read, but has no dominated states to show.
Engine engine_to_draw(const Space& space, const Question& question) {
  if (!space.abilities().marks || question.counts) return Engine::dfs;
  switch (question.ask) {
    case Ask::longest:
      return Engine::beam;
    case Ask::shortest:
      return Engine::astar;
    case Ask::any:
    case Ask::at_most:
      return Engine::bfs;
    default:
      return Engine::dfs;
  }
}

}  // namespace

Answer find_route(Space& space, Question question, Options options, Seconds used) {
  question.counts = false;
  options.record_path = true;
  return search_in_own_job(space, question, options, nullptr, used);
}

Diagram build_search(Space& space, const Question& question, const Answer& answer,
                     std::size_t max_vertices, const Options& options, bool ghosts) {
  max_vertices = std::min<std::size_t>(max_vertices, no_vertex - 1);
  const Budget clock(options.limits);
  Options watched = options;
  watched.record_path = true;
  watched.limits.threads = 1;
  watched.limits.nodes = std::min(options.limits.nodes, max_vertices + nodes_past_the_graph);
  if (watched.engine == Engine::frontier) {
    throw UsageError("the engine 'frontier' walks no tree, so it has no search graph; try 'dfs'");
  }
  if (watched.engine == Engine::automatic) watched.engine = engine_to_draw(space, question);
  const auto users_stop = [&](const Answer& found) {
    const bool ours =
        found.stopped_by == Stop::nodes && watched.limits.nodes < options.limits.nodes;
    return ours ? std::nullopt : found.stopped_by;
  };

  Tree tree(space, question, watched, max_vertices, clock.elapsed());
  const Answer& found = *tree.graph.search;
  tree.graph.stopped_by = users_stop(found);
  if (tree.graph.vertices.empty() && !found.stopped_by)
    tree.add_refused_starts(answer, max_vertices);
  const bool has_goals = question.counts || found.solved();
  if (!has_goals || !tree.mark_goals(question.counts)) {
    tree.mark(found.route ? found : answer, Budget(options.limits, true, clock.elapsed()));
  }
  if (ghosts && !tree.graph.truncated) {
    watched.pruners.emplace();
    watched.limits.nodes = std::min<std::uint64_t>(options.limits.nodes, max_vertices);
    const Tree whole(space, question, watched, max_vertices, clock.elapsed());
    tree.add_ghosts(whole, max_vertices);
    tree.graph.stopped_by = users_stop(*whole.graph.search);
  }
  tree.number_expansions();
  return std::move(tree.graph);
}

void explore_board(Diagram& board, Space& space, const Question& question, Options options) {
  // Every node's state is kept, so a tree search that could run for ever must be cut short.
  constexpr std::uint64_t most_nodes = 500'000;
  const bool has_own_limit = options.limits.nodes <= most_nodes;
  options.limits.nodes = std::min(options.limits.nodes, most_nodes);
  options.limits.threads = 1;

  std::deque<VertexId> vertex_of_node;
  board.expanded.assign(board.vertices.size(), -1);
  Depth cells = 0;
  std::optional<StateId> first_root;
  const auto record = [&](Kind kind, NodeId node) {
    board.events.push_back({kind, vertex_of_node[node]});
  };
  Watch watch{{}, unlimited};
  watch.generate = [&](NodeId node, StateId state, const auto& via) {
    const std::optional<grid::Cell> at = space.position(state);
    const auto found = std::ranges::lower_bound(board.vertices, at.value_or(grid::Cell{}), {},
                                                &Diagram::Vertex::cell);
    const bool is_shown = found != board.vertices.end() && found->cell == at;
    vertex_of_node.push_back(is_shown ? static_cast<VertexId>(found - board.vertices.begin())
                                      : no_vertex);
    if (!via && first_root == state && cells != 0) record(Kind::restart, node);
    if (!first_root) first_root = state;
    record(Kind::generate, node);
  };
  watch.cut = [&](NodeId node, std::string_view /*pruner*/) { record(Kind::cut, node); };
  watch.enter = [&](NodeId node) {
    record(Kind::enter, node);
    const VertexId vertex = vertex_of_node[node];
    if (vertex != no_vertex && board.expanded[vertex] < 0) board.expanded[vertex] = cells++;
  };

  board.search = search_in_own_job(space, question, options, &watch, {});
  if (!board.stopped_by && (has_own_limit || board.search->stopped_by != Stop::nodes)) {
    board.stopped_by = board.search->stopped_by;
  }
}

}  // namespace statewalk::detail
