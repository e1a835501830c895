#include <algorithm>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/prune/detail/pruner_info.hpp>

namespace statewalk::detail {
namespace {

std::vector<std::string_view> names_in(std::span<const PrunerInfo> pruners, PrunerMask mask) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < pruners.size(); ++i) {
    if ((mask >> i & 1U) != 0) names.push_back(pruners[i].name);
  }
  return names;
}

}  // namespace

std::string_view reason_for_cut(std::span<const PrunerInfo> pruners, std::string_view name) {
  const auto info = std::ranges::find(pruners, name, &PrunerInfo::name);
  if (info != pruners.end()) return info->reason;
  if (name == repeat_cut) return "the search has met this state before";
  if (name == dominated_cut) return "another state is at least as good in every marked field";
  if (name == width_cut) return "the beam had no room for it";
  return name == bound_cut ? "no solution through here fits within the bound" : "";
}

PrunerMask choose_pruners(std::span<const PrunerInfo> pruners,
                          const std::optional<std::vector<std::string>>& named, Ask ask) {
  PrunerMask sound = 0;
  for (std::size_t i = 0; i < pruners.size(); ++i) {
    if (pruners[i].is_sound_for(ask)) sound |= 1U << i;
  }
  if (!named) return sound;

  PrunerMask chosen = 0;
  for (const std::string& name : *named) {
    const auto found = std::ranges::find(pruners, name, &PrunerInfo::name);
    if (found == pruners.end()) fail_unknown("pruner", name, names_in(pruners, ~PrunerMask{0}));
    if (found->sound_for == Questions{}) {
      throw UsageError("the pruner '" + name + "' does not apply to this puzzle; these do: " +
                       join(names_in(pruners, sound)));
    }
    if (!found->is_sound_for(ask)) {
      throw UsageError("the pruner '" + name + "' is not sound for the question '" +
                       std::string(name_of(ask)) +
                       "' on this problem; these are: " + join(names_in(pruners, sound)));
    }
    chosen |= 1U << (found - pruners.begin());
  }
  return chosen;
}

}  // namespace statewalk::detail
