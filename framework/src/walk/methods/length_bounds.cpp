#include "walk/methods/length_bounds.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace statewalk::detail::methods {
namespace {

/// The largest value in a table (see LengthBounds::Table). The sum of two still fits in an entry.
constexpr std::int16_t worst = 16383;

std::int16_t capped(Depth miss) { return static_cast<std::int16_t>(std::min<Depth>(miss, worst)); }

/// If all tables together would be larger than this, only some are kept. Computing the others twice
/// is then cheaper than touching fresh memory for them all.
constexpr std::size_t bytes_of_all_tables = std::size_t{4} << 20U;

/// One thing that a walk can do at a junction.
struct Option {
  Slots closed;
  Slots opened;
  std::int16_t miss;
};

/// Calls `visit` with each subset of `set`.
void for_each_subset(Slots set, auto&& visit) {
  Slots subset = 0;
  do {
    visit(subset);
    subset = (subset - set) & set;
  } while (subset != 0);
}

/// Applies `option` to every subset of the `passing` corridors. If the k lowest slots are all
/// passing, the subsets form runs of 2^k adjacent entries, so the compiler can vectorise the inner
/// loop.
template <bool First>
void relax(std::int16_t* __restrict before, const std::int16_t* __restrict after, Slots passing,
           const Option& option) {
  const std::int16_t miss = option.miss;
  const auto relax_runs = [&](auto run) {
    for_each_subset(passing & ~static_cast<Slots>(run - 1), [&](Slots high) {
      std::int16_t* to = before + (high | option.closed);
      const std::int16_t* from = after + (high | option.opened);
      for (std::size_t i = 0; i != run; ++i) {
        to[i] = std::min(First ? worst : to[i], static_cast<std::int16_t>(from[i] + miss));
      }
    });
  };
  switch (std::countr_one(passing)) {
    case 0:
      return relax_runs(std::integral_constant<std::size_t, 1>{});
    case 1:
      return relax_runs(std::integral_constant<std::size_t, 2>{});
    case 2:
      return relax_runs(std::integral_constant<std::size_t, 4>{});
    case 3:
      return relax_runs(std::integral_constant<std::size_t, 8>{});
    default:
      return relax_runs(std::size_t{1} << std::countr_one(passing));
  }
}

}  // namespace

LengthBounds::LengthBounds(const Plan& plan, Aim aim, bool wanted, Budget& budget)
    : plan_(plan), budget_(budget), aim_(aim) {
  if (!wanted || plan.width > widest) return;
  const std::size_t stages = plan.stages.size();
  const std::size_t bytes = sizeof(std::int16_t) << plan.width;
  if (bytes * stages > bytes_of_all_tables) {
    stride_ = static_cast<std::size_t>(std::sqrt(static_cast<double>(stages)));
  }
  if (!budget.affords(bytes * (stages / stride_ + stride_ + 1))) return;

  tables_.resize(stages + 1);
  tables_.back() = std::make_unique<std::int16_t[]>(1);

  segment_ = (stages - 1) / stride_ * stride_;
  for (std::size_t stage = stages - 1; stage != 0 && !budget.stopped(); --stage) {
    fill(stage);
    if (stage != segment_) continue;
    drop_segment();
    segment_ -= stride_;
  }
}

LengthBounds::View LengthBounds::after(std::size_t stage) {
  View view =
      aim_ == Aim::most ? View{nullptr, plan_.stages[stage].cells_later, 1} : View{nullptr, 0, -1};
  if (tables_.empty()) return view;
  if (!tables_[stage + 1] && !budget_.stopped()) {
    drop_segment();
    segment_ = stage / stride_ * stride_;
    const std::size_t end = std::min(segment_ + stride_, plan_.stages.size());
    for (std::size_t i = end - 1; i != segment_; --i) fill(i);
  }
  view.table = tables_[stage + 1].get();
  return view;
}

void LengthBounds::drop_segment() {
  for (std::size_t i = segment_ + 1; i < std::min(segment_ + stride_, plan_.stages.size()); ++i) {
    if (tables_[i]) spare_.push_back(std::move(tables_[i]));
  }
}

LengthBounds::Table LengthBounds::fresh_table(const Stage& stage) {
  if (!spare_.empty()) {
    Table table = std::move(spare_.back());
    spare_.pop_back();
    return table;
  }
  // Left uninitialised: only the subsets of the frontier are ever written or read.
  const int own_width = static_cast<int>(std::bit_width(stage.passing | stage.closing));
  const int width = stride_ == 1 ? own_width : plan_.width;
  return std::make_unique_for_overwrite<std::int16_t[]>(std::size_t{1} << width);
}

void LengthBounds::fill(std::size_t stage) {
  const Stage& at = plan_.stages[stage];
  tables_[stage] = fresh_table(at);
  std::int16_t* before = tables_[stage].get();
  const std::int16_t* after = tables_[stage + 1].get();

  const Depth cells = plan_.stages[stage - 1].cells_later - at.cells_later;
  const int degree = at.role == Stage::Role::passage ? 2 : 1;
  for_each_subset(at.closing, [&](Slots closed) {
    bool first = true;
    const auto offer = [&](Slots opened, int gain) {
      (first ? relax<true>
             : relax<false>)(before, after, at.passing,
                             {closed, opened, capped(aim_ == Aim::most ? cells - gain : gain)});
      first = false;
    };
    if (closed == 0 && degree == 2) offer(0, 0);
    const int needed = degree - std::popcount(closed);
    if (needed == 0) offer(0, at.own_cells());
    for (std::size_t i = 0; needed > 0 && i != at.openings; ++i) {
      const Slots one = Slots{1} << at.opening[i].slot;
      const int gain = at.own_cells() + at.opening[i].corridor.cells;
      if (needed == 1) offer(one, gain);
      for (std::size_t j = 0; needed == 2 && j != i; ++j) {
        offer(one | Slots{1} << at.opening[j].slot, gain + at.opening[j].corridor.cells);
      }
    }
    if (first) for_each_subset(at.passing, [&](Slots rest) { before[rest | closed] = worst; });
  });
  // With both ends swept and nothing on the frontier, the walk is complete.
  if (at.ends_swept) before[0] = capped(aim_ == Aim::most ? cells + at.cells_later : 0);
  // Sixteen sets of passing corridors are about as much work as one state.
  static_cast<void>(budget_.spend(1 + (std::uint64_t{1} << std::popcount(at.passing)) / 16));
}

}  // namespace statewalk::detail::methods
