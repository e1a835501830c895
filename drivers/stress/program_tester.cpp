#include "stress/program_tester.hpp"

#include <algorithm>
#include <cctype>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/core/detail/text.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/graph/detail/diagram.hpp>
#include <statewalk/space/detail/drawing.hpp>

#include "output.hpp"

namespace statewalk::driver {
namespace {

using detail::Sample;

std::string with_line_ends(const std::string& text, LineEnds ends) {
  std::string changed;
  for (const char letter : text) {
    if (letter == '\n' && ends.blank) changed += ' ';
    if (letter == '\n' && ends.crlf) changed += '\r';
    changed += letter;
  }
  return changed;
}

/// Splits output into lines for comparison. Like most judges, it ignores blanks at the end of a
/// line and empty lines at the end of the output.
std::vector<std::string> lines_of(const std::string& output) {
  std::vector<std::string> lines = detail::lines_of(output);
  for (std::string& line : lines) line.erase(line.find_last_not_of(" \t\r") + 1);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

Difference difference_of(std::vector<std::string> given, std::vector<std::string> right) {
  const auto same_letters = [](const std::string& a, const std::string& b) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(a, b, {}, lower, lower);
  };
  if (std::ranges::equal(given, right, same_letters)) return Difference::letter_case;
  std::erase(right, "");
  std::erase(given, "");
  return given == right ? Difference::empty_lines : Difference::other;
}

detail::Answer solve(const detail::Case& subject, std::uint64_t number, const Options& options) {
  return detail::in_own_job(
      options, [&](detail::Job& job) { return subject.solve({.case_number = number}, job); });
}

}  // namespace

ProgramTester::ProgramTester(const detail::Puzzle& puzzle, const Settings& settings,
                             const Options& options, bool strict, std::vector<std::string> command,
                             Supervisor& supervisor)
    : puzzle_(puzzle),
      options_(options),
      strict_(strict),
      command_(std::move(command)),
      supervisor_(supervisor),
      run_(puzzle.start(settings)) {}

void ProgramTester::begin_work_on(const Sample& sample) {
  const auto show_case = [text = sample.opening + sample.text](Exit exit,
                                                               const std::string& /*trouble*/) {
    write_err(text);
    return exit;
  };
  supervisor_.begin({std::string(puzzle_.name), "solving this generated case:", true, show_case});
}

const std::optional<std::string>& ProgramTester::answer(const Sample& sample,
                                                        std::uint64_t number) {
  const auto [entry, is_new] = answers_.try_emplace({sample.opening + sample.text, number});
  if (is_new) {
    begin_work_on(sample);
    const detail::Answer found =
        solve(*detail::read_case(puzzle_, *run_, sample, strict_), number, options_);
    supervisor_.begin({.is_timed = false});
    if (found.status != Status::unknown) entry->second = found.text + '\n';
  }
  return entry->second;
}

bool ProgramTester::knows(const Sample& sample, std::uint64_t number) {
  return answer(sample, number).has_value();
}

std::optional<Failure> ProgramTester::run(const Trial& trial) {
  std::string expected;
  std::vector<std::ptrdiff_t> last_lines;  // Of each case's answer, counted from 1.
  for (const Sample& sample : trial.cases) {
    const std::optional<std::string>& text = answer(sample, last_lines.size() + 1);
    if (!text) return std::nullopt;
    expected += *text;
    last_lines.push_back((last_lines.empty() ? 0 : last_lines.back()) +
                         std::ranges::count(*text, '\n'));
  }

  std::string input = with_line_ends(detail::frame(puzzle_.format, trial.cases), trial.line_ends);
  constexpr std::size_t spare_output = std::size_t{4} << 20U;
  ProcessResult ran = run_process(
      command_, input, {trial.timeout, expected.size() + spare_output, options_.limits.cancel});
  if (ran.end == ProcessResult::End::cancelled) return std::nullopt;

  const std::vector<std::string> right = lines_of(expected);
  const std::vector<std::string> given = lines_of(ran.out);
  if (ran.succeeded() && given == right) return std::nullopt;
  const std::ptrdiff_t agreed = std::ranges::mismatch(right, given).in1 - right.begin();
  const auto wrong = std::upper_bound(last_lines.begin(), last_lines.end() - 1, agreed);
  const Difference difference = ran.succeeded() ? difference_of(given, right) : Difference::other;
  return Failure{trial,
                 std::move(input),
                 std::move(expected),
                 std::move(ran),
                 static_cast<std::size_t>(wrong - last_lines.begin()),
                 difference};
}

std::string ProgramTester::draw(const Sample& sample, bool colour) {
  Options recording = options_;
  recording.record_path = true;
  const std::unique_ptr<detail::Case> subject = detail::read_case(puzzle_, *run_, sample, strict_);
  try {
    const std::unique_ptr<detail::Space> space = subject->space();
    detail::Answer found = solve(*subject, 1, recording);
    if (found.solved() && subject->question().counts) {
      found = detail::find_route(*space, subject->question(), recording);
    }
    return detail::show(*space, found, colour);
  } catch (const UsageError&) {
    return {};  // A puzzle with only `answer` has nothing to draw.
  }
}

}  // namespace statewalk::driver
