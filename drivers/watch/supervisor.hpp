#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "command.hpp"
#include "watch/watchdog.hpp"

namespace statewalk::driver {

/// Watches a command that does one thing at a time. If that crashes, or is stuck past a limit or
/// Ctrl-C, the supervisor says what it was and ends the process.
class Supervisor {
 public:
  /// One thing that the command does, under a time limit of its own.
  struct Step {
    std::string place{};     ///< "tempter: mazes.txt: case 2".
    std::string activity{};  ///< "solving".
    bool is_timed = true;
    /// Runs on the watchdog's thread, after the message, and may change the exit code.
    std::function<Exit(Exit proposed, const std::string& trouble)> on_trouble{};
  };

  /// A command with many steps loses the rest if one is thought stuck, so it may ask for `patience`
  /// times the usual grace.
  explicit Supervisor(const Limits& limits, int patience = 1);

  /// Earlier work may have `used` some of its time.
  void begin(Step step, Seconds used = {});
  /// For the thread that calls `begin`.
  Deadline& deadline() { return deadline_; }

  /// Returns `work()`, and adds the step's place to what it throws.
  Exit run(const std::function<Exit()>& work);

 private:
  void look(Symptoms& symptoms);

  const Limits limits_;
  const int patience_;
  Deadline deadline_;
  std::mutex mutex_;
  Step step_;
  StuckDetector detector_;
  Watchdog watchdog_;
};

}  // namespace statewalk::driver
