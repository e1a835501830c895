#include "walk/methods/sweep.hpp"

#include <algorithm>
#include <bit>

namespace statewalk::detail::methods {
namespace {

constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t most_states = std::size_t{1} << 30U;

/// The index is at least this many times the states: a collision costs a cache miss.
constexpr std::size_t index_ratio = 3;

/// States expanded between two looks at the budget and at the room left.
constexpr std::size_t batch = 256;

/// The tables of least remaining length are built only if the window's upper end is below this
/// percentage of the block's cells. Above it, they drop too few states to be worth their cost.
constexpr Depth loose_ceiling_percent = 70;

/// The most successors that a state has at `stage`.
std::size_t fan_out(const Stage& stage, bool one_way) {
  const std::size_t openings = stage.openings;
  return std::max(openings, 1 + (openings * openings - openings) / (one_way ? 1 : 2));
}

}  // namespace

std::size_t Layer::bytes() const {
  return size() *
         (sizeof(Range) + std::visit([](const auto& all) { return sizeof(all[0]); }, frontiers));
}

Sweep::Sweep(const Plan& plan, std::optional<Span> window, std::size_t beam, Budget& budget)
    : plan_(plan),
      measures_(window.has_value()),
      window_(window.value_or(Span{0, 0})),
      beam_(beam),
      budget_(budget),
      most_(plan, LengthBounds::Aim::most, measures_, budget),
      least_(plan, LengthBounds::Aim::least,
             measures_ && window_.most * 100 < plan.block->size() * loose_ceiling_percent, budget) {
}

Layer Sweep::first() const {
  Layer layer{std::vector<NarrowFrontier>(1), {{0, 0}}};
  if (plan_.width > NarrowFrontier::slots) layer.frontiers = std::vector<WideFrontier>(1);
  return layer;
}

bool Sweep::advance(std::size_t stage, const Layer& from, Layer& to, std::vector<Arc>& arcs) {
  return plan_.width > NarrowFrontier::slots ? expand<WideFrontier>(stage, from, to, arcs)
                                             : expand<NarrowFrontier>(stage, from, to, arcs);
}

/// Sizes the layer and the index for `states`, and enters the states that it has.
template <class F>
bool Sweep::make_room(std::vector<F>& frontiers, Layer& layer, std::size_t states) {
  if (states > most_states) budget_.stop(Stop::memory);
  const std::size_t size = std::bit_ceil(index_ratio * states);
  if (states > frontiers.capacity() || size > index_.capacity()) {
    const std::size_t each = sizeof(F) + sizeof(Layer::Range) + 2 * sizeof(Arc);
    if (!budget_.require(states * each + size * sizeof(vacant))) return false;
    frontiers.reserve(states);
    layer.ranges.reserve(states);
  }
  index_.assign(size, vacant);
  index_shift_ = std::countl_zero(std::uint64_t{size}) + 1;
  for (std::size_t state = 0; state != frontiers.size(); ++state) {
    std::size_t slot = frontiers[state].hash() >> index_shift_;
    while (index_[slot] != vacant) slot = (slot + 1) & (size - 1);
    index_[slot] = static_cast<std::uint32_t>(state);
  }
  return !budget_.stopped();
}

template <class F>
bool Sweep::expand(std::size_t stage, const Layer& from, Layer& to, std::vector<Arc>& arcs) {
  const Stage& at = plan_.stages[stage];
  const bool one_way = plan_.block->one_way;
  const LengthBounds::View most = most_.after(stage);
  const LengthBounds::View least = least_.after(stage);
  const auto& sources = std::get<std::vector<F>>(from.frontiers);
  if (!std::holds_alternative<std::vector<F>>(to.frontiers)) to.frontiers = std::vector<F>();
  auto& targets = std::get<std::vector<F>>(to.frontiers);
  targets.clear();
  to.ranges.clear();
  arcs.clear();
  arcs.reserve(from.size() + from.size() / 2 + 2);

  auto& successors = std::get<std::vector<Successor<F>>>(successors_);
  const std::size_t headroom = std::min(batch, from.size()) * fan_out(at, one_way);
  if (successors.size() < headroom) successors.resize(headroom);
  if (!make_room(targets, to, from.size() + headroom)) return false;
  for (std::size_t begin = 0; begin < from.size(); begin += batch) {
    const std::size_t needed = to.size() + headroom;
    if (index_ratio * needed > index_.size() && !make_room(targets, to, needed + needed / 2))
      return false;
    // A whole batch is generated before any is looked up, so that the cache misses overlap.
    Successor<F>* last = successors.data();
    for (std::size_t state = begin; state != std::min(begin + batch, from.size()); ++state) {
      sources[state].branch(at, one_way, [&](const F& next, unsigned openings, int gain) {
        const auto slot = static_cast<std::uint32_t>(next.hash() >> index_shift_);
        __builtin_prefetch(&index_[slot]);
        *last++ = {next, {static_cast<std::uint32_t>(state), slot, measures_ ? gain : 0, openings}};
      });
    }
    for (Successor<F>* successor = successors.data(); successor != last; ++successor) {
      const Layer::Range had = from.ranges[successor->arc.from];
      Span useful{had.least + successor->arc.gain, had.most + successor->arc.gain};
      if (measures_) {
        const Slots used = successor->frontier.used();
        useful = useful.within(window_.least - most[used], window_.most - least[used]);
        if (most[used] < 0 || useful.empty()) continue;
      }
      successor->arc.to = merge(*successor, useful, targets, to);
      arcs.push_back(successor->arc);
    }
    if (!budget_.spend(last - successors.data())) return false;
  }
  if (to.size() > beam_) narrow<F>(stage, to, arcs);
  return true;
}

/// Finds the successor's state in the layer, or adds it, and lets its range take in `lengths`.
template <class F>
inline std::uint32_t Sweep::merge(const Successor<F>& successor, Span lengths,
                                  std::vector<F>& frontiers, Layer& layer) {
  const Layer::Range range{static_cast<int>(lengths.least), static_cast<int>(lengths.most)};
  std::size_t slot = successor.arc.to;
  for (; index_[slot] != vacant; slot = (slot + 1) & (index_.size() - 1)) {
    if (frontiers[index_[slot]] != successor.frontier) continue;
    if (measures_) {
      Layer::Range& known = layer.ranges[index_[slot]];
      known = {std::min(known.least, range.least), std::max(known.most, range.most)};
    }
    return index_[slot];
  }
  frontiers.push_back(successor.frontier);
  layer.ranges.push_back(range);
  return index_[slot] = static_cast<std::uint32_t>(frontiers.size() - 1);
}

/// Keeps the `beam_` best states. Among those that promise the same length it prefers few pieces,
/// which are the likeliest to join up into one walk.
template <class F>
void Sweep::narrow(std::size_t stage, Layer& layer, std::vector<Arc>& arcs) {
  auto& frontiers = std::get<std::vector<F>>(layer.frontiers);
  const LengthBounds::View most = most_.after(stage);
  const auto promise = [&](std::size_t state) {
    return layer.ranges[state].most + most[frontiers[state].used()];
  };
  const auto rank = [&](std::size_t state) {
    const F& frontier = frontiers[state];
    const auto unused = static_cast<std::uint64_t>(std::popcount(~frontier.used()));
    return static_cast<std::uint64_t>(promise(state)) << 32U | unused << 26U |
           (frontier.hash() * (2 * stage + 1)) >> 38U;
  };
  const std::size_t size = layer.size();
  ranks_.resize(2 * size);
  for (std::size_t state = 0; state != size; ++state) {
    ranks_[state] = ranks_[size + state] = rank(state);
  }
  const auto sorted = ranks_.begin() + static_cast<std::ptrdiff_t>(size);
  const auto last_kept = ranks_.end() - static_cast<std::ptrdiff_t>(beam_);
  std::nth_element(sorted, last_kept, ranks_.end());

  std::uint32_t kept = 0;
  for (std::size_t state = 0; state != size; ++state) {
    if (ranks_[state] < *last_kept) {
      lost_up_to_ = std::max(lost_up_to_, static_cast<Depth>(ranks_[state] >> 32U));
      index_[state] = vacant;
      continue;
    }
    frontiers[kept] = frontiers[state];
    layer.ranges[kept] = layer.ranges[state];
    index_[state] = kept++;
  }
  frontiers.resize(kept);
  layer.ranges.resize(kept);
  for (Arc& arc : arcs) arc.to = index_[arc.to];
  std::erase_if(arcs, [](const Arc& arc) { return arc.to == vacant; });
}

}  // namespace statewalk::detail::methods
