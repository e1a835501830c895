#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "walk/methods/plan.hpp"

namespace statewalk::detail::methods {

/// All that the rest of a sweep needs to know about the pieces of walk in the swept part: which
/// corridors they cross the frontier by, and which of those are two ends of one piece. Swept parts
/// that agree on this have the same completions, so they can be treated as one.
template <std::size_t Words, unsigned Bits>
class Frontier {
 public:
  static constexpr int slots = Words * 64 / Bits;

  // Not defaulted: comparing the arrays would call memcmp.
  friend bool operator==(const Frontier& a, const Frontier& b) {
    std::uint64_t differences = (a.used_ ^ b.used_) | (a.outward_ ^ b.outward_);
    for (std::size_t i = 0; i != Words; ++i) differences |= a.mates_[i] ^ b.mates_[i];
    return differences == 0;
  }

  [[nodiscard]] Slots used() const { return used_; }

  [[nodiscard]] std::uint64_t hash() const {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15;
    std::uint64_t hash = (std::uint64_t{outward_} << 32U | used_) * odd;
    for (const std::uint64_t word : mates_) hash = (std::rotl(hash, 29) ^ word) * odd;
    return hash;
  }

  /// Calls `offer(next, openings, gain)` for each thing that the walk can do at `stage`:
  /// the frontier after it, a bit for each of the stage's openings taken, and the length gained.
  void branch(const Stage& stage, bool one_way, auto&& offer) const {
    const Slots arriving = used_ & stage.closing;
    if (arriving == 0) {
      begin(stage, one_way, offer);
      return;
    }
    Frontier next = *this;
    const End first = next.take(std::countr_zero(arriving));
    const Slots others = arriving & (arriving - 1);
    if (stage.role != Stage::Role::passage) {
      const End own{loose, one_way && stage.role == Stage::Role::start};
      if (others == 0 && next.join(first, own, one_way)) offer(next, 0U, stage.own_cells());
    } else if (others == 0) {
      next.extend(first, stage, one_way, offer);
    } else if ((others & (others - 1)) == 0) {
      const int slot = std::countr_zero(others);
      const bool closes_loop = first.mate == slot;
      if (!closes_loop && next.join(first, next.take(slot), one_way)) offer(next, 0U, 1);
    }
  }

 private:
  /// The `mate` of an end whose piece has its other end at the start or the target, not on the
  /// frontier. In `mates_` it is stored as the end's own slot number.
  static constexpr int loose = -1;
  static constexpr int per_word = 64 / Bits;
  static constexpr std::uint64_t field = (std::uint64_t{1} << Bits) - 1;

  /// The end of a piece of walk, at the junction being swept.
  struct End {
    int mate;      ///< The slot of its other end.
    bool outward;  ///< Whether the walk comes out of the piece here. False without one-way steps.
  };

  std::uint64_t& word_of(int slot) { return mates_[Words == 1 ? 0 : slot / per_word]; }
  static unsigned shift_of(int slot) { return static_cast<unsigned>(slot) % per_word * Bits; }

  void set_mate(int slot, int mate) {
    const auto stored = static_cast<std::uint64_t>(mate == loose ? slot : mate);
    word_of(slot) = (word_of(slot) & ~(field << shift_of(slot))) | stored << shift_of(slot);
  }

  End take(int slot) {
    const auto mate = static_cast<int>(word_of(slot) >> shift_of(slot) & field);
    const End end{mate == slot ? loose : mate, (outward_ >> slot & 1U) != 0};
    word_of(slot) &= ~(field << shift_of(slot));
    used_ &= ~(Slots{1} << slot);
    outward_ &= ~(Slots{1} << slot);
    return end;
  }

  void put(int slot, End end) {
    set_mate(slot, end.mate);
    used_ |= Slots{1} << slot;
    outward_ |= Slots{end.outward} << slot;
  }

  static bool allows(const Corridor& corridor, bool outward, bool one_way) {
    return !one_way || (outward ? corridor.out : corridor.back);
  }

  /// Makes one piece of two. False if no walk can come of that.
  bool join(End a, End b, bool one_way) {
    if (one_way && a.outward == b.outward) return false;
    if (a.mate != loose) set_mate(a.mate, b.mate);
    if (b.mate != loose) set_mate(b.mate, a.mate);
    // Joining the start to the target completes the walk, which leaves no room for other pieces.
    return a.mate != loose || b.mate != loose || used_ == 0;
  }

  void extend(End end, const Stage& stage, bool one_way, auto&& offer) const {
    for (unsigned i = 0; i != stage.openings; ++i) {
      const Stage::Opening& opening = stage.opening[i];
      if (!allows(opening.corridor, end.outward, one_way)) continue;
      Frontier next = *this;
      next.put(opening.slot, end);
      if (end.mate != loose) next.set_mate(end.mate, opening.slot);
      offer(next, 1U << i, stage.own_cells() + opening.corridor.cells);
    }
  }

  /// No piece arrives at the junction: leave it out, or begin a piece there.
  void begin(const Stage& stage, bool one_way, auto&& offer) const {
    if (stage.role != Stage::Role::passage) {
      extend({loose, one_way && stage.role == Stage::Role::start}, stage, one_way, offer);
      return;
    }
    offer(*this, 0U, 0);
    if (stage.ends_swept && used_ == 0) return;
    for (unsigned i = 0; i != stage.openings; ++i) {
      for (unsigned j = 0; j != (one_way ? stage.openings : i); ++j) {
        const Stage::Opening& out = stage.opening[i];
        const Stage::Opening& in = stage.opening[j];
        if (i == j || (one_way && !(out.corridor.out && in.corridor.back))) continue;
        Frontier next = *this;
        next.put(out.slot, {in.slot, one_way});
        next.put(in.slot, {out.slot, false});
        offer(next, 1U << i | 1U << j, 1 + out.corridor.cells + in.corridor.cells);
      }
    }
  }

  std::array<std::uint64_t, Words> mates_{};
  Slots used_ = 0;
  Slots outward_ = 0;
};

using NarrowFrontier = Frontier<1, 4>;
using WideFrontier = Frontier<4, 8>;
static_assert(WideFrontier::slots == widest_sweep);

}  // namespace statewalk::detail::methods
