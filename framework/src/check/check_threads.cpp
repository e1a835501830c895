#include <chrono>
#include <exception>
#include <future>
#include <string>
#include <vector>

#include "check/checks.hpp"

namespace statewalk::detail {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view thread_remedy =
    " Const members must not change what threads share, such as `mutable` or `static` data.";

bool contradicts(const Answer& answer, const Answer& expected) {
  return answer.status != Status::unknown && answer.text != expected.text;
}

/// Solves the case over and over, long enough to overlap with the other threads. Returns what went
/// wrong, or nothing.
std::string solve_repeatedly(const Searcher& searcher, const Answer& expected,
                             std::chrono::steady_clock::time_point until) {
  try {
    for (int round = 0; round < 2 || std::chrono::steady_clock::now() < until; ++round) {
      const Answer answer = searcher.solve({});
      if (contradicts(answer, expected)) return "answers " + answer.text;
    }
  } catch (const std::exception& error) {
    return "throws \"" + std::string(error.what()) + '"';
  }
  return {};
}

}  // namespace

std::optional<Fault> check_threads(const CheckContext& context, const Searcher& searcher,
                                   unsigned threads) {
  const Answer alone = searcher.solve({});
  if (alone.status == Status::unknown) return std::nullopt;
  if (const Answer again = searcher.solve({}); contradicts(again, alone)) {
    return Fault{"determinism", "fails: the case's answer is " + alone.text + " at first, and " +
                                    again.text + " the second time."};
  }
  if (threads < 2) return std::nullopt;

  const Answer split = searcher.solve({}, {.threads = threads});
  if (split.status != Status::unknown && (split.text != alone.text || split.route != alone.route)) {
    return Fault{"thread safety", "fails: several threads give another answer or path than one." +
                                      std::string(thread_remedy)};
  }

  const auto until = std::chrono::steady_clock::now() + 1ms;
  std::vector<std::future<std::string>> solvers(threads);
  for (auto& solver : solvers) {
    solver = std::async(std::launch::async, solve_repeatedly, std::cref(searcher), std::cref(alone),
                        until);
  }
  for (auto& solver : solvers) {
    const std::string outcome = solver.get();
    if (outcome.empty()) continue;
    return Fault{"thread safety", "fails: the answer is " + alone.text +
                                      ", but one of several searches at once " + outcome + "." +
                                      std::string(thread_remedy)};
  }
  context.coverage.add("thread safety", 1, "case");
  return std::nullopt;
}

}  // namespace statewalk::detail
