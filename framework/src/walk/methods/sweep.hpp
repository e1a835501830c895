#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <tuple>
#include <variant>
#include <vector>

#include "walk/methods/frontier.hpp"
#include "walk/methods/length_bounds.hpp"
#include "walk/methods/lengths.hpp"

namespace statewalk::detail::methods {

/// A beam that drops nothing.
inline constexpr std::size_t no_beam = std::numeric_limits<std::size_t>::max();

/// The states of a sweep between two stages.
struct Layer {
  /// Holds every length that a state's pieces can have and that can end in the sweep's window.
  struct Range {
    std::int32_t least;
    std::int32_t most;

    [[nodiscard]] std::size_t size() const { return (most - least) / 2 + 1; }
  };

  std::variant<std::vector<NarrowFrontier>, std::vector<WideFrontier>> frontiers;
  std::vector<Range> ranges;

  [[nodiscard]] std::size_t size() const { return ranges.size(); }
  [[nodiscard]] std::size_t bytes() const;
};

/// A step from a state of one layer to a state of the next.
struct Arc {
  std::uint32_t from;
  std::uint32_t to;
  std::int32_t gain;
  std::uint32_t openings;  ///< Bit i: the walk takes the stage's opening i.
};

/// Frontier dynamic programming: decides on one junction after another, and merges the partial
/// walks that look alike from the part still to come. It makes the states and the arcs between
/// them; what is carried along the arcs, lengths or counts, is up to its user.
class Sweep {
 public:
  /// Keeps the states that can end with a length in `window`; without one, every length counts as
  /// zero. Of more than `beam` states it keeps those that promise the longest walks.
  Sweep(const Plan& plan, std::optional<Span> window, std::size_t beam, Budget& budget);

  /// The layer before stage 0. The one after the last stage has one state, or none.
  [[nodiscard]] Layer first() const;

  /// Makes the layer after `stage`, and the arcs into it. It is deterministic, so a dropped layer
  /// can be made again. False if stopped.
  [[nodiscard]] bool advance(std::size_t stage, const Layer& from, Layer& to,
                             std::vector<Arc>& arcs);

  /// An upper bound on the length of any walk that the beam dropped. Negative if it dropped none.
  [[nodiscard]] Depth lost_up_to() const { return lost_up_to_; }

 private:
  template <class F>
  struct Successor {
    F frontier;
    Arc arc;  ///< Until it is merged, `to` is where in the index to begin looking.
  };

  template <class F>
  std::uint32_t merge(const Successor<F>& successor, Span lengths, std::vector<F>& frontiers,
                      Layer& layer);
  template <class F>
  bool expand(std::size_t stage, const Layer& from, Layer& to, std::vector<Arc>& arcs);
  template <class F>
  bool make_room(std::vector<F>& frontiers, Layer& layer, std::size_t states);
  template <class F>
  void narrow(std::size_t stage, Layer& layer, std::vector<Arc>& arcs);

  const Plan& plan_;
  bool measures_;
  Span window_;
  std::size_t beam_;
  Budget& budget_;
  LengthBounds most_;
  LengthBounds least_;
  Depth lost_up_to_ = -1;
  /// An open-addressed index into the layer being made. Clearing it is one fill, and the states
  /// stay in the order of their making, which keeps the passes over the arcs in the cache.
  std::vector<std::uint32_t> index_;
  int index_shift_ = 0;  ///< Turns a hash into a position in the index.
  std::tuple<std::vector<Successor<NarrowFrontier>>, std::vector<Successor<WideFrontier>>>
      successors_;
  std::vector<std::uint64_t> ranks_;
};

struct SweptLengths {
  Lengths found;          ///< Lengths in the window that some walk has.
  Depth lost_up_to = -1;  ///< No length in the window that is above this is missing.
  Steps walk;             ///< If one was wanted, and any length was found.
};

/// Sweeps a block with a bit set of lengths for each state, and so finds all in `window` at once.
/// The walk has the `wanted` length or, if that was not found, the greatest. Nothing if stopped.
std::optional<SweptLengths> sweep_lengths(const Plan& plan, Span window, std::size_t beam,
                                          std::optional<Depth> wanted, Budget& budget);

}  // namespace statewalk::detail::methods
