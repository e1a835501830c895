#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include <statewalk/graph/detail/diagram.hpp>

#include "graph/solution_states.hpp"

namespace statewalk::detail {
namespace {

/// Explores in order of distance, which is cost where the bound is on cost and depth otherwise.
class StateGraph {
 public:
  StateGraph(Space& space, const Question& question, const Answer& answer, std::size_t max_vertices,
             Budget& budget)
      : space_(space),
        solution_(space, answer, budget),
        bound_(static_cast<double>(question.bound)),
        by_cost_(question.ask == Ask::shortest && question.bound != unbounded &&
                 space.abilities().cost),
        skips_endless_(question.ask == Ask::shortest),
        reserved_(space.size()) {
    for (const StateId state : solution_.states()) reserved_[state] = true;
    const std::size_t needed = std::count(reserved_.begin(), reserved_.end(), true);
    room_ = max_vertices - std::min(max_vertices, needed);
  }

  Diagram build(Budget& budget) && {
    for (const StateId start : space_.starts()) {
      const VertexId vertex = reach(start, 0, 0);
      if (vertex != no_vertex) graph_.vertices[vertex].start = true;
    }
    for (bool going = budget.spend(graph_.vertices.size()); going && !frontier_.empty();) {
      const auto [distance, vertex] = frontier_.top();
      frontier_.pop();
      if (distance == notes_[vertex].distance) going = budget.spend(expand(vertex));
    }
    if (!frontier_.empty()) graph_.note_stop(budget);
    add_solution();
    for (VertexId vertex = 0; vertex != notes_.size(); ++vertex) {
      graph_.vertices[vertex].unfinished |= !notes_[vertex].expanded;
    }
    return std::move(graph_);
  }

 private:
  struct Note {
    double distance;
    std::size_t first_edge = 0;
    bool expanded = false;
  };

  /// The vertex of `state`, or none if there is no room for it.
  VertexId reach(StateId state, Depth depth, double distance) {
    vertex_of_.resize(space_.size(), no_vertex);
    VertexId& vertex = vertex_of_[state];
    if (vertex == no_vertex) {
      if (state >= reserved_.size() || !reserved_[state]) {
        graph_.truncated |= room_ == 0;
        if (room_ == 0) return no_vertex;
        --room_;
      }
      vertex = graph_.add({.state = state, .goal = space_.is_goal(state)});
      notes_.push_back({distance});
    } else if (distance >= notes_[vertex].distance) {
      return vertex;
    }
    graph_.vertices[vertex].depth = depth;
    notes_[vertex].distance = distance;
    frontier_.emplace(distance, vertex);
    return vertex;
  }

  /// Returns the number of successors.
  std::size_t expand(VertexId from) {
    Diagram::Vertex& vertex = graph_.vertices[from];
    notes_[from].expanded = true;
    notes_[from].first_edge = graph_.edges.size();
    const std::vector<Successor> successors = space_.successors(vertex.state);
    for (Choice choice = 0; choice != successors.size(); ++choice) {
      const auto [state, cost] = successors[choice];
      if (skips_endless_ && std::isinf(cost)) continue;
      const double distance = notes_[from].distance + (by_cost_ ? cost : 1);
      if (distance > bound_) {
        vertex.at_bound = true;
      } else if (const VertexId to = reach(state, vertex.depth + 1, distance); to != no_vertex) {
        graph_.edges.push_back({from, to, vertex.state, choice, cost});
      } else {
        vertex.unfinished = true;
      }
    }
    return successors.size();
  }

  /// Marks the solution, adding whatever part of it a limit kept the exploration from.
  void add_solution() {
    const std::vector<StateId>& states = solution_.states();
    VertexId from = no_vertex;
    for (std::size_t step = 0; step != states.size(); ++step) {
      VertexId to = vertex_of_[states[step]];
      if (to == no_vertex) to = reach(states[step], static_cast<Depth>(step), bound_);
      solution_.mark(graph_.vertices[to], step);
      graph_.route.push_back(to);
      if (step != 0) solution_.mark(find_or_add(solution_.edge(step - 1, from, to)), step - 1);
      from = to;
    }
  }

  Diagram::Edge& find_or_add(const Diagram::Edge& wanted) {
    auto& edges = graph_.edges;
    for (std::size_t i = notes_[wanted.from].first_edge;
         i != edges.size() && edges[i].from == wanted.from; ++i) {
      if (edges[i].choice == wanted.choice) return edges[i];
    }
    notes_[wanted.from].first_edge = edges.size();
    return edges.emplace_back(wanted);
  }

  using Entry = std::pair<double, VertexId>;

  Space& space_;
  SolutionStates solution_;
  double bound_;
  bool by_cost_;
  bool skips_endless_;          // Whether a move of infinite cost is impossible.
  std::vector<bool> reserved_;  // By state: those of the solution always have room.
  std::size_t room_ = 0;
  Diagram graph_{GraphKind::states};
  std::deque<VertexId> vertex_of_;
  std::deque<Note> notes_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier_;
};

}  // namespace

Diagram build_states(Space& space, const Question& question, const Answer& answer,
                     std::size_t max_vertices, Budget& budget) {
  Diagram diagram = StateGraph(space, question, answer, max_vertices, budget).build(budget);
  diagram.tolerance = space.abilities().tolerance;
  return diagram;
}

}  // namespace statewalk::detail
