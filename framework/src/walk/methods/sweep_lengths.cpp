
#include <algorithm>
#include <cmath>

#include "walk/methods/sweep.hpp"

namespace statewalk::detail::methods {
namespace {

using Word = std::uint64_t;
constexpr std::ptrdiff_t word_bits = 64;

/// Layers are all kept for tracing a walk until they take this much; after that only some are.
constexpr std::size_t bytes_of_all_layers = std::size_t{8} << 20U;

/// The 64 bits of `bits` from position `first` on, with zeros beyond either end.
Word bits_from(std::span<const Word> bits, std::ptrdiff_t first) {
  const auto word = [&](std::ptrdiff_t i) { return i >= 0 && i < std::ssize(bits) ? bits[i] : 0; };
  const std::ptrdiff_t offset = first & (word_bits - 1);
  const std::ptrdiff_t low = (first - offset) / word_bits;
  return offset == 0 ? word(low) : word(low) >> offset | word(low + 1) << (word_bits - offset);
}

/// A layer with the lengths that each state has. Bit i stands for the least of its range plus 2i;
/// bits beyond the range are true lengths too, but of no use.
struct Level {
  Layer layer;
  std::vector<Arc> arcs;
  std::size_t words = 1;
  std::vector<Word> bits;

  [[nodiscard]] std::span<const Word> bits_of(std::size_t state) const {
    return {&bits[state * words], words};
  }
  [[nodiscard]] bool has(std::size_t state, Depth length) const {
    return (bits_from(bits_of(state), (length - layer.ranges[state].least) / 2) & 1U) != 0;
  }
  [[nodiscard]] std::size_t bytes() const {
    return layer.bytes() + arcs.size() * sizeof(Arc) + bits.size() * sizeof(Word);
  }
};

class LengthSweep {
 public:
  LengthSweep(const Plan& plan, Span window, std::size_t beam, Budget& budget)
      : plan_(plan),
        budget_(budget),
        sweep_(plan, window, beam, budget),
        levels_(plan.stages.size() + 1),
        stride_(static_cast<std::size_t>(std::sqrt(static_cast<double>(levels_.size())))) {
    levels_.front() = {sweep_.first(), {}, 1, {1}};
  }

  std::optional<SweptLengths> run(std::optional<Depth> wanted) {
    std::size_t bytes = 0;
    for (std::size_t stage = 0; stage != plan_.stages.size(); ++stage) {
      if (!advance(stage)) return std::nullopt;
      if (levels_[stage + 1].bits.empty()) return SweptLengths{{}, sweep_.lost_up_to(), {}};
      bytes += levels_[stage].bytes();
      if (!wanted || (bytes > bytes_of_all_layers && stage % stride_ != 0)) drop(stage);
    }
    SweptLengths result{{}, sweep_.lost_up_to(), {}};
    const Layer::Range range = levels_.back().layer.ranges.front();
    for (Depth length = range.least; length <= range.most; length += 2) {
      if (levels_.back().has(0, length)) result.found.append({length, length});
    }
    if (!wanted || result.found.empty()) return result;
    result.walk = trace(result.found.contains(*wanted) ? *wanted : result.found.hull().most);
    if (budget_.stopped()) return std::nullopt;
    return result;
  }

 private:
  /// Hands the level's memory on to the next one made.
  void drop(std::size_t level) { spare_ = std::exchange(levels_[level], {}); }

  bool advance(std::size_t stage) {
    const Level& from = levels_[stage];
    Level& to = levels_[stage + 1] = std::exchange(spare_, {});
    if (!sweep_.advance(stage, from.layer, to.layer, to.arcs)) return false;
    std::size_t widest = 1;
    for (const Layer::Range range : to.layer.ranges) widest = std::max(widest, range.size());
    to.words = (widest + word_bits - 1) / word_bits;
    const std::size_t size = to.layer.size() * to.words;
    if (size > to.bits.capacity() && !budget_.require(size * sizeof(Word))) return false;
    to.bits.assign(size, 0);
    for (const Arc& arc : to.arcs) {
      const std::ptrdiff_t first =
          (to.layer.ranges[arc.to].least - from.layer.ranges[arc.from].least - arc.gain) / 2;
      for (std::size_t i = 0; i != to.words; ++i) {
        to.bits[arc.to * to.words + i] |=
            bits_from(from.bits_of(arc.from), first + static_cast<std::ptrdiff_t>(i) * word_bits);
      }
    }
    return budget_.spend(size / word_bits);
  }

  /// Follows arcs back from the last state, making dropped levels again from the last one kept.
  Steps trace(Depth length) {
    const Maze& block = *plan_.block;
    std::vector<std::uint8_t> taken(block.spots.size());  // At junctions, a bit for each way.
    std::uint32_t state = 0;
    for (std::size_t stage = plan_.stages.size(); stage-- != 0;) {
      std::size_t kept = stage;
      while (levels_[kept].bits.empty()) --kept;
      for (; kept != stage; ++kept) {
        if (!advance(kept)) return {};
      }
      const Arc arc = *std::ranges::find_if(levels_[stage + 1].arcs, [&](const Arc& candidate) {
        return candidate.to == state && levels_[stage].has(candidate.from, length - candidate.gain);
      });
      const Stage& at = plan_.stages[stage];
      for (std::size_t i = 0; i != at.openings; ++i) {
        if ((arc.openings >> i & 1U) == 0) continue;
        const Stage::Opening& opening = at.opening[i];
        taken[at.place] |= static_cast<std::uint8_t>(1U << opening.way);
        taken[opening.far_end] |= static_cast<std::uint8_t>(1U << opening.corridor.way_back);
      }
      state = arc.from;
      length -= arc.gain;
      drop(stage + 1);
    }
    Steps steps;
    for (Place at = Maze::start; at != block.target; at = block[at].beside[steps.back()]) {
      const unsigned back = steps.empty() ? 0 : 1U << opposite(steps.back());
      steps.push_back(taken[at] == 0 ? way_on(block[at], steps.back())
                                     : static_cast<Way>(std::countr_zero(taken[at] & ~back)));
    }
    return steps;
  }

  const Plan& plan_;
  Budget& budget_;
  Sweep sweep_;
  std::vector<Level> levels_;  ///< Entry i is before stage i; without bits if it was dropped.
  Level spare_;
  std::size_t stride_;
};

}  // namespace

std::optional<SweptLengths> sweep_lengths(const Plan& plan, Span window, std::size_t beam,
                                          std::optional<Depth> wanted, Budget& budget) {
  return LengthSweep(plan, window, beam, budget).run(wanted);
}

}  // namespace statewalk::detail::methods
