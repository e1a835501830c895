#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <statewalk/judge/reader.hpp>

#include "command.hpp"
#include "watch/supervisor.hpp"

namespace statewalk::driver {

/// What messages call the file at `path`.
std::string name_of_file(const std::string& path);

/// "tempter: mazes.txt: case 2".
std::string place_of(const detail::Puzzle& puzzle, const std::string& file, std::uint64_t number);

/// A file, or standard input for "-", whose reads end with Interrupted on Ctrl-C.
class InputFile {
 public:
  /// Throws std::system_error if it cannot be opened.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  /// What messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether `read` would return without waiting for a person or a pipe.
  [[nodiscard]] bool is_ready() const { return poll_for(0); }
  /// A judge::Source.
  std::size_t read(std::span<char> buffer);
  std::string read_all();

 private:
  [[nodiscard]] bool poll_for(int milliseconds) const;

  std::string name_;
  int descriptor_;
};

/// The cases of one file, in turn. Notes about skipped text go to standard error.
class CaseFile {
 public:
  /// `on_wait` is told when it starts and stops waiting for input that has not arrived.
  CaseFile(const std::string& path, const Invocation& invocation, detail::Run& run,
           std::function<void(bool is_waiting)> on_wait);

  /// Moves to the next case; false after the last.
  bool find();
  std::unique_ptr<detail::Case> read();
  /// How many cases have been found.
  [[nodiscard]] std::uint64_t count() const { return reader_.case_number(); }
  [[nodiscard]] const std::string& name() const { return file_.name(); }
  /// How much of the file has been taken in.
  [[nodiscard]] std::uint64_t bytes_read() const { return bytes_read_; }

 private:
  /// Returns `step()`, which runs the puzzle's own code.
  template <class Step>
  auto guarded(const Step& step);

  InputFile file_;
  detail::Run& run_;
  std::function<void(bool)> on_wait_;
  std::uint64_t bytes_read_ = 0;
  judge::Reader reader_;
  bool begun_ = false;
};

inline constexpr Flag case_flag{"case", "K", "which case of the file, counted from 1 (default 1)"};

inline constexpr Flag cases_flag{"case", "K|A-B",
                                 "only that case or those cases of each file, counted from 1"};

/// The cases that `cases_flag` names; without it, all.
struct CaseRange {
  explicit CaseRange(const Arguments& arguments);

  std::uint64_t first = 1;
  std::uint64_t last = unlimited;
};

/// Throws a UsageError saying that the file has only so many cases.
[[noreturn]] void fail_no_case(std::uint64_t wanted, const std::string& file, std::uint64_t found);

struct SelectedCase {
  std::unique_ptr<detail::Run> run;
  std::unique_ptr<detail::Case> value;
  std::uint64_t number;
  std::string place;
};

/// For a command that works on one case: the one that `case_flag` names, of the one FILE.
SelectedCase select_case(const Invocation& invocation, Supervisor& supervisor);

}  // namespace statewalk::driver
