#pragma once

// All that a generator needs.

#include <concepts>
#include <cstddef>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include <statewalk/grid/grid.hpp>
#include <statewalk/plugin/detail/registration.hpp>

namespace statewalk {

class Settings;

namespace detail {
struct ChoiceSequence;
}

/// One case that a generator is writing: a source of seeded choices, and the text so far.
///
/// A generator takes all of its randomness from here. It then writes the same cases on every
/// platform, and a failing case can be shrunk by running it again on simpler choices. Compilers
/// evaluate a call's arguments in different orders, so make no two choices in one argument list.
class Draft {
 public:
  explicit Draft(detail::ChoiceSequence& choices) : choices_(choices) {}

  /// A number from `least` to `most`, the two ends more often than others. Shrinks to `least`.
  int between(int least, int most);

  /// The same for a side of the board, or whatever else makes a case large. Give the judge's
  /// limits: `--size` replaces `most`, and `check` and `stress` begin with small values.
  int extent(int least, int most);

  /// True `percent` times in a hundred. Shrinks to false.
  bool chance(int percent);

  /// One of `letters`, each as likely. Shrinks to the first.
  char pick(std::string_view letters);

  /// The same for an array or a vector.
  template <class Options>
    requires(!std::is_convertible_v<Options, std::string_view>)
  auto pick(const Options& options) {
    return options[index_below(std::size(options))];
  }

  /// A grid of `floor` with random `obstacles`. Their density is chosen anew for each grid, from
  /// none to about half of the cells.
  grid::Grid<char> grid(int rows, int cols, char floor, std::string_view obstacles);

  /// A grid with one of `letters` in each cell. Repeat a letter to make it more likely.
  grid::Grid<char> grid(int rows, int cols, std::string_view letters);

  /// Writes each of `marks` to a cell of its own. The map must have as many cells.
  void place(grid::Grid<char>& map, std::string_view marks);

  /// Declares that the text so far opens the file, as a map does before its queries. All the cases
  /// of a file get the same choices up to this call.
  void end_opening();

  /// What `--size` asks for. Without it, a case must keep within the judge's limits.
  [[nodiscard]] std::optional<int> size() const;

  /// The puzzle's `--set` values. To use them, include <statewalk/plugin/settings.hpp>.
  [[nodiscard]] const Settings& settings() const;

  Draft& operator<<(std::string_view text);
  Draft& operator<<(char letter);
  Draft& operator<<(std::integral auto number) { return *this << std::to_string(number); }
  /// Writes one line a row.
  Draft& operator<<(const grid::Grid<char>& map);
  /// The same with a blank between cells, as Reader::table reads it.
  Draft& operator<<(const grid::Grid<std::string>& table);

 private:
  std::size_t index_below(std::size_t count);

  detail::ChoiceSequence& choices_;
};

}  // namespace statewalk

/// Makes `void function(statewalk::Draft&)` the generator of the puzzle called `name`. It writes
/// one case, without the count or the terminator of the file.
#define STATEWALK_GENERATOR(name, function)                               \
  static const ::statewalk::detail::Registration STATEWALK_DETAIL_UNIQUE( \
      statewalk_generator_, __LINE__)(::statewalk::detail::Generator{name, function})
