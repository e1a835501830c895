#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/check/report.hpp>
#include <statewalk/core/detail/route.hpp>
#include <statewalk/space/detail/case.hpp>

namespace statewalk::detail {

struct Fault {
  std::string culprit;
  std::string message;  ///< Continues a sentence that begins with the culprit.
  std::optional<Route> route{};
  bool lost = false;  ///< `route` is a solution that was lost, not just the way to a state.
  /// The answer to the case's own question is right; another check found the fault.
  bool latent = false;
};

/// What the checks have looked at, over all cases.
struct Coverage {
  /// How often one member was put to a test that it could have failed.
  struct Row {
    std::string subject;
    std::string_view unit;
    std::uint64_t tests = 0;
  };

  std::uint64_t cases = 0;
  std::uint64_t whole = 0;      ///< Cases whose every state was examined.
  std::uint64_t with_goal = 0;  ///< Cases with a goal among the states examined.
  std::uint64_t cut_short = 0;  ///< Cases that met the time or memory limit; not counted above.
  std::uint64_t states = 0;
  std::uint64_t searches = 0;
  std::uint64_t stopped_searches = 0;
  std::vector<Row> rows{};

  void add(std::string_view subject, std::uint64_t tests, std::string_view unit);
};

std::string pruner_title(std::string_view name);

/// A cost, without decimals that are all zero.
std::string cost_text(double number);

/// `origin` says where the case came from, and `input` is its text; both may be empty. Without a
/// `subject`, nothing is drawn.
CheckReport report_fault(const Fault& fault, const Case* subject, std::string_view origin,
                         std::string input);

/// For a run that found no fault. `noun` is what to call one of its cases.
CheckReport report_coverage(const Coverage& coverage, std::string_view noun,
                            const std::vector<std::string>& members);

}  // namespace statewalk::detail
