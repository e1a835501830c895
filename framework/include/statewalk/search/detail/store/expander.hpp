#pragma once

// The engines that store states are compiled once, in the library. This is all that they ask of a
// problem, and all that a problem compiles for them.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <statewalk/core/detail/marks.hpp>
#include <statewalk/core/detail/route.hpp>
#include <statewalk/search/detail/job.hpp>
#include <statewalk/search/detail/store/batch.hpp>

namespace statewalk::detail {

/// Of the marked fields of some states.
struct Merits {
  Buffer<Merit> values;
  Buffer<std::size_t> ends;  ///< Of each state's.
};

/// Applies a problem's rules to stored states.
class Expander : public Packer {
 public:
  /// What an engine may leave out.
  struct Traits {
    const void* type = nullptr;  ///< The same for all problems of one type.
    bool has_pruners = false;    ///< Whether any is switched on.
    bool has_heuristic = false;
    bool has_costs = false;
    bool is_observed = false;
    bool has_real_costs = false;
    double tolerance = cost_tolerance;  ///< Within which costs tie.
    bool has_symmetry = false;
    bool has_marks = false;
    bool has_upper_bound = false;
    bool has_estimate = false;
  };

  [[nodiscard]] virtual Traits traits() const = 0;
  /// One for another thread. It can only fill batches, and must not outlive this one.
  [[nodiscard]] virtual std::unique_ptr<Expander> clone() = 0;

  /// Adds the goals that `backward` lists after the starts, and returns the place of the first.
  virtual std::size_t add_goals_to_starts() = 0;
  /// Fills the batch with the start states.
  virtual void put_starts() = 0;
  /// Fills the batch with the successors of its `parents`, and any costs.
  virtual void put_successors() = 0;

  /// The place of the first goal among `records`, or their number.
  virtual std::size_t find_goal(std::span<const Record> records) = 0;
  // Each of these five is only for a problem whose traits have it.
  virtual CostBits heuristic(Record record) = 0;
  virtual CostBits upper_bound(Record record) = 0;
  virtual double estimate(Record record) = 0;
  /// A packer of the classes that the marks divide the states into.
  virtual std::unique_ptr<Expander> make_class_packer() = 0;
  /// Fills the batch of such a packer with the classes of `records`.
  virtual void put_classes(std::span<const Record> records, Expander& packer, Merits& merits) = 0;

  /// Asks the pruners, and counts a cut. An observer is told of it as a cut of `node`.
  virtual bool prunes(Record record, StepsLeft left, bool is_start, NodeId node) = 0;
  /// Adds the pruners' cuts to `statistics`.
  virtual void report(Statistics& statistics) = 0;

  /// Tells the observer of a start state, or of a successor of the node `parent`.
  virtual NodeId announce_start(std::size_t start) = 0;
  virtual NodeId announce(Record record, NodeId parent, Choice choice) = 0;
  /// Tells the observer what became of a node. `cut` is empty unless it was cut.
  enum class Event : std::uint8_t { enter, goal, cut };
  virtual void tell(Event event, NodeId node, std::string_view cut = {}) = 0;

  Budget* budget = nullptr;  ///< For the pruners.
};

/// Is given each solution in turn, and says whether more are wanted.
using OnRoute = std::function<bool(const Route&)>;

/// Lets depth-first search try the same question with so many nodes of a budget. True if it has the
/// answer.
using DepthFirstTurn = std::function<bool(Budget&, std::uint64_t nodes)>;

/// What such an engine is given.
struct StoredSearch {
  Expander& expander;
  const Question& question;
  Job& job;
  OnRoute on_route{};            ///< Set if the solutions are to be listed.
  DepthFirstTurn depth_first{};  ///< Set if the engine may share the work.
  // For the beam.
  bool wants_best_so_far = false;
  std::function<bool(Job&)> prover{};  ///< Runs another engine. True if that has the answer.
  std::function<void(const Route&)> on_better{};
};

/// What it found, without the problem's types.
struct Found : Outcome {
  std::optional<Route> route{};
  std::optional<Amount> bound{};
  std::optional<Amount> upper_bound{};
  std::optional<Route> best{};  ///< A solution that is not proved best; or any of the beam.
  std::optional<Route> closest{};
  std::optional<Amount> cost{};  ///< Of each solution, where they are counted without a route.
  bool gave_way = false;         ///< Whether depth-first search or the prover is to answer instead.
};

using StoringEngine = Found(const StoredSearch&);

/// Finds a path of the fewest transitions, at most the question's bound, or counts such paths.
StoringEngine breadth_first;
/// Finds, counts or lists the cheapest paths that repeat no state. Engine::ucs in the job's options
/// leaves the heuristic out, and Engine::greedy the cost so far.
StoringEngine best_first;
/// Finds a path of the fewest transitions from both of its ends.
StoringEngine bidirectional;
/// Counts the solutions of exactly() or at_most() one depth at a time. It gives way if paths hardly
/// meet, or if the layers do not fit in memory.
StoringEngine count_by_layers;
/// Finds, counts or lists the longest paths, or counts those of any(), from a value for each state.
/// It takes turns with depth-first search where that may be quicker.
StoringEngine dynamic_programming;
/// Finds ever better solutions of shortest(), longest() or any(), and in the end proves the last.
StoringEngine beam_search;

}  // namespace statewalk::detail
