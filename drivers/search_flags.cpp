#include "search_flags.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

#include <boost/algorithm/string/case_conv.hpp>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/detail/system.hpp>
#include <statewalk/search/detail/engines.hpp>

#include "interrupt.hpp"

namespace statewalk::driver {
namespace {

constexpr std::int64_t max_threads = 1024;

std::size_t parse_size(const std::string& typed) {
  char* end = nullptr;
  const double number = std::strtod(typed.c_str(), &end);
  const std::string unit = boost::to_upper_copy(std::string(end));
  const std::size_t power = unit.empty() ? 0 : std::string_view("BKMGT").find(unit.front());
  const std::string rest = unit.empty() ? "" : unit.substr(1);
  if (power != std::string_view::npos && (rest.empty() || rest == "B" || rest == "IB")) {
    const double bytes = std::ldexp(number, 10 * static_cast<int>(power));
    if (bytes >= 1 && bytes < 0x1p63) return static_cast<std::size_t>(bytes);
  }
  throw UsageError("--memory-limit needs a size such as 500M or 2G, not '" + typed + "'");
}

double parse_weight(const std::string& typed) {
  char* end = nullptr;
  const double weight = std::strtod(typed.c_str(), &end);
  if (*end == '\0' && weight >= 1 && std::isfinite(weight)) return weight;
  throw UsageError("--weight needs a number of 1 or more, not '" + typed + "'");
}

Engine parse_engine(const std::string& typed) {
  const auto names = detail::engine_names();
  const auto found = std::ranges::find(names, typed);
  if (found == names.end()) detail::fail_unknown("engine", typed, names);
  return static_cast<Engine>(found - names.begin());
}

std::vector<std::string> parse_pruners(const std::string& typed, const detail::Puzzle& puzzle) {
  std::vector<std::string> named;
  if (typed == "none") return named;
  std::vector<std::string_view> known;
  for (const detail::PrunerInfo& info : puzzle.pruners) known.push_back(info.name);
  known.emplace_back("none");
  for (std::size_t begin = 0; begin <= typed.size(); begin += named.back().size() + 1) {
    named.push_back(typed.substr(begin, typed.find(',', begin) - begin));
    if (named.back() == "none") throw UsageError("--pruners takes either names or 'none'");
    if (std::ranges::find(known, named.back()) == known.end()) {
      detail::fail_unknown("pruner", named.back(), known);
    }
  }
  return named;
}

/// Throws a UsageError for a flag that is about paths to a goal, or the engines that find them.
void require_flags_for_game(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  std::vector<std::string> unfit{"ask",     "all",    "compare-engines", "compare-pruners",
                                 "hardest", "weight", "best-so-far",     "beam-width"};
  // An `answer` may search other rules too.
  if (!invocation.puzzle().uses("answer")) unfit.insert(unfit.end(), {"engine", "pruners"});
  auto flag = std::ranges::find_if(unfit, [&](const auto& name) { return arguments.has(name); });
  const std::string graph = arguments.text("graph").value_or("");
  if (flag == unfit.end() && graph != "search" && graph != "board") return;
  throw UsageError("--" + (flag != unfit.end() ? *flag : "graph " + graph) + " does not fit '" +
                   std::string(invocation.puzzle().name) +
                   "': a two-player game is solved for its winner, by retrograde analysis");
}

}  // namespace

std::vector<Flag> search_flags() {
  static const std::string engines =
      "auto (the default), " + detail::join(detail::engine_names().subspan(1));
  return {
      {"ask", "QUESTION",
       "exactly=N, at-most=N, any, shortest or longest, in place of the case's own question"},
      {"engine", "NAME", engines, false, detail::engine_names()},
      {"weight", "W", "A* with the heuristic times W: sooner, and at most W times the optimum"},
      {"beam-width", "W", "one pass of the engine beam, which keeps W states of each depth"},
      {"pruners", "A,B|none", "the pruners to use (default: all that are sound for the question)"},
      {"time-limit", "SECONDS", "for each case"},
      {"node-limit", "N", "for each case, which then runs on one thread"},
      {"memory-limit", "SIZE", "for the process, such as 500M or 2G (default: half the machine's)"},
      {"threads", "N", "default: the cores that the process may use"},
  };
}

std::optional<Question> asked_question(const Arguments& arguments) {
  const std::optional<std::string> typed = arguments.text("ask");
  if (!typed) return std::nullopt;
  const std::size_t equals = typed->find('=');
  const std::string kind = typed->substr(0, equals);
  const auto bound = [&] {
    return detail::parse_integer("--ask " + kind + "=N", typed->substr(equals + 1), 0,
                                 unbounded - 1);
  };
  if (equals != std::string::npos) {
    if (kind == "exactly") return exactly(bound());
    if (kind == "at-most") return at_most(bound());
  }
  if (*typed == "any") return any();
  if (*typed == "shortest") return shortest();
  if (*typed == "longest") return longest();
  detail::fail_unknown(
      "question", *typed,
      std::array<std::string_view, 5>{"exactly=N", "at-most=N", "any", "shortest", "longest"});
}

Question best_of(const Question& question, const detail::Puzzle& puzzle) {
  if (question.ask == Ask::any || question.ask == Ask::follow) return shortest();
  // With costs, no question asks for the cheapest path within a number of steps.
  if (question.ask == Ask::at_most && !puzzle.uses("cost")) return shortest(question.bound);
  return {question.ask, question.bound};
}

std::optional<Question> implied_question(const Options& options, const Invocation& invocation,
                                         const detail::Case& value) {
  if (options.engine != Engine::greedy || invocation.puzzle().uses("answer")) return std::nullopt;
  return value.question().ask == Ask::any ? std::nullopt : std::optional(any());
}

std::uint64_t max_solutions(const Arguments& arguments) {
  const std::optional<std::int64_t> typed = arguments.integer("max-solutions", 1);
  return typed ? static_cast<std::uint64_t>(*typed) : unlimited;
}

Options search_options(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  Options options;
  if (const auto typed = arguments.text("engine")) options.engine = parse_engine(*typed);
  if (const auto typed = arguments.text("pruners")) {
    options.pruners = parse_pruners(*typed, invocation.puzzle());
  }
  if (const auto typed = arguments.text("weight")) {
    options.weight = parse_weight(*typed);
    if (options.engine == Engine::automatic) options.engine = Engine::astar;
  }
  if (const auto width = arguments.integer("beam-width", 1)) {
    options.beam_width = static_cast<std::size_t>(*width);
    options.engine = detail::engine_in(options);
    if (options.engine != Engine::beam)
      throw UsageError("--beam-width is only for the engine 'beam'");
  }
  options.best_so_far = arguments.has(best_so_far_flag.name);
  Limits& limits = options.limits;
  limits.time = arguments.seconds("time-limit");
  if (const auto nodes = arguments.integer("node-limit", 1)) limits.nodes = *nodes;
  if (const auto typed = arguments.text("memory-limit")) limits.memory = parse_size(*typed);
  const auto threads = arguments.integer("threads", 1, max_threads);
  limits.threads = threads ? static_cast<unsigned>(*threads) : detail::usable_cores();
  // Threads that take turns on a core would each use up their time while they wait.
  if (threads && limits.time) limits.threads = std::min(limits.threads, detail::usable_cores());
  limits.cancel = &cancel_flag();
  if (invocation.puzzle().uses("verdict")) require_flags_for_game(invocation);
  return options;
}

}  // namespace statewalk::driver
