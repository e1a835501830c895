#include <algorithm>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

#include <boost/json/value.hpp>

#include <statewalk/search/detail/job.hpp>
#include <statewalk/space/detail/drawing.hpp>

#include "cases/answer_json.hpp"
#include "cases/tally.hpp"
#include "input.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

std::string depth_line(std::size_t depth, std::uint64_t states) {
  return std::to_string(depth) + ' ' + std::to_string(states) + '\n';
}

std::string picture_of(std::vector<std::string> farthest,
                       const std::vector<std::uint64_t>& depths) {
  if (farthest.empty()) return {};
  std::ranges::sort(farthest);
  return std::to_string(farthest.size()) + " of " + std::to_string(depths.back()) + " at depth " +
         std::to_string(depths.size() - 1) + ":\n" + detail::side_by_side(farthest);
}

class Counter final : public CaseHandler {
 public:
  explicit Counter(const Invocation& invocation)
      : asked_(asked_question(invocation.arguments)),
        most_(max_solutions(invocation.arguments)),
        modulus_(
            invocation.arguments.integer("modulo", 1, std::numeric_limits<std::int64_t>::max())),
        json_(invocation.arguments.choice(format_flag) == "json"),
        states_(invocation.arguments.has("states")),
        show_(invocation.arguments.has("show")),
        of_classes_(states_ && invocation.puzzle().uses("canonical")),
        tally_(invocation) {
    if (states_ && most_ != unlimited)
      throw UsageError("--max-solutions does not go with --states");
    if (states_ && modulus_) throw UsageError("--modulo does not go with --states");
    if (modulus_ && most_ != unlimited)
      throw UsageError("--modulo does not go with --max-solutions");
    if (show_ && !states_)
      throw UsageError("--show needs --states; `solve --show` draws a solution");
    if (of_classes_) {
      write_err("note: these count classes of symmetric states, as `canonical` gives them\n");
    }
  }

  void answer(const CaseTask& task) override {
    Question question = (asked_ ? *asked_ : task.value.question()).counted(most_);
    if (modulus_) question = question.modulo(*modulus_);
    question.counts = !states_;
    std::vector<std::string> farthest;
    detail::Answer answer = states_ ? count_states(task, question, farthest)
                                    : task.search({question, task.number}, task.options);
    const bool is_interrupted = answer.stopped_by == Stop::cancelled;
    write(task, question, std::move(answer), std::move(farthest));
    if (is_interrupted) throw Interrupted();
  }

  void give_up(const CaseOutput& output, detail::Answer unknown) override {
    write(output, {}, std::move(unknown), {});
  }

  Exit finish() override { return tally_.finish(); }

 private:
  /// Each depth goes to `task.partial` as it is finished and, unless as JSON, is written at once.
  [[nodiscard]] detail::Answer count_states(const CaseTask& task, const Question& question,
                                            std::vector<std::string>& farthest) const {
    task.partial.search.on_depth = [&](std::uint64_t states) {
      const std::size_t depth = task.partial.add_depth(states);
      if (!json_) task.write_part(depth, depth_line(depth, states));
    };
    return task.in_job(task.options, [&](detail::Job& job) {
      return detail::run_in_job(job, [&] {
        farthest = task.value.count_states(question, job, show_);
        detail::Answer answer;
        answer.status = job.budget.stopped() ? Status::unknown : Status::solved;
        answer.statistics = {.engine = "bfs", .time = job.budget.elapsed()};
        return answer;
      });
    });
  }

  void write(const CaseOutput& output, const Question& question, detail::Answer answer,
             std::vector<std::string> farthest) {
    const std::vector<std::uint64_t> depths = output.partial.take_depths();
    if (is_empty_interruption(answer) && depths.empty()) return;
    if (answer.status == Status::unknown) answer.text = "UNKNOWN";
    const std::string picture = answer.solved() ? picture_of(std::move(farthest), depths) : "";
    if (json_) {
      write_object(output, question, answer, depths, picture);
    } else if (answer.stopped_by != Stop::cancelled && (depths.empty() || !answer.solved())) {
      output.report.out.append(answer.text) += '\n';
    }
    if (show_ && !json_) output.report.out.append(picture) += '\n';
    Tally::Rows total;
    if (states_ && answer.solved())
      total = {{"total states", std::to_string(std::reduce(depths.begin(), depths.end()))}};
    tally_.add(output, answer, std::move(total));
  }

  void write_object(const CaseOutput& output, const Question& question, detail::Answer& answer,
                    const std::vector<std::uint64_t>& depths, const std::string& picture) const {
    std::string states;
    for (std::size_t depth = 0; depth != depths.size(); ++depth) {
      states.append(depth == 0 ? R"(,"states":[)" : ",").append(std::to_string(depths[depth]));
      if (answer.solved()) answer.text += depth_line(depth, depths[depth]);
    }
    if (!depths.empty()) states += ']';
    boost::json::object object = to_json(output, question, answer);
    if (show_) object["picture"] = picture;
    if (of_classes_) object["up_to_symmetry"] = true;
    write_json(output, object, std::move(states));
  }

  const std::optional<Question> asked_;
  const std::uint64_t most_;
  const std::optional<std::int64_t> modulus_;
  const bool json_;
  const bool states_;
  const bool show_;
  const bool of_classes_;
  Tally tally_;
};

Exit run_count(const Invocation& invocation) {
  Counter counter(invocation);
  return for_each_case(invocation, search_options(invocation), counter);
}

}  // namespace

Command count_command() {
  return {"count",
          "PROBLEM [FILE...]",
          "Count each case's solutions, or its states",
          {{"states", "", "print DEPTH STATES for each distance from the start"},
           {"show", "", "with --states, draw a few of the farthest"},
           {"max-solutions", "N", "stop at N; 2 tests whether a solution is unique"},
           {"modulo", "P", "print the remainder of the count, and need no big numbers"},
           cases_flag,
           format_flag,
           stats_flag},
          true,
          "  statewalk count tempter mazes.txt\n"
          "  statewalk count tempter mazes.txt --ask at-most=999\n"
          "  echo 0 1 2 3 4 5 6 7 8 | statewalk count sliding-tiles --states\n",
          run_count};
}

}  // namespace statewalk::driver
