#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "output.hpp"

namespace statewalk::driver {

/// The output of some consecutive cases, held until that of all earlier cases has been written.
struct Report {
  struct Action {
    std::size_t after;  ///< How much of `out` precedes it.
    std::function<void()> run;
  };

  std::string out{};
  std::vector<Action> actions{};
  std::uint64_t cases = 0;     ///< How many are finished.
  std::exception_ptr error{};  ///< What the next one threw; it ends the run.

  /// Has `action` run in input order, one at a time, once the text so far is written.
  void then(std::function<void()> action) { actions.push_back({out.size(), std::move(action)}); }

  /// Appends the report of the cases that follow, and leaves that empty.
  void take_over(Report& next);
  [[nodiscard]] bool empty() const {
    return cases == 0 && out.empty() && actions.empty() && !error;
  }
};

/// Writes reports in input order, whatever order they come in. For one thread at a time.
class OrderedOutput {
 public:
  /// `first` is the number of cases before the report's first. A report with no finished case may
  /// be followed by another with the same `first`.
  void add(std::uint64_t first, Report report);
  /// Writes the buffered text to standard output. Without `at_once`, it does nothing if the last
  /// write was only a moment ago.
  void flush(bool at_once);

  /// How many cases, counted from the first, have their output written or in the write buffer.
  [[nodiscard]] std::uint64_t written() const { return written_; }
  /// The size of the reports that wait for an earlier one.
  [[nodiscard]] std::size_t bytes_waiting() const { return bytes_waiting_; }
  /// The first error in input order, or of writing; nothing is written after it.
  [[nodiscard]] const std::exception_ptr& error() const { return error_; }
  ProgressLine& progress() { return progress_; }

 private:
  void pass_on(const Report& report);
  void write_buffer();

  std::multimap<std::uint64_t, Report> waiting_;
  std::size_t bytes_waiting_ = 0;
  std::uint64_t written_ = 0;
  std::string buffer_;
  std::chrono::steady_clock::time_point flushed_ = std::chrono::steady_clock::now();
  std::exception_ptr error_;
  ProgressLine progress_;
};

}  // namespace statewalk::driver
