#pragma once

// One case of a puzzle with its types erased. Whatever works on a Case is compiled once.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/core/detail/route.hpp>
#include <statewalk/core/result.hpp>
#include <statewalk/core/two_player.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/space/cell_style.hpp>

namespace statewalk::detail {

class Space;

/// A Result without the problem's types.
struct Answer : Outcome {
  /// What to print, less the last line break: "UNKNOWN" if the search was stopped.
  std::string text{};
  /// If Options::record_path is set: the solution or, under follow(), the way taken, which for a
  /// loop is its prefix and one round. An unknown answer has one too, with its cost and length, if
  /// a solution was found and not proved best.
  std::optional<Route> route{};
  Amount cost{};
  std::optional<Amount> bound{};
  std::optional<Amount> upper_bound{};
  std::optional<Route> closest{};
  /// Of a game, for the first player. Its route is a line of best play.
  std::optional<two_player::Verdict> verdict{};
  StoreUse store{};  ///< Left to whoever has measured it.
};

struct Request {
  /// Empty for the case's own question, answered in the judge's words. Otherwise the text is the
  /// count, the optimum, "YES" or "NO".
  std::optional<Question> question{};
  std::uint64_t case_number = 1;
  /// If set, gets every solution in turn.
  std::function<void(const Route&)> on_solution{};
};

/// One case of a puzzle. Its const members may be called from several threads.
class Case {
 public:
  virtual ~Case() = default;

  [[nodiscard]] virtual Question question() const = 0;
  [[nodiscard]] virtual std::vector<PrunerInfo> pruners() const = 0;
  [[nodiscard]] virtual Answer solve(const Request& request, Job& job) const = 0;
  /// Publishes the number of states at each distance from the start through the budget, until that
  /// stops. If it `draws`, returns pictures of a few states of the last depth.
  [[nodiscard]] virtual std::vector<std::string> count_states(const Question& question, Job& job,
                                                              bool draws) const = 0;
  /// The name of each transition of `route`.
  [[nodiscard]] virtual std::vector<std::string> moves(const Route& route) const = 0;
  /// The case's states, one at a time, for pictures and checks. Must not outlive the case.
  [[nodiscard]] virtual std::unique_ptr<Space> space() const = 0;
  [[nodiscard]] virtual cell_style::Legend legend() const { return {}; }
};

/// Whether `outcome` comes with a path.
inline bool has_path(const Outcome& outcome, const Question& question) {
  return question.ask == Ask::follow ? outcome.status != Status::unknown
                                     : outcome.solved() && !question.counts;
}

}  // namespace statewalk::detail
