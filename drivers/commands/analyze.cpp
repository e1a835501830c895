#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include <boost/json/value.hpp>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/graph/detail/analysis.hpp>
#include <statewalk/walk/detail/run_walk.hpp>

#include "export/context.hpp"
#include "export/slide.hpp"
#include "export/subject.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "table.hpp"

namespace statewalk::driver {
namespace {

constexpr std::array<std::string_view, 2> graphs{"states", "board"};
constexpr Flag graph_flag{"graph", "KIND", "states (default) or board", false, graphs};
constexpr std::array<std::string_view, 2> formats{"text", "json"};
constexpr Flag analysis_format_flag{"format", "FORMAT", "text (default) or json", false, formats};

namespace json = boost::json;
using detail::Analysis;

constexpr std::int64_t most_states_by_default = 2'000'000;
/// Text lists no more than this; JSON lists everything.
constexpr std::size_t most_listed = 40;

std::string listed(const auto& items) {
  std::string text;
  std::size_t count = 0;
  for (const auto& item : items) {
    if (count++ == most_listed) return text + ", ... (" + grouped(items.size()) + " in all)";
    text.append(text.empty() ? "" : ", ").append(detail::describe(item));
  }
  return text.empty() ? "none" : text;
}

json::array array_of(const auto& items) { return json::array(items.begin(), items.end()); }

/// Holds each result in both output formats: as a row of the text table, and as JSON members.
struct Facts {
  std::vector<std::vector<std::string>> rows;
  json::object object;

  void add(std::string name, std::string text, const json::object& members) {
    rows.push_back({std::move(name), std::move(text)});
    for (const auto& member : members) object[member.key()] = member.value();
  }

  void count(const std::string& name, std::size_t value) {
    std::string key = name;
    std::ranges::replace(key, ' ', '_');
    add(name, grouped(value), {{key, value}});
  }
};

void add_reach(Facts& facts, const Diagram& graph, const Analysis& found) {
  facts.count("vertices", graph.vertices.size());
  facts.count("edges", graph.edges.size());
  if (graph.kind == GraphKind::board) facts.count("reachable", found.reachable);
  facts.add("farthest from a start", detail::counted(found.depth, "step"),
            {{"depth", found.depth}});
  facts.add("branching",
            detail::describe(std::round(found.mean_branching * 100) / 100) + " on average, " +
                grouped(found.max_branching) + " at most",
            {{"mean_branching", found.mean_branching}, {"max_branching", found.max_branching}});
}

void add_goals(Facts& facts, const Diagram& graph, const Analysis& found) {
  facts.count("goals", found.goals);
  if (found.exits != 0) facts.count("exits", found.exits);
  const auto& distances = found.goal_distances;
  facts.add("goals' steps from a start", listed(distances),
            {{"goal_distance", distances.empty() ? json::value() : json::value(*distances.begin())},
             {"goal_distances", array_of(distances)}});
  facts.count("dead ends", found.dead_ends);
  if (graph.kind != GraphKind::board) facts.count("stopped at the bound", found.at_bound);
}

/// Counts a game's positions by their value for the player to move.
void add_values(Facts& facts, const detail::Space& space, const Diagram& graph,
                const detail::Answer& answer) {
  std::map<two_player::Verdict, std::size_t> positions;
  Depth longest = 0;
  for (const Diagram::Vertex& vertex : graph.vertices) {
    const two_player::Value value = space.value(vertex.state);
    ++positions[value.verdict];
    longest = std::max(longest, value.moves);
  }
  facts.add("best play", answer.text, {{"answer", answer.text}});
  using enum two_player::Verdict;
  for (const two_player::Verdict verdict : {won, lost, drawn})
    facts.count(std::string(detail::name_of(verdict)) + " positions", positions[verdict]);
  facts.add("longest forced game", detail::counted(longest, "move"),
            {{"longest_forced_game", longest}});
}

void add_ways(Facts& facts, const detail::WaysToGoals& ways, Ask ask) {
  facts.add("dead states", grouped(ways.dead), {{"dead_states", ways.dead}});
  facts.add("farthest from a goal",
            ways.farthest ? detail::counted(*ways.farthest, "step") : "no goal is reached",
            {{"farthest_from_goal", ways.farthest ? json::value(*ways.farthest) : json::value()}});
  const std::optional<std::size_t>& cheapest = ways.on_cheapest_paths;
  facts.add(ask == Ask::longest ? "states on cheapest paths" : "states on best paths",
            cheapest ? grouped(*cheapest) : "not known",
            {{"states_on_best_paths", cheapest ? json::value(*cheapest) : json::value()}});
}

/// Each line of `picture` is indented.
std::string captioned(const std::string& caption, const std::string& picture) {
  std::string text = caption + ":\n";
  for (const std::string& line : detail::lines_of(picture)) text += "  " + line + '\n';
  return text;
}

std::string picture_of(const detail::Space& space, const Diagram::Vertex& vertex) {
  return printable(text_of(scene_of(space, vertex.state), space));
}

std::string farthest_state(const detail::Space& space, const Diagram& graph,
                           const detail::WaysToGoals& ways) {
  if (ways.farthest.value_or(0) == 0) return {};
  return captioned(
      "A state that is " + detail::counted(*ways.farthest, "step") + " from its nearest goal",
      picture_of(space, graph.vertices[ways.farthest_vertex]));
}

/// Empty at a limit. Paths may far outnumber states, so the search gets work in proportion to the
/// graph.
std::optional<Count> count_solutions(detail::Space& space, const Question& question,
                                     const Diagram& graph, const detail::Budget& budget) {
  constexpr std::uint64_t least_nodes = 2'000'000;
  constexpr std::uint64_t nodes_per_edge = 10;
  Options options{.limits = budget.limits()};
  Limits& limits = options.limits;
  limits.nodes = std::min(limits.nodes, least_nodes + nodes_per_edge * graph.edges.size());
  if (limits.time) limits.time = std::max(*limits.time - budget.elapsed(), Seconds{});
  const detail::Answer answer = detail::in_own_job(
      options, [&](detail::Job& job) { return space.search(question.counted(), job, nullptr); });
  return answer.status == Status::unknown ? std::nullopt : std::optional(answer.count);
}

void add_best_solutions(Facts& facts, const std::optional<Count>& count) {
  // As text in JSON too, since most of its readers round numbers above 2^53.
  facts.add("best solutions", count ? count->to_string() : "not known",
            {{"best_solutions", count ? json::value(count->to_string()) : json::value()}});
}

/// Returns the picture of the state that the move leads to. Under a bound, a move that only wastes
/// steps may be fatal too, which the graph does not show.
std::string add_fatal_move(Facts& facts, const detail::Space& space, const Diagram& graph,
                           const std::vector<Diagram::Edge>& line, bool is_bounded) {
  if (line.empty()) {
    facts.add("earliest fatal move", is_bounded ? "not known" : "none",
              {{"fatal_move", nullptr}, {"fatal_move_complete", !is_bounded}});
    return {};
  }
  std::vector<std::string> moves;
  moves.reserve(line.size());
  for (const Diagram::Edge& edge : line) moves.push_back(printable(move_name(space, edge)));
  const std::string picture = picture_of(space, graph.vertices[line.back().to]);
  const bool is_earliest = !is_bounded || line.size() == 1;
  const json::object move{
      {"number", line.size()}, {"moves", array_of(moves)}, {"picture", picture}};
  facts.add("earliest fatal move",
            "move " + grouped(line.size()) + (is_earliest ? "" : " at the latest"),
            {{"fatal_move", move}, {"fatal_move_complete", is_earliest}});
  return captioned("No solution is left after " + detail::spaced(moves), picture);
}

void add_cycles(Facts& facts, const Analysis& found) {
  facts.add("strong components",
            grouped(found.strong_components) + ", the largest of " +
                grouped(found.largest_strong_component),
            {{"strong_components", found.strong_components},
             {"largest_strong_component", found.largest_strong_component}});
  const detail::Cycles& cycles = found.cycles;
  facts.add("cycles", cycles.complete ? grouped(cycles.count) : "too many to list",
            {{"cycles", cycles.complete ? json::value(cycles.count) : json::value()}});
  facts.add(
      "cycle lengths", listed(cycles.lengths) + (cycles.complete ? "" : ", and perhaps others"),
      {{"cycle_lengths", array_of(cycles.lengths)}, {"cycle_lengths_complete", cycles.complete}});
}

void add_structure(Facts& facts, const detail::BoardStructure& structure) {
  facts.count("adjacent pairs", structure.links);
  facts.count("components", structure.components);
  facts.add("bipartite", structure.bipartite ? "yes" : "no", {{"bipartite", structure.bipartite}});
  json::array cells;
  for (const grid::Cell at : structure.articulation_cells) {
    cells.emplace_back(json::array{at.row + 1, at.col + 1});
  }
  facts.add("articulation cells", listed(structure.articulation_cells),
            {{"articulation_cells", std::move(cells)}});
}

void add_lengths(Facts& facts, const grid::Walk& walk, detail::Budget& budget) {
  const std::optional<std::vector<Depth>> lengths = detail::feasible_lengths(walk, budget);
  facts.add("feasible lengths", lengths ? listed(*lengths) : "not known",
            {{"feasible_lengths", lengths ? json::value(array_of(*lengths)) : json::value()}});
}

/// Reports on a truncated graph. Its vertex and edge counts are lower bounds for the whole graph;
/// no other measure carries over.
void add_lower_bounds(Facts& facts, const Diagram& graph, std::optional<Stop> stop) {
  const std::string cause = stop ? "the " + std::string(detail::name_of(*stop)) : "--max-nodes";
  facts.add("truncated", "by " + cause + ", so the rest is UNKNOWN",
            {{"truncated", true}, {"stopped_by", stop ? detail::name_of(*stop) : "max nodes"}});
  facts.add("vertices", "at least " + grouped(graph.vertices.size()),
            {{"vertices_at_least", graph.vertices.size()}});
  facts.add("edges", "at least " + grouped(graph.edges.size()),
            {{"edges_at_least", graph.edges.size()}});
}

Exit analyze_case(const Invocation& invocation, const Options& options, Supervisor& supervisor) {
  const Arguments& arguments = invocation.arguments;
  const std::string kind = arguments.choice(graph_flag);
  const bool as_json = arguments.choice(analysis_format_flag) == "json";
  const std::int64_t max_nodes = arguments.integer("max-nodes", 1).value_or(most_states_by_default);

  Subject subject(invocation, options, supervisor);
  const Seconds used = supervisor.deadline().elapsed();
  supervisor.begin({subject.selected.place, "analysing"}, used);
  detail::Budget budget(subject.options.limits, true, used);
  const auto build = kind == "board" ? detail::build_board : detail::build_states;
  const Diagram graph = build(*subject.space, subject.question, {}, max_nodes, budget);
  std::optional<Analysis> found = analyze(graph, budget);
  const bool is_game = subject.space->abilities().game;
  detail::Answer winner;
  if (found && is_game) {
    detail::Workspace workspace;
    detail::Job job{subject.options, budget, workspace};
    winner = subject.space->search(subject.question, job, nullptr);
    if (!winner.solved()) found.reset();
  }

  const std::string puzzle = printable(invocation.puzzle().name);
  const std::string question = is_game ? "best play" : detail::name_of(subject.question);
  Facts facts;
  std::string picture;
  facts.object = {{"problem", puzzle},
                  {"case", subject.selected.number},
                  {"graph", kind},
                  {"question", question},
                  {"truncated", false}};
  if (found) {
    add_reach(facts, graph, *found);
    is_game ? add_values(facts, *subject.space, graph, winner) : add_goals(facts, graph, *found);
    if (found->ways && !is_game) {
      add_ways(facts, *found->ways, subject.question.ask);
      const Question best = best_of(subject.question, invocation.puzzle());
      const std::optional<Count> solutions =
          found->goals == 0 ? Count{} : count_solutions(*subject.space, best, graph, budget);
      add_best_solutions(facts, solutions);
      if (solutions != Count{}) {
        picture = add_fatal_move(facts, *subject.space, graph, found->ways->fatal_line,
                                 best.bound != unbounded);
      }
      picture += farthest_state(*subject.space, graph, *found->ways);
    }
    add_cycles(facts, *found);
    if (found->structure) add_structure(facts, *found->structure);
    if (found->structure && subject.space->walk())
      add_lengths(facts, *subject.space->walk(), budget);
  } else {
    add_lower_bounds(facts, graph, budget.stopped());
  }
  supervisor.begin({.is_timed = false});
  subject.progress.clear();
  throw_if_cancelled();

  write_out(as_json ? json_text(facts.object) + '\n'
                    : puzzle + ", case " + std::to_string(subject.selected.number) + ": " + kind +
                          (kind == "states" ? " under " + question : "") + '\n' +
                          table(facts.rows, "ll") + picture);
  if (!found && kind == "states" && subject.space->abilities().canonical) {
    write_err("note: " + std::string(symmetry_note) + '\n');
  }
  return found && !budget.stopped() ? Exit::ok : Exit::unknown;
}

Exit run_analyze(const Invocation& invocation) {
  const Options options = search_options(invocation);
  Supervisor supervisor(options.limits);
  return supervisor.run([&] { return analyze_case(invocation, options, supervisor); });
}

}  // namespace

Command analyze_command() {
  return {"analyze",
          "PROBLEM [FILE]",
          "Measure one case's graph: size, goals, best solutions, dead states and cycles",
          {case_flag,
           graph_flag,
           analysis_format_flag,
           {"max-nodes", "N", "give up beyond N vertices (default 2000000)"}},
          true,
          "  statewalk analyze robot-motion robots.txt --case 2\n"
          "  statewalk analyze tempter mazes.txt --graph board --format json\n",
          run_analyze};
}

}  // namespace statewalk::driver
