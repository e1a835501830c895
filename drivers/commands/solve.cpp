#include <optional>

#include <boost/json/value.hpp>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/space/detail/space.hpp>

#include "cases/answer_json.hpp"
#include "cases/tally.hpp"
#include "input.hpp"
#include "search_flags.hpp"
#include "solve/compare_engines.hpp"
#include "solve/compare_pruners.hpp"
#include "solve/expectation.hpp"
#include "solve/explain.hpp"

namespace statewalk::driver {
namespace {

/// Each start by its cell, or else by its number.
std::vector<std::string> start_labels(const detail::Case& value) {
  const std::unique_ptr<detail::Space> space = value.space();
  std::vector<std::string> labels;
  for (const detail::StateId start : space->starts()) {
    const std::optional<grid::Cell> at = space->position(start);
    labels.push_back("from " + (at ? to_string(*at) : "start " + std::to_string(labels.size())));
  }
  return labels;
}

class Solve final : public CaseHandler {
 public:
  explicit Solve(const Invocation& invocation)
      : invocation_(invocation),
        arguments_(invocation.arguments),
        asked_(asked_question(arguments_)),
        json_(arguments_.choice(format_flag) == "json"),
        show_(arguments_.has("show")),
        all_(arguments_.has("all")),
        compare_(arguments_.has("compare-pruners")),
        compare_engines_(arguments_.has("compare-engines")),
        max_solutions_(max_solutions(arguments_)),
        tally_(invocation, asked_ || !has_own_answer_) {
    if (arguments_.has("max-solutions") && !all_) throw UsageError("--max-solutions needs --all");
    if (all_ && arguments_.has(best_so_far_flag.name))
      throw UsageError("--best-so-far gives one solution, so it does not go with --all");
    if (arguments_.has("expect") && arguments_.has(cases_flag.name))
      throw UsageError("--expect compares whole files, so it does not go with --case");
    if (const auto path = arguments_.text("expect")) expectation_.emplace(*path);
  }

  Exit run() {
    Options options = search_options(invocation_);
    options.record_path = json_ || show_;
    // One thread: --all writes solutions as they are found, and a comparison measures time and
    // memory.
    if (all_ || compare_ || compare_engines_) options.limits.threads = 1;
    if (all_ && options.engine == Engine::frontier) {
      throw UsageError(
          "--all lists solutions, which the engine 'frontier' never meets; use auto or dfs");
    }
    if (options.weight != 1 && has_own_answer_ && !asked_) {
      throw UsageError(
          "--weight would change what this puzzle's `answer` sees; add --ask shortest");
    }
    if (options.best_so_far && has_own_answer_ && !asked_) {
      write_err("note: --best-so-far does not reach into a puzzle's `answer`; add --ask\n");
    }
    if (options.weight != 1) {
      write_err("note: with --weight, a path may cost up to " + *arguments_.text("weight") +
                " times the optimum\n");
    }
    if (show_ && !has_rules_)
      write_err("note: this puzzle has `answer`, but not all of the rules that a picture needs\n");
    return for_each_case(invocation_, options, *this);
  }

  void answer(const CaseTask& task) override {
    if (all_) require_listable(task);
    detail::Answer answer = task.search({asked_of(task), task.number}, task.options);
    const bool is_interrupted = answer.stopped_by == Stop::cancelled;
    if (is_interrupted && !(answer.route && (json_ || task.options.best_so_far))) {
      give_up(task, std::move(answer));
      throw Interrupted();
    }
    if (json_) {
      write_object(task, answer);
    } else if (show_ || all_ || compare_ || compare_engines_) {
      write_text(task, answer);
    } else {
      task.report.out.append(answer.text).push_back('\n');
    }
    tally_.add(task, answer);
    if (expectation_) compare_with_expected(task, answer);
    if (is_interrupted) throw Interrupted();
  }

  void give_up(const CaseOutput& output, detail::Answer unknown) override {
    // The bounds of the searches that a puzzle's `answer` makes say nothing about that answer.
    if (has_own_answer_ && !asked_) unknown.bound.reset();
    if (is_empty_interruption(unknown)) return;
    if (json_) {
      write_json(output, to_json(output, {}, unknown));
    } else if (unknown.stopped_by != Stop::cancelled) {
      output.report.out += "UNKNOWN\n";
    }
    tally_.add(output, unknown);
    if (expectation_) compare_with_expected(output, unknown);
  }

  Exit finish() override {
    const Exit exit = tally_.finish();
    return expectation_ && !expectation_->finish() ? Exit::fault : exit;
  }

 private:
  /// Throws a UsageError if the engine cannot list this case's solutions, before its answer is
  /// written. The engine says so as it starts, so one node is enough to find out.
  void require_listable(const CaseTask& task) const {
    if (task.options.engine == Engine::automatic && !has_own_answer_) return;
    Options options = task.options;
    options.limits.nodes = 1;
    static_cast<void>(
        task.solve({question_of(task), task.number, [](const detail::Route&) {}}, options));
  }

  void compare_with_expected(const CaseOutput& task, detail::Answer& answer) {
    task.report.then(
        [this, name = tally_.name_of(task), status = answer.status, text = std::move(answer.text)] {
          if (status == Status::unknown) {
            expectation_->skip();
          } else {
            expectation_->compare(name, text);
          }
        });
  }

  [[nodiscard]] std::optional<Question> asked_of(const CaseTask& task) const {
    if (asked_ || task.options.engine != Engine::greedy) return asked_;
    return implied_question(task.options, invocation_, task.value);
  }
  [[nodiscard]] Question question_of(const CaseTask& task) const {
    const std::optional<Question> asked = asked_of(task);
    return asked ? *asked : task.value.question();
  }

  /// Output that a limit cuts short makes the answer unknown.
  static void give_up_if(std::optional<Stop> stop, detail::Answer& answer) {
    if (!stop) return;
    answer = {{.stopped_by = stop, .statistics = std::move(answer.statistics)}, "UNKNOWN"};
  }

  /// "UNKNOWN" if it meets a limit. A count comes without a path, so one more search finds a
  /// solution to draw.
  [[nodiscard]] std::string picture_of(const CaseTask& task, detail::Answer& answer,
                                       bool colour) const {
    if (!has_rules_) return {};
    Question question = question_of(task);
    if (answer.status == Status::unknown && (asked_ || !has_own_answer_)) {
      std::string picture = explain_unknown(task, question, answer, colour);
      if (!picture.empty()) return picture;
    }
    std::optional<detail::Answer> one;
    if (question.counts && answer.solved()) {
      question = {question.ask, question.bound};
      one = task.solve({question, task.number}, task.options);
    }
    std::string picture;
    const std::optional<Stop> stop = task.within_limits([&](detail::Budget& budget) {
      picture = explain(task.value, question, one ? *one : answer, colour, budget);
    });
    if (!stop) return picture;
    if (answer.status == Status::unknown) return {};
    give_up_if(stop, answer);
    return "UNKNOWN\n";
  }

  void write_text(const CaseTask& task, detail::Answer& answer) const {
    std::string& out = task.report.out;
    if (answer.status == Status::unknown) {
      out.append(answer.text) += '\n';  // Not written yet, as the case may be tried again.
    } else {
      task.write_part(0, answer.text + '\n');
    }
    if (show_) {
      const std::string picture = picture_of(task, answer, colour_);
      out.reserve(out.size() + picture.size() + 1);
      out.append(picture) += '\n';
    }
    if (all_ && answer.solved()) {
      const std::vector<std::string> starts = start_labels(task.value);
      detail::Budget budget(task.options.limits);
      list_solutions(task, answer, [&](const detail::Route& route) {
        require_room_for_moves(route, budget);
        if (starts.size() > 1) out += starts[route.start] + ": ";
        const char* separator = "";
        for (const std::string& move : task.value.moves(route)) {
          out.append(std::exchange(separator, " ")).append(move);
        }
        out += '\n';
      });
      if (!answer.solved()) out += "UNKNOWN\n";
    }
    if (compare_) out += table_of(compare_pruners(task, question_of(task)));
    if (compare_engines_)
      out += table_of(compare_engines(task, invocation_.puzzle(), question_of(task)));
  }

  void write_object(const CaseTask& task, detail::Answer& answer) const {
    std::string lists;
    if (all_) lists = solutions_json(task, answer);
    std::string picture;
    if (show_) picture = picture_of(task, answer, false);
    if (answer.solved() && answer.route) {
      std::string moves = R"(,"moves":)";
      give_up_if(task.within_limits([&](detail::Budget& budget) {
        append_moves(moves, task.value, *answer.route, budget);
      }),
                 answer);
      if (answer.solved()) lists.insert(0, moves);
    }
    if (answer.status == Status::unknown && answer.route) append_best(lists, task.value, answer);
    boost::json::object object = to_json(task, question_of(task), answer);
    if (show_) object["picture"] = picture;
    if (compare_) {
      boost::json::array& rows = object["comparison"].emplace_array();
      for (const PrunerTrial& trial : compare_pruners(task, question_of(task))) {
        boost::json::object& row = rows.emplace_back(nullptr).emplace_object();
        row["pruners"] = boost::json::array(trial.pruners.begin(), trial.pruners.end());
        row["nodes"] = trial.statistics.nodes;
        row["seconds"] = trial.statistics.time.count();
        if (trial.stopped_by) row["stopped_by"] = detail::name_of(*trial.stopped_by);
      }
    }
    if (compare_engines_)
      object["engines"] = json_of(compare_engines(task, invocation_.puzzle(), question_of(task)));
    write_json(task, object, std::move(lists));
  }

  /// The members "solutions" and "starts", as text.
  std::string solutions_json(const CaseTask& task, detail::Answer& answer) const {
    std::string solutions = R"(,"solutions":[)";
    std::string starts;
    if (answer.solved()) {
      detail::Budget budget(task.options.limits);
      list_solutions(task, answer, [&](const detail::Route& route) {
        // The text must have room to grow by copying, now and on its way out.
        if (solutions.size() > solutions.capacity() / 8 * 7)
          require_memory(budget, 2 * solutions.size());
        std::string moves;
        append_moves(moves, task.value, route, budget);
        const char* const separator = starts.empty() ? "" : ",";
        solutions.append(separator).append(moves);
        starts.append(separator).append(std::to_string(route.start));
      });
    }
    solutions.append(R"(],"starts":[)").append(starts) += ']';
    return solutions;
  }

  /// A list that a limit cuts short makes the answer unknown.
  void list_solutions(const CaseTask& task, detail::Answer& answer,
                      std::function<void(const detail::Route&)> on_solution) const {
    Question question = question_of(task);
    question.max_solutions = max_solutions_;
    const detail::Answer listed =
        task.solve({question, task.number, std::move(on_solution)}, task.options);
    answer.statistics = listed.statistics;
    if (listed.status == Status::unknown) answer = listed;
  }

  const Invocation& invocation_;
  const Arguments& arguments_;
  const std::optional<Question> asked_;
  const bool json_;
  const bool show_;
  const bool all_;
  const bool compare_;
  const bool compare_engines_;
  const bool has_own_answer_ = invocation_.puzzle().uses("answer");
  const bool has_rules_ = invocation_.puzzle().has_rules;
  const bool colour_ = wants_colour();
  const std::uint64_t max_solutions_;
  Tally tally_;
  std::optional<Expectation> expectation_;
};

}  // namespace

Command solve_command() {
  return {"solve",
          "PROBLEM [FILE...]",
          "Answer each case as the judge expects",
          {cases_flag,
           format_flag,
           {"show", "", "draw each answer, and say what ruled out a NO"},
           stats_flag,
           best_so_far_flag,
           {"all", "", "after each answer, list every solution's moves, one a line"},
           {"max-solutions", "N", "with --all, stop at N"},
           {"expect", "FILE", "compare the answers with those in FILE; exit 1 if they differ"},
           {"compare-engines", "",
            "print the length, nodes, memory and time of every engine that fits"},
           {"compare-pruners", "",
            "print nodes and time with no pruner, each alone, all but each, and all (5 s a run "
            "unless a limit is given)"}},
          true,
          "  statewalk solve robot-motion robots.txt\n"
          "  statewalk solve maze.cpp maze.in\n"
          "  statewalk solve tempter mazes.txt --show --stats\n"
          "  statewalk solve tempter mazes.txt --engine dfs --pruners manhattan,parity\n"
          "  statewalk solve tempter mazes.txt --ask longest --time-limit 10 --format json\n",
          [](const Invocation& invocation) { return Solve(invocation).run(); }};
}

}  // namespace statewalk::driver
