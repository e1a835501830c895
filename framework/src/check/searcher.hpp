#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <statewalk/core/detail/budget.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::detail {

/// One way to search. None may change an answer, apart from a `weight`.
struct Variant {
  Engine engine = Engine::automatic;
  std::optional<std::vector<std::string>> pruners{};
  unsigned threads = 1;
  double weight = 1;
};

/// Runs short searches on one case, within what is left of the case's time. Several threads may
/// use it at once.
class Searcher {
 public:
  Searcher(const Case& subject, const Budget& clock, std::uint64_t nodes)
      : subject_(subject), clock_(clock), nodes_(nodes) {}

  /// A searcher with more nodes, for the case's own question.
  [[nodiscard]] Searcher with_more_nodes() const;

  /// Empty if the engine does not take the question.
  [[nodiscard]] std::optional<Answer> try_solve(const Request& request,
                                                const Variant& variant) const;
  /// On several threads there is no node limit, since one would keep the search on one thread.
  [[nodiscard]] Answer solve(const Request& request, const Variant& variant = {}) const;
  /// The case's own question, by way of its space.
  [[nodiscard]] Answer solve(Space& space) const;

 private:
  [[nodiscard]] Options options_for(const Variant& variant) const;

  const Case& subject_;
  const Budget& clock_;
  std::uint64_t nodes_;
};

}  // namespace statewalk::detail
