#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cases/case_task.hpp"

namespace statewalk::driver {

inline constexpr std::array<std::string_view, 2> answer_formats{"judge", "json"};
inline constexpr Flag format_flag{"format", "judge|json",
                                  "the judge's lines (the default), or one JSON object a case",
                                  false, answer_formats};
inline constexpr Flag stats_flag{"stats", "",
                                 "print the nodes, cuts, states and memory on standard error"};

/// Whether a signal stopped the search before it had found anything to report.
inline bool is_empty_interruption(const detail::Answer& answer) {
  return answer.stopped_by == Stop::cancelled && !answer.bound && !answer.route &&
         answer.count == 0;
}

/// What a run says on standard error about its cases: why one is UNKNOWN, and --stats.
class Tally {
 public:
  using Rows = std::vector<std::vector<std::string>>;

  /// `offers_best` if the command has --best-so-far.
  explicit Tally(const Invocation& invocation, bool offers_best = false);

  /// May be called from any thread, once the case's answer is in its report. --stats ends with
  /// the rows in `more`.
  void add(const CaseOutput& task, const detail::Answer& answer, Rows more = {}) {
    if (wants_stats_ || answer.status == Status::unknown) note(task, answer, std::move(more));
  }

  /// Prints the total, and says whether every case was answered.
  [[nodiscard]] Exit finish() const;

  /// "case 3", with the file's name if there are several.
  [[nodiscard]] std::string name_of(const CaseOutput& task) const;

 private:
  void note(const CaseOutput& task, const detail::Answer& answer, Rows more);

  [[nodiscard]] std::string advice_for(const detail::Answer& answer) const;

  const Invocation& invocation_;
  bool offers_best_;
  bool wants_stats_;
  bool several_files_;
  bool any_unknown_ = false;
  std::uint64_t cases_ = 0;
  Statistics total_;
  std::string last_advice_;
};

}  // namespace statewalk::driver
