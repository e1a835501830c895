#include "grid/methods/sweep.hpp"

#include <algorithm>
#include <bit>

namespace statewalk::detail::methods {
namespace {

constexpr std::uint32_t vacant = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t most_states = std::size_t{1} << 30U;

/// States expanded between two looks at the budget and at the room left.
constexpr std::size_t batch = 256;

/// A ceiling this close to the number of cells drops too few states to pay for its own outlook.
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
      most_(plan, Outlook::Aim::most, measures_, budget),
      least_(plan, Outlook::Aim::least,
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

/// Sizes the layer and the index for `states`, which stay at most half of the index.
template <class F>
bool Sweep::make_room(std::vector<F>& frontiers, Layer& layer, std::size_t states) {
  if (states > most_states) budget_.stop(Stop::memory);
  const std::size_t size = std::bit_ceil(2 * states);
  if (states > frontiers.capacity() || size > index_.capacity()) {
    const std::size_t each = sizeof(F) + sizeof(Layer::Range) + 2 * sizeof(Arc);
    if (!budget_.require(states * each + size * sizeof(vacant))) return false;
    frontiers.reserve(states);
    layer.ranges.reserve(states);
  }
  index_.assign(size, vacant);
  const int shift = std::countl_zero(std::uint64_t{size}) + 1;
  for (std::size_t state = 0; state != frontiers.size(); ++state) {
    std::size_t slot = frontiers[state].hash() >> shift;
    while (index_[slot] != vacant) slot = (slot + 1) & (size - 1);
    index_[slot] = static_cast<std::uint32_t>(state);
  }
  return !budget_.stopped();
}

template <class F>
bool Sweep::expand(std::size_t stage, const Layer& from, Layer& to, std::vector<Arc>& arcs) {
  const Stage& at = plan_.stages[stage];
  const bool one_way = plan_.block->one_way;
  const Outlook::View most = most_.after(stage);
  const Outlook::View least = least_.after(stage);
  const auto& sources = std::get<std::vector<F>>(from.frontiers);
  if (!std::holds_alternative<std::vector<F>>(to.frontiers)) to.frontiers = std::vector<F>();
  auto& targets = std::get<std::vector<F>>(to.frontiers);
  targets.clear();
  to.ranges.clear();
  arcs.clear();
  arcs.reserve(from.size() + from.size() / 2 + 2);

  const std::size_t headroom = std::min(batch, from.size()) * fan_out(at, one_way);
  if (!make_room(targets, to, from.size() + headroom)) return false;
  for (std::size_t begin = 0; begin < from.size(); begin += batch) {
    const std::size_t needed = to.size() + headroom;
    if (2 * needed > index_.size() && !make_room(targets, to, needed + needed / 2)) return false;
    const int shift = std::countl_zero(std::uint64_t{index_.size()}) + 1;
    const std::size_t made = arcs.size();
    for (std::size_t state = begin; state != std::min(begin + batch, from.size()); ++state) {
      const Layer::Range had = from.ranges[state];
      sources[state].branch(at, one_way, [&](const F& next, unsigned openings, int gain) {
        Layer::Range range{0, 0};
        if (measures_) {
          const Depth most_later = most[next.used()];
          const Span useful = Span{had.least + gain, had.most + gain}.within(
              window_.least - most_later, window_.most - least[next.used()]);
          if (most_later < 0 || useful.empty()) return;
          range = {static_cast<int>(useful.least), static_cast<int>(useful.most)};
        }
        std::size_t slot = next.hash() >> shift;
        while (index_[slot] != vacant && targets[index_[slot]] != next) {
          slot = (slot + 1) & (index_.size() - 1);
        }
        if (index_[slot] == vacant) {
          index_[slot] = static_cast<std::uint32_t>(targets.size());
          targets.push_back(next);
          to.ranges.push_back(range);
        } else if (measures_) {
          Layer::Range& known = to.ranges[index_[slot]];
          known = {std::min(known.least, range.least), std::max(known.most, range.most)};
        }
        arcs.push_back(
            {static_cast<std::uint32_t>(state), index_[slot], measures_ ? gain : 0, openings});
      });
    }
    if (!budget_.spend(arcs.size() - made)) return false;
  }
  if (to.size() > beam_) narrow<F>(stage, to, arcs);
  return true;
}

/// Keeps the `beam_` best states. Among those that promise the same length it prefers few pieces,
/// which are the likeliest to join up into one walk.
template <class F>
void Sweep::narrow(std::size_t stage, Layer& layer, std::vector<Arc>& arcs) {
  auto& frontiers = std::get<std::vector<F>>(layer.frontiers);
  const Outlook::View most = most_.after(stage);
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
  const auto worst = ranks_.end() - static_cast<std::ptrdiff_t>(beam_);
  std::nth_element(sorted, worst, ranks_.end());

  std::uint32_t kept = 0;
  for (std::size_t state = 0; state != size; ++state) {
    if (ranks_[state] < *worst) {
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
