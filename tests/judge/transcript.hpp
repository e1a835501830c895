#pragma once

// Reads whole files and writes down what happened, so that a test compares one string.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <doctest/doctest.h>

#include <statewalk/judge/reader.hpp>

namespace statewalk::test {

using ReadCase = std::function<std::string(judge::Reader&)>;

/// A source that hands out `text` at most `chunk` bytes at a time.
inline judge::Source in_chunks(std::string_view text, std::size_t chunk) {
  return [text, chunk](std::span<char> into) mutable {
    const std::size_t count = text.copy(into.data(), std::min(chunk, into.size()));
    text.remove_prefix(count);
    return count;
  };
}

/// The rows, joined by '/'.
inline std::string spell(const grid::Grid<char>& map) {
  std::string text;
  for (std::size_t place = 0; place < map.size(); ++place) {
    if (place != 0 && place % map.cols() == 0) text += '/';
    text += map[map.cell(place)];
  }
  return text;
}

struct Transcript {
  std::string cases;  ///< Each in brackets.
  std::string notes;
  std::string error;

  /// The error without its source line and caret.
  [[nodiscard]] std::string headline() const { return error.substr(0, error.find('\n')); }
};

inline Transcript read_from(judge::Source source, const judge::Format& format,
                            const ReadCase& read_case, bool strict = false) {
  Transcript seen;
  judge::Reader in(std::move(source), "f", format,
                   {strict, [&](const std::string& note) { seen.notes += note + '\n'; }});
  try {
    while (in.next_case()) seen.cases += '[' + read_case(in) + ']';
  } catch (const judge::InputError& error) {
    seen.error = error.what();
  }
  return seen;
}

/// Also checks that the result is the same when the text arrives byte by byte.
inline Transcript read_all(std::string_view text, const judge::Format& format,
                           const ReadCase& read_case, bool strict = false) {
  Transcript whole = read_from(in_chunks(text, text.size()), format, read_case, strict);
  const Transcript slowly = read_from(in_chunks(text, 1), format, read_case, strict);
  INFO("input: ", std::string(text));
  CHECK(slowly.cases == whole.cases);
  CHECK(slowly.error == whole.error);
  return whole;
}

inline constexpr judge::Format maze_format{.framing = judge::terminator(3), .any_case = true};

/// A case in the format of Tempter of the Bone.
inline std::string read_maze(judge::Reader& in) {
  const judge::Size size = in.size({2, 6}, {2, 6});
  const auto steps = in.integer("the time", {.least = 0}, {1, 49});
  return std::to_string(steps) + ' ' + spell(in.grid(size, "X.", judge::once("SD")));
}

}  // namespace statewalk::test
