
#include <boost/multiprecision/cpp_int.hpp>

#include "walk/methods/block_search.hpp"
#include "walk/methods/chain_search.hpp"
#include "walk/methods/sweep.hpp"

namespace statewalk::detail::methods {
namespace {

using boost::multiprecision::cpp_int;
using Limb = std::uint64_t;

/// A block up to this width is counted by the sweep alone. For a wider one, the sweep and the
/// backtracker alternate with growing node limits, until one of them finishes.
constexpr int narrow_count = 18;
constexpr std::uint64_t first_turn = 1U << 14U;
/// One backtracker node costs about this many sweep states, as its pruners scan the whole board.
constexpr std::uint64_t states_per_node = 32;

/// How many walks have each length: entry i is for `least` plus 2i.
struct Tally {
  Depth least = 0;
  std::vector<cpp_int> walks;
};

/// A counter for each length in the range of each state of a layer. All have the same number of
/// limbs and lie in one array: a cpp_int each would take twice the memory and several times as
/// long.
class Counters {
 public:
  /// For the first layer, whose one state stands for one empty walk.
  Counters() : offsets_{0}, limbs_{1} {}

  /// Becomes the counters of `to`, given those of `from`. False if the budget stops.
  bool gather(const Counters& before, const Layer& from, const Layer& to,
              const std::vector<Arc>& arcs, Budget& budget) {
    width_ = before.width_ + (before.is_nearly_full() ? 1 : 0);
    offsets_.resize(to.size());
    std::size_t size = 0;
    for (std::size_t state = 0; state != to.size(); ++state) {
      offsets_[state] = size;
      size += to.ranges[state].size() * width_;
    }
    if (size > limbs_.capacity()) {
      limbs_ = std::vector<Limb>();
      if (!budget.require(size * sizeof(Limb))) return false;
      limbs_.reserve(size + size / 4);
    }
    limbs_.assign(size, 0);
    for (const Arc& arc : arcs) {
      const Layer::Range source = from.ranges[arc.from];
      const Layer::Range target = to.ranges[arc.to];
      const int least = std::max(source.least + arc.gain, target.least);
      const int most = std::min(source.most + arc.gain, target.most);
      const Limb* term = &before.limbs_[before.offsets_[arc.from] +
                                        (least - arc.gain - source.least) / 2 * before.width_];
      Limb* sum = &limbs_[offsets_[arc.to] + (least - target.least) / 2 * width_];
      for (int length = least; length <= most; length += 2, term += before.width_, sum += width_) {
        add(sum, term, before.width_);
      }
    }
    return budget.spend(size / 16);
  }

  /// The counters of a layer with one state.
  [[nodiscard]] std::vector<cpp_int> values() const {
    std::vector<cpp_int> values(limbs_.size() / width_);
    for (std::size_t i = 0; i != values.size(); ++i) {
      const Limb* limbs = limbs_.data() + i * width_;
      import_bits(values[i], limbs, limbs + width_, 0, /*msv_first=*/false);
    }
    return values;
  }

 private:
  /// Whether some counter uses its top 16 bits, so that the next layer needs another limb. A state
  /// has far fewer than 2^16 arcs into it, so with 16 spare bits no sum can overflow.
  [[nodiscard]] bool is_nearly_full() const {
    Limb tops = 0;
    for (std::size_t top = width_ - 1; top < limbs_.size(); top += width_) tops |= limbs_[top];
    return tops >> 48U != 0;
  }

  static void add(Limb* sum, const Limb* term, std::size_t width) {
    bool carry = false;
    for (std::size_t i = 0; i != width; ++i) {
      const bool wrapped = __builtin_add_overflow(sum[i], term[i], &sum[i]);
      carry = __builtin_add_overflow(sum[i], Limb{carry}, &sum[i]) || wrapped;
    }
    if (carry) ++sum[width];
  }

  std::size_t width_ = 1;
  std::vector<std::size_t> offsets_;
  std::vector<Limb> limbs_;
};

/// Without a window, every walk is tallied under length 0. Nothing if the budget stops.
std::optional<Tally> sweep_counts(const Plan& plan, std::optional<Span> window, Budget& budget) {
  Sweep sweep(plan, window, no_beam, budget);
  Layer layer = sweep.first();
  Layer next_layer;
  Counters counters;
  Counters next_counters;
  std::vector<Arc> arcs;
  for (std::size_t stage = 0; stage != plan.stages.size(); ++stage) {
    if (!sweep.advance(stage, layer, next_layer, arcs)) return std::nullopt;
    if (next_layer.size() == 0) return Tally{};
    if (!next_counters.gather(counters, layer, next_layer, arcs, budget)) return std::nullopt;
    std::swap(layer, next_layer);
    std::swap(counters, next_counters);
  }
  return Tally{layer.ranges.front().least, counters.values()};
}

/// The tally of the walks that cross two parts in turn, as far as their lengths lie in `window`.
Tally product(const Tally& a, const Tally& b, Span window, Budget& budget) {
  const Depth least = a.least + b.least;
  const Span lengths =
      Span{least, least + 2 * (std::ssize(a.walks) + std::ssize(b.walks) - 2)}.within(window.least,
                                                                                      window.most);
  Tally both{lengths.least, std::vector<cpp_int>(lengths.size())};
  for (Depth j = 0; j != std::ssize(b.walks); ++j) {
    if (b.walks[j] == 0) continue;
    const Depth shift = (least - lengths.least) / 2 + j;
    const Depth end = std::min<Depth>(std::ssize(a.walks), lengths.size() - shift);
    for (Depth i = std::max<Depth>(0, -shift); i < end && budget.spend(); ++i) {
      both.walks[i + shift] += a.walks[i] * b.walks[j];
    }
  }
  return both;
}

/// The block's tally; or the backtracker's verdict on the whole question, if that comes first.
std::variant<Tally, Verdict> count_block(const Maze& block, std::optional<Span> window,
                                         const Backtracker& backtrack, Budget& budget) {
  const Plans plans(block, budget);
  if (!budget.alive()) return Verdict{.method = names::frontier};
  if (!backtrack) require_sweepable(plans, budget);
  if (!plans.can_sweep()) return backtrack(true, unlimited);
  const bool takes_turns = backtrack && plans.width() > narrow_count;
  for (std::uint64_t turn = first_turn; !budget.stopped();
       turn = std::min(4 * turn, unlimited / 8)) {
    if (takes_turns) {
      if (Verdict verdict = backtrack(true, turn / states_per_node); verdict.decided())
        return verdict;
    }
    Budget share = budget.slice(takes_turns ? turn : unlimited);
    std::optional<Tally> tally = sweep_counts(plans[0], window, share);
    budget.absorb(share);
    if (tally) return *std::move(tally);
  }
  return Verdict{.method = names::frontier};
}

}  // namespace

Verdict count_walks(const Chain& chain, std::span<const Span> spans, std::optional<Span> lengths,
                    const Backtracker& backtrack, Budget& budget) {
  Span later{0, 0};  // What the blocks still to come can add.
  for (const Span span : spans) later = {later.least + span.least, later.most + span.most};
  Tally tally{lengths ? std::ssize(chain.bridges) : 0, {1}};
  for (std::size_t i = 0; i != spans.size() && !tally.walks.empty(); ++i) {
    later = {later.least - spans[i].least, later.most - spans[i].most};
    Span useful{0, 0};  // For the walk as far as the end of this block.
    std::optional<Span> window;
    if (lengths) {
      useful = {lengths->least - later.most, lengths->most - later.least};
      const Depth most_so_far = tally.least + 2 * (std::ssize(tally.walks) - 1);
      window = spans[i].within(useful.least - most_so_far, useful.most - tally.least);
    }
    auto counted = count_block(chain.blocks[i].maze, window, backtrack, budget);
    if (auto* verdict = std::get_if<Verdict>(&counted)) return std::move(*verdict);
    const Tally& own = std::get<Tally>(counted);
    tally = own.walks.empty() ? Tally{} : product(tally, own, useful, budget);
    if (budget.stopped()) return {.method = names::frontier};
  }
  cpp_int walks = 0;
  for (const cpp_int& some : tally.walks) walks += some;
  return {.status = walks == 0 ? Status::unsolvable : Status::solved,
          .method = names::frontier,
          .count = Count::from_string(walks.str())};
}

}  // namespace statewalk::detail::methods
