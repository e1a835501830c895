#include <new>
#include <optional>

#include <boost/json/value.hpp>

#include "cases/answer_json.hpp"
#include "cases/case_scheduler.hpp"
#include "cases/tally.hpp"
#include "input.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

/// If a limit stops it, `layers` has the depths that are finished.
detail::Answer count_states(const CaseTask& task, const Question& question,
                            std::vector<std::uint64_t>& layers) {
  return task.in_job(task.options, [&](detail::Job& job) {
    try {
      layers = task.value.count_states(question, job);
    } catch (const std::bad_alloc&) {
      job.budget.stop_for_bad_alloc();
    }
    detail::Answer answer;
    answer.stopped_by = job.budget.stopped();
    answer.status = answer.stopped_by ? Status::unknown : Status::solved;
    answer.statistics = {"bfs", job.budget.nodes(), job.budget.elapsed()};
    answer.statistics.expanded = job.budget.expanded();
    if (answer.stopped_by) answer.text = "UNKNOWN";
    return answer;
  });
}

/// A line "DEPTH STATES" for each depth.
void append_layers(std::string& text, const std::vector<std::uint64_t>& layers) {
  for (std::size_t depth = 0; depth < layers.size(); ++depth) {
    text.append(std::to_string(depth)).append(1, ' ').append(std::to_string(layers[depth])) += '\n';
  }
}

void write_as_json(const CaseTask& task, const Question& question, detail::Answer answer,
                   const std::vector<std::uint64_t>& layers, bool of_classes) {
  std::string states;
  for (const std::uint64_t layer : layers) {
    states.append(states.empty() ? R"(,"states":[)" : ",").append(std::to_string(layer));
  }
  if (!layers.empty()) states += ']';
  if (answer.solved()) append_layers(answer.text, layers);
  boost::json::object object = to_json(task, question, answer);
  if (of_classes) object["up_to_symmetry"] = true;
  write_json(task, object, std::move(states));
}

Exit run(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::optional<Question> asked = asked_question(arguments);
  const std::uint64_t most = max_solutions(arguments);
  const bool json = arguments.choice(format_flag) == "json";
  const bool states = arguments.has("states");
  if (states && most != unlimited) throw UsageError("--max-solutions does not go with --states");

  Tally tally(invocation);
  const bool of_classes = states && invocation.puzzle().uses("canonical");
  const std::uint64_t first_case = CaseRange(arguments).first;
  const auto count = [&](const CaseTask& task) {
    Question question = (asked ? *asked : task.value.question()).counted(most);
    question.counts = !states;
    std::vector<std::uint64_t> layers;
    const detail::Answer answer = states ? count_states(task, question, layers)
                                         : task.solve({question, task.number}, task.options);
    if (of_classes && task.number == first_case) {
      task.report.then([] {
        write_err("note: these count classes of symmetric states, as `canonical` gives them\n");
      });
    }
    if (json) {
      write_as_json(task, question, answer, layers, of_classes);
    } else {
      append_layers(task.report.out, layers);
      if (layers.empty() || !answer.solved()) task.report.out.append(answer.text) += '\n';
    }
    tally.add(task, answer);
  };
  const auto give_up = [&](const CaseOutput& output, const detail::Answer& unknown) {
    write_unknown(output, unknown, json);
    tally.add(output, unknown);
  };
  return for_each_case(invocation, search_options(invocation),
                       {count, give_up, [&] { return tally.finish(); }});
}

}  // namespace

Command count_command() {
  return {"count",
          "PROBLEM [FILE...]",
          "Count each case's solutions, or its states",
          {{"states", "", "print DEPTH STATES for each distance from the start"},
           {"max-solutions", "N", "stop at N; 2 tests whether a solution is unique"},
           cases_flag,
           format_flag,
           stats_flag},
          true,
          "  statewalk count tempter mazes.txt\n"
          "  statewalk count tempter mazes.txt --ask at-most=999\n"
          "  echo 0 1 2 3 4 5 6 7 8 | statewalk count sliding-tiles --states\n",
          run};
}

}  // namespace statewalk::driver
