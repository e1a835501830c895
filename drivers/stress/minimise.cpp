#include <algorithm>
#include <string_view>
#include <utility>

#include <statewalk/check/detail/shrink.hpp>

#include "stress/failure.hpp"

namespace statewalk::driver {
namespace {

using detail::Sample;

constexpr Seconds time_allowed{30};

class Minimiser {
 public:
  Minimiser(Failure failure, ProgramTester& tester, const detail::Sampler& sampler,
            const std::atomic<bool>* cancel)
      : best_(std::move(failure)),
        tester_(tester),
        sampler_(sampler),
        limits_{.time = time_allowed, .cancel = cancel},
        budget_(limits_) {}

  Failure run() && {
    if (!keep_one_case()) drop_cases();
    if (best_.ran.end == ProcessResult::End::timed_out) {
      shrink_hang();
    } else {
      shrink_cases();
    }
    drop_cases();
    if (!best_.trial.line_ends.plain()) plainer_line_ends();
    return std::move(best_);
  }

 private:
  bool still_fails(const Trial& trial) {
    std::optional<Failure> failure = tester_.run(trial);
    if (failure) best_ = std::move(*failure);
    return failure.has_value();
  }

  bool still_fails(std::vector<Sample> cases) {
    return budget_.alive() &&
           still_fails(Trial{std::move(cases), best_.trial.line_ends, best_.trial.timeout});
  }

  bool keep_one_case() {
    std::vector<Sample> cases = best_.trial.cases;
    if (cases.size() == 1) return true;
    std::ranges::sort(cases, {}, [](const Sample& each) {
      return std::pair(each.text.size(), std::string_view(each.text));
    });
    return std::ranges::any_of(cases, [&](const Sample& one) { return still_fails({one}); });
  }

  /// Removes runs of cases while the failure persists. This is for a failure that needs several
  /// cases, as when the program does not reset its state between them.
  void drop_cases() {
    for (auto count = std::ssize(best_.trial.cases) / 2; count > 0; count /= 2) {
      for (auto end = std::ssize(best_.trial.cases); end >= count; end -= count) {
        std::vector<Sample> cases = best_.trial.cases;
        cases.erase(cases.begin() + end - count, cases.begin() + end);
        if (!cases.empty()) still_fails(std::move(cases));
      }
    }
  }

  void shrink_cases() {
    for (std::string before; before != best_.input && budget_.alive();) {
      before = best_.input;
      for (std::size_t place = 0; place < best_.trial.cases.size(); ++place) {
        const auto fails = [&](const Sample& smaller) {
          std::vector<Sample> cases = best_.trial.cases;
          if (cases.size() > 1 && smaller.opening != cases[place].opening) return false;
          cases[place] = smaller;
          return still_fails(std::move(cases));
        };
        detail::shrink_sample(sampler_, best_.trial.cases[place], fails, budget_);
      }
      if (best_.trial.cases.size() == 1) return;  // Nothing else has changed around it.
    }
  }

  /// Every attempt that still hangs takes the whole timeout. So shrinking uses a shorter timeout,
  /// and its result is then confirmed with the full one.
  void shrink_hang() {
    Failure confirmed = best_;
    best_.trial.timeout /= 8;
    shrink_cases();
    Trial shrunk = best_.trial;
    shrunk.timeout = confirmed.trial.timeout;
    const bool changed = best_.input != confirmed.input;
    best_ = std::move(confirmed);
    if (changed) still_fails(shrunk);
  }

  void plainer_line_ends() {
    for (const LineEnds ends : {LineEnds{}, LineEnds{.blank = true}, LineEnds{.crlf = true}}) {
      if (still_fails(Trial{best_.trial.cases, ends, best_.trial.timeout})) return;
    }
  }

  Failure best_;
  ProgramTester& tester_;
  const detail::Sampler& sampler_;
  Limits limits_;
  detail::Budget budget_;
};

}  // namespace

Failure minimise(Failure failure, ProgramTester& tester, const detail::Sampler& sampler,
                 const std::atomic<bool>* cancel) {
  return Minimiser(std::move(failure), tester, sampler, cancel).run();
}

}  // namespace statewalk::driver
