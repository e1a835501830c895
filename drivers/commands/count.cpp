#include <new>
#include <optional>

#include <boost/json/value.hpp>

#include <statewalk/space/detail/space.hpp>

#include "cases/answer_json.hpp"
#include "cases/tally.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

/// The answer is a line "DEPTH STATES" for each depth, or UNKNOWN.
detail::Answer count_states(const CaseTask& task, const Question& question,
                            std::vector<std::uint64_t>& layers) {
  return task.in_job(task.options, [&](detail::Job& job) {
    try {
      layers = task.value.count_states(question, job);
    } catch (const std::bad_alloc&) {
      job.budget.stop(Stop::memory);
    }
    detail::Answer answer;
    answer.stopped_by = job.budget.stopped();
    answer.status = answer.stopped_by ? Status::unknown : Status::solved;
    answer.statistics = {"bfs", job.budget.nodes(), job.budget.elapsed()};
    if (answer.stopped_by) layers.clear();
    for (std::size_t depth = 0; depth < layers.size(); ++depth) {
      answer.text +=
          (depth == 0 ? "" : "\n") + std::to_string(depth) + ' ' + std::to_string(layers[depth]);
    }
    if (answer.stopped_by) answer.text = "UNKNOWN";
    return answer;
  });
}

Exit run(const Invocation& invocation) {
  const Arguments& arguments = invocation.arguments;
  const std::optional<Question> asked = asked_question(arguments);
  const std::uint64_t most = max_solutions(arguments);
  const bool json = arguments.choice(format_flag.name, {"judge", "json"}) == "json";
  const bool states = arguments.has("states");
  if (states && most != unlimited) throw UsageError("--max-solutions does not go with --states");

  Tally tally(invocation);
  for_each_case(invocation, search_options(invocation), [&](const CaseTask& task) {
    Question question = (asked ? *asked : task.value.question()).counted(most);
    question.counts = !states;
    std::vector<std::uint64_t> layers;
    const detail::Answer answer = states ? count_states(task, question, layers)
                                         : task.solve({question, task.number}, task.options);
    const bool of_classes = states && task.value.space()->abilities().canonical;
    if (of_classes && task.number == 1) {
      task.report.then([] {
        write_err("note: these count classes of symmetric states, as `canonical` gives them\n");
      });
    }
    if (json) {
      boost::json::object object = to_json(task, question, answer);
      if (!layers.empty()) object["states"] = boost::json::array(layers.begin(), layers.end());
      if (of_classes) object["up_to_symmetry"] = true;
      write_json(task, object);
    } else {
      task.report.out.append(answer.text).push_back('\n');
    }
    tally.add(task, answer);
  });
  return tally.finish();
}

}  // namespace

Command count_command() {
  return {"count",
          "PROBLEM [FILE...]",
          "Count each case's solutions, or its states",
          {{"states", "", "print DEPTH STATES for each distance from the start"},
           {"max-solutions", "N", "stop at N; 2 tests whether a solution is unique"},
           format_flag,
           stats_flag},
          true,
          "  statewalk count tempter mazes.txt\n"
          "  statewalk count tempter mazes.txt --ask at-most=999\n"
          "  echo 0 1 2 3 4 5 6 7 8 | statewalk count sliding-tiles --states\n",
          run};
}

}  // namespace statewalk::driver
