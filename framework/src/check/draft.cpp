#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <statewalk/check/detail/sampler.hpp>
#include <statewalk/generator.hpp>

namespace statewalk {

/// Where a Draft's choices come from, and where they and its text go.
struct detail::ChoiceSequence {
  const Settings& settings;
  std::optional<int> size;
  std::span<const std::uint32_t> replayed;  ///< The first picks.
  /// Makes the picks after `replayed`; if null, they are all 0. The C++ standard specifies this
  /// engine's output, so a seed gives the same cases on every platform.
  std::mt19937_64* random = nullptr;
  int scale = 100;  ///< The percentage of an extent's range that random picks may use.
  Sample sample{};
};

namespace {

/// The standard's distributions differ between libraries. The bias of `%` is below 2^-32.
std::uint32_t random_below(detail::ChoiceSequence& choices, std::uint64_t sides) {
  return choices.random == nullptr ? 0 : static_cast<std::uint32_t>((*choices.random)() % sides);
}

/// Records and returns a pick from 0 to `most`: the replayed one if there is one, else `rolled`.
std::uint32_t record_pick(detail::ChoiceSequence& choices, std::uint32_t most,
                          std::uint32_t rolled) {
  const std::size_t next = choices.sample.picks.size();
  const std::uint32_t pick = next < choices.replayed.size() ? choices.replayed[next] : rolled;
  return choices.sample.picks.emplace_back(std::min(pick, most));
}

std::uint32_t random_favouring_ends(detail::ChoiceSequence& choices, std::uint32_t most) {
  const std::uint32_t kind = random_below(choices, 10);
  if (kind == 0) return 0;
  return kind == 1 ? most : random_below(choices, std::uint64_t{most} + 1);
}

std::uint32_t range_width(int least, int most) {
  if (least > most) {
    throw std::invalid_argument("the generator asked for a number from " + std::to_string(least) +
                                " to " + std::to_string(most));
  }
  return static_cast<std::uint32_t>(std::int64_t{most} - least);
}

template <class Letter>
grid::Grid<char> fill_grid(detail::ChoiceSequence& choices, int rows, int cols, Letter letter) {
  if (rows < 0 || cols < 0) throw std::invalid_argument("the generator asked for a negative side");
  choices.sample.layout.blocks.push_back({choices.sample.picks.size(), rows, cols});
  grid::Grid<char> map(rows, cols);
  for (std::size_t place = 0; place < map.size(); ++place) map[map.cell(place)] = letter();
  return map;
}

detail::Sample run_generator(void (*write)(Draft&), detail::ChoiceSequence choices) {
  Draft draft(choices);
  write(draft);
  if (!choices.sample.text.ends_with('\n')) choices.sample.text += '\n';
  return std::move(choices.sample);
}

}  // namespace

int Draft::between(int least, int most) {
  const std::uint32_t width = range_width(least, most);
  choices_.sample.layout.numbers.push_back(choices_.sample.picks.size());
  return static_cast<int>(std::int64_t{least} +
                          record_pick(choices_, width, random_favouring_ends(choices_, width)));
}

int Draft::extent(int least, int most) {
  const std::uint32_t width =
      range_width(least, choices_.size ? std::max(least, *choices_.size) : most);
  // The range grows with the square of the scale, because a board's cell count is quadratic too,
  // and so that even a wide range begins with tiny cases.
  const auto scaled =
      static_cast<std::uint32_t>(std::uint64_t{width} * choices_.scale * choices_.scale / 10'000);
  const std::uint32_t reach = std::min(width, std::max(scaled, 2U));
  // A user who gives --size mostly wants cases of that size, so half of the extents then take the
  // largest value in reach.
  const bool full = choices_.size && random_below(choices_, 2) == 1;
  const std::uint32_t pick =
      record_pick(choices_, width, full ? reach : random_favouring_ends(choices_, reach));
  const auto value = static_cast<int>(std::int64_t{least} + pick);
  choices_.sample.layout.extents.push_back({choices_.sample.picks.size() - 1, value});
  return value;
}

bool Draft::chance(int percent) {
  if (percent <= 0 || percent >= 100) return percent > 0;
  return record_pick(choices_, 1,
                     static_cast<int>(random_below(choices_, 100)) >= 100 - percent ? 1 : 0) == 1;
}

std::size_t Draft::index_below(std::size_t count) {
  if (count == 0) throw std::invalid_argument("the generator asked for one of no options");
  return record_pick(choices_, static_cast<std::uint32_t>(count - 1),
                     random_below(choices_, count));
}

char Draft::pick(std::string_view letters) { return letters[index_below(letters.size())]; }

grid::Grid<char> Draft::grid(int rows, int cols, char floor, std::string_view obstacles) {
  // The density is not recorded as a pick; it only biases the random picks. Each cell has a pick of
  // its own, so shrinking can change one cell without affecting the others.
  constexpr std::array<std::uint32_t, 8> percentages{0, 6, 12, 18, 24, 30, 38, 50};
  const std::uint32_t density = percentages.at(random_below(choices_, percentages.size()));
  const auto kinds = static_cast<std::uint32_t>(obstacles.size());
  return fill_grid(choices_, rows, cols, [&] {
    const bool blocked = kinds > 0 && random_below(choices_, 100) < density;
    const std::uint32_t pick =
        record_pick(choices_, kinds, blocked ? 1 + random_below(choices_, kinds) : 0);
    return pick == 0 ? floor : obstacles[pick - 1];
  });
}

grid::Grid<char> Draft::grid(int rows, int cols, std::string_view letters) {
  return fill_grid(choices_, rows, cols, [&] { return pick(letters); });
}

void Draft::place(grid::Grid<char>& map, std::string_view marks) {
  if (marks.size() > map.size()) {
    throw std::invalid_argument("the generator placed more marks than its grid has cells");
  }
  const auto coordinate = [&](int count) {
    const auto last = static_cast<std::uint32_t>(count - 1);
    return static_cast<int>(record_pick(choices_, last, random_favouring_ends(choices_, last)));
  };
  std::vector<bool> taken(map.size());
  for (const char mark : marks) {
    choices_.sample.layout.places.push_back(choices_.sample.picks.size());
    std::size_t place = map.index({coordinate(map.rows()), coordinate(map.cols())});
    while (taken[place]) place = (place + 1) % map.size();
    taken[place] = true;
    map[map.cell(place)] = mark;
  }
}

void Draft::end_opening() {
  detail::Sample& sample = choices_.sample;
  sample.opening += std::exchange(sample.text, {});
  sample.bare = false;
  sample.opening_picks = sample.picks.size();
}

std::optional<int> Draft::size() const { return choices_.size; }

const Settings& Draft::settings() const { return choices_.settings; }

Draft& Draft::operator<<(std::string_view text) {
  choices_.sample.text += text;
  return *this;
}

Draft& Draft::operator<<(char letter) { return *this << std::string_view(&letter, 1); }

Draft& Draft::operator<<(const grid::Grid<char>& map) {
  if (choices_.sample.text.empty()) choices_.sample.bare = true;
  for (int row = 0; row < map.rows(); ++row) {
    const auto first = map.begin() + static_cast<std::ptrdiff_t>(map.index({row, 0}));
    choices_.sample.text.append(first, first + map.cols()) += '\n';
  }
  return *this;
}

Draft& Draft::operator<<(const grid::Grid<std::string>& table) {
  if (choices_.sample.text.empty()) choices_.sample.bare = true;
  int written = 0;
  for (const std::string& cell : table)
    *this << cell << (++written % table.cols() == 0 ? '\n' : ' ');
  return *this;
}

namespace detail {

Sample Sampler::next(int scale, const Sample* sibling) {
  std::span<const std::uint32_t> shared;
  if (sibling != nullptr) shared = {sibling->picks.data(), sibling->opening_picks};
  return run_generator(write_, {settings_, size_, shared, &random_, scale});
}

Sample Sampler::replay(const Picks& picks) const {
  return run_generator(write_, {settings_, size_, picks});
}

}  // namespace detail
}  // namespace statewalk
