#include "search/stored/path_counter.hpp"

#include <algorithm>
#include <deque>
#include <utility>

namespace statewalk::detail {

/// Counts paths by a depth-first search backward from the goals. A path may not repeat a state, so
/// a state's count can depend on the states on the stack, and it is cached only where it cannot.
/// Only zero-cost steps can form a cycle, so caching is safe for a state that the path leaves by a
/// step with a cost, and for a state that is on no cycle.
class PathCounter::Tally {
 public:
  Tally(const PathCounter& graph, const Question& question, Budget& budget)
      : graph_(graph),
        most_(question.max_solutions),
        modulus_(modulus_of(question)),
        budget_(budget) {}

  std::optional<Count> run() {
    while (notes_.size() != graph_.first_step_into_.size()) {
      if (!tick()) return std::nullopt;
      notes_.push_back({});
    }
    Count total;
    for (const StateNumber goal : graph_.goals_) {
      if (!count_paths_to(goal)) return std::nullopt;
      add_paths(total, notes_[goal].paths, modulus_);
      if (enough_ || reaches(total, most_)) return most_;
    }
    return total;
  }

 private:
  enum class Known : std::uint8_t { never, before_a_cost, always };

  struct Note {
    Count paths{};
    StateNumber depth = no_state;  ///< Its place on the path, while it is on it.
    Known known = Known::never;
  };

  struct Frame {
    StateNumber state;
    std::size_t step;
    bool left_for_free;
    StateNumber shallowest_met = no_state;  ///< The least depth that a step below has run into.
    Count paths{};
  };

  bool tick() { return ++ticks_ % 1024 != 0 || budget_.alive(); }

  bool count_paths_to(StateNumber goal) {
    open(goal, false);
    while (!path_.empty() && !enough_) {
      if (!tick()) return false;
      if (Frame& frame = path_.back(); frame.step == no_step) {
        close();
      } else {
        const Step& step = graph_.steps_[frame.step];
        frame.step = step.next;
        follow(step, frame);
      }
    }
    return true;
  }

  void open(StateNumber state, bool left_for_free) {
    notes_[state].depth = static_cast<StateNumber>(path_.size());
    path_.push_back({state, graph_.first_step_into_[state], left_for_free});
  }

  void follow(const Step& step, Frame& frame) {
    if (step.from == no_state) return add(frame, 1);
    const Note& note = notes_[step.from];
    if (note.depth != no_state) {
      frame.shallowest_met = std::min(frame.shallowest_met, note.depth);
    } else if (note.known >= (step.is_free ? Known::always : Known::before_a_cost)) {
      add(frame, note.paths);
    } else {
      open(step.from, step.is_free);
    }
  }

  void close() {
    const Frame frame = std::move(path_.back());
    path_.pop_back();
    Note& note = notes_[frame.state];
    const bool on_cycle = frame.shallowest_met <= std::exchange(note.depth, no_state);
    if (!on_cycle || !frame.left_for_free) {
      note.paths = frame.paths;
      note.known = on_cycle ? Known::before_a_cost : Known::always;
    }
    if (path_.empty()) return;
    path_.back().shallowest_met = std::min(path_.back().shallowest_met, frame.shallowest_met);
    add(path_.back(), frame.paths);
  }

  /// Every path counted in a frame continues to the goal. So once any frame's count reaches
  /// `most_`, the total does too, and counting can stop.
  void add(Frame& frame, const Count& paths) {
    add_paths(frame.paths, paths, modulus_);
    enough_ = reaches(frame.paths, most_);
  }

  const PathCounter& graph_;
  std::uint64_t most_;
  std::uint64_t modulus_;
  Budget& budget_;
  Arena<Note> notes_;
  std::deque<Frame> path_;
  std::uint64_t ticks_ = 0;
  bool enough_ = false;
};

void PathCounter::reset(StateNumber state) {
  if (state == first_step_into_.size()) first_step_into_.push_back(no_step);
  first_step_into_[state] = no_step;
}

void PathCounter::add_step(StateNumber from, Choice choice, StateNumber to, bool is_free) {
  steps_.push_back({first_step_into_[to], from, choice, is_free});
  first_step_into_[to] = steps_.size() - 1;
}

void PathCounter::add_goal(StateNumber state) { goals_.push_back(state); }

std::optional<Count> PathCounter::count(const Question& question, Budget& budget) const {
  return Tally(*this, question, budget).run();
}

}  // namespace statewalk::detail
