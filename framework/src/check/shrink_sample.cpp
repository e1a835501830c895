#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include <statewalk/check/detail/shrink.hpp>

namespace statewalk::detail {
namespace {

enum class Side : std::uint8_t { rows, cols };

/// `count` adjacent rows or columns from `first` on, in every grid that has exactly `of` rows or
/// columns.
struct Band {
  Side side;
  int of;
  int first;
  int count;
};

/// `picks` without the cells of `band`, and with the marks beyond it moved up.
Picks without(const Band& band, Picks picks, const Layout& layout) {
  const bool of_rows = band.side == Side::rows;
  for (const std::size_t place : layout.places) {
    std::uint32_t& line = picks[of_rows ? place : place + 1];
    line -= std::clamp(static_cast<int>(line) - band.first, 0, band.count);
  }
  std::vector<bool> dropped(picks.size());
  for (const auto& [first, rows, cols] : layout.blocks) {
    if ((of_rows ? rows : cols) != band.of) continue;
    for (int cell = 0; cell < rows * cols; ++cell) {
      const int line = of_rows ? cell / cols : cell % cols;
      dropped[first + cell] = line >= band.first && line < band.first + band.count;
    }
  }
  Picks kept;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    if (!dropped[i]) kept.push_back(picks[i]);
  }
  return kept;
}

/// Every accepted step is a descent in this order, so shrinking ends.
std::tuple<std::size_t, std::size_t, const Picks&> complexity(const Sample& sample) {
  return {sample.opening.size() + sample.text.size(), sample.picks.size(), sample.picks};
}

class SampleShrinker {
 public:
  SampleShrinker(const Sampler& sampler, Sample sample,
                 const std::function<bool(const Sample&)>& fails, Budget& budget)
      : sampler_(sampler), best_(std::move(sample)), fails_(fails), budget_(budget) {}

  Sample run() && {
    while (budget_.alive() && (drop_band() || lower_picks() || delete_picks())) continue;
    return std::move(best_);
  }

 private:
  bool accepts(const Picks& picks) {
    if (!budget_.alive()) return false;
    Sample sample = sampler_.replay(picks);
    if (complexity(sample) >= complexity(best_)) return false;
    const bool same = sample.opening == best_.opening && sample.text == best_.text;
    if (!same && !(tried_.insert(sample.opening + sample.text).second && fails_(sample))) {
      return false;
    }
    best_ = std::move(sample);
    return true;
  }

  bool drop_band() {
    const Layout layout = best_.layout;
    for (const auto& [pick, value] : layout.extents) {
      for (int count = static_cast<int>(best_.picks[pick]); count > 0; count /= 2) {
        for (int first = value - count; first >= 0 && !budget_.stopped(); first -= count) {
          if (drop({Side::rows, value, first, count}, pick, layout)) return true;
          if (drop({Side::cols, value, first, count}, pick, layout)) return true;
        }
      }
    }
    return false;
  }

  /// Tries the case without `band`. A number such as a walk's length often has to shrink along with
  /// the board, so it also tries lowering each of the first few numbers by 1 or 2.
  bool drop(const Band& band, std::size_t extent, const Layout& layout) {
    Picks picks = best_.picks;
    picks[extent] -= band.count;
    if (accepts(without(band, picks, layout))) return true;
    constexpr std::size_t most_numbers = 3;
    for (std::size_t i = 0; i < std::min(layout.numbers.size(), most_numbers); ++i) {
      Picks lowered = picks;
      for (int by = 0; by < 2 && lowered[layout.numbers[i]] > 0; ++by) {
        --lowered[layout.numbers[i]];
        if (accepts(without(band, lowered, layout))) return true;
      }
    }
    return false;
  }

  bool lower_picks() {
    bool lowered = false;
    for (std::size_t i = 0; i < best_.picks.size() && !budget_.stopped(); ++i) {
      const std::uint32_t now = best_.picks[i];
      for (const std::uint32_t value : {0U, now / 2, now - 2, now - 1}) {
        if (value >= now) continue;
        Picks picks = best_.picks;
        picks[i] = value;
        if (accepts(picks)) {
          lowered = true;
          break;
        }
      }
    }
    return lowered;
  }

  /// For lists: takes out a few picks, and lowers the nearest extent before them, which may be the
  /// list's length.
  bool delete_picks() {
    for (const std::size_t count : {4, 3, 2, 1}) {
      for (std::size_t at = 0; at + count <= best_.picks.size() && !budget_.stopped(); ++at) {
        Picks picks = best_.picks;
        const auto first = picks.begin() + static_cast<std::ptrdiff_t>(at);
        picks.erase(first, first + static_cast<std::ptrdiff_t>(count));
        if (const auto length = length_before(at); length && picks[*length] > 0) --picks[*length];
        if (accepts(picks)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] std::optional<std::size_t> length_before(std::size_t at) const {
    std::optional<std::size_t> found;
    for (const Layout::Extent& extent : best_.layout.extents) {
      if (extent.pick < at) found = extent.pick;
    }
    return found;
  }

  const Sampler& sampler_;
  Sample best_;
  const std::function<bool(const Sample&)>& fails_;
  Budget& budget_;
  std::set<std::string> tried_;
};

}  // namespace

Sample shrink_sample(const Sampler& sampler, Sample sample,
                     const std::function<bool(const Sample&)>& fails, Budget& budget) {
  return SampleShrinker(sampler, std::move(sample), fails, budget).run();
}

}  // namespace statewalk::detail
