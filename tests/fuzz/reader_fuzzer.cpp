// The first bytes choose a format and what a case consists of; the rest is the file. Reading it
// must end in values or an InputError, and in the same ones however the bytes arrive. That also
// holds each fast path, which needs its text to have arrived, to the general one.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <statewalk/judge/reader.hpp>

namespace {
using namespace statewalk;

constexpr std::size_t choice_bytes = 3;

std::string spell(const grid::Grid<char>& map) {
  return std::to_string(map.rows()) + std::string(map.begin(), map.end());
}

/// Between them, these patterns have every kind of piece and of field.
std::string read_prose(judge::Reader& in) {
  if (const auto step = in.try_match<char, double>("[a|an|]{}={}.")) {
    return std::get<char>(*step) + std::to_string(std::get<double>(*step));
  }
  const auto [name, counts, places] =
      in.match<std::string, std::vector<short>, std::vector<judge::Token>>(
          "{}[ to[s] [{} ({}), ...]]");
  if (counts.size() != places.size()) std::abort();
  return counts.empty() ? name : name + std::to_string(counts.back()) + places.back().text;
}

std::string read_value(judge::Reader& in, unsigned choice) {
  constexpr std::array alphabets{"X.", " #,", "01", ""};
  const std::string_view alphabet = alphabets.at(choice / 16 % 4);
  const judge::Marks marks = choice / 64 % 2 != 0 ? judge::Marks{"S", "D"} : judge::Marks{};
  const auto read_cell = [&] { return static_cast<char>(in.integer("a cell", {0, 99})); };
  switch (choice % 16) {
    case 0:
      return std::to_string(in.integer("a number", {}, {0, 9}));
    case 1:
      return std::to_string(in.real("a number"));
    case 2:
      return in.word("a word", alphabet, {2, 8});
    case 3:
      return std::to_string(in.integer(in.line("a line", alphabet).back(), "a number"));
    case 4:
      return spell(in.grid(alphabet, marks));
    case 5:
      return spell(in.volume(2, in.size(), alphabet, marks).unfolded('|'));
    case 6:
      return spell(in.table(in.size(), read_cell));
    case 7:
      return spell(in.table(read_cell));
    case 8:
      in.fail(grid::Cell{1, 1}, "the puzzle objects");
    case 9:
      return spell(in.grid({2, 2}, alphabet, marks));
    case 10:
      return in.raw_line("a line", 40);
    case 11:
      return std::to_string(in.integers("a line", {0, 5}, {.least = -99}).size());
    case 12:
      return spell(in.ragged_grid(alphabet, marks));
    case 13: {
      std::string section = in.raw_line("a line");
      while (!in.at_section_end()) section += in.raw_line("a line") + '|';
      return section + (in.at_end() ? "." : "");
    }
    case 14:
      return read_prose(in);
    default:
      return spell(in.grid(in.size(), alphabet, marks));
  }
}

std::string transcript(std::span<const std::uint8_t> choices, std::string_view text,
                       std::size_t chunk) {
  constexpr std::array framings{judge::end_of_file, judge::leading_count, judge::terminator(3),
                                judge::blocks("#.SD", '#')};
  const auto bit = [&](unsigned place) { return (choices[0] >> place & 1U) != 0; };
  const judge::Format format{framings.at(choices[0] % 4), bit(2), bit(3), bit(4)};
  const auto source = [&](std::span<char> into) {
    const std::size_t count = text.copy(into.data(), std::min(chunk, into.size()));
    text.remove_prefix(count);
    return count;
  };

  std::string seen;
  judge::Reader in(source, "fuzz", format, {.strict = bit(5)});
  try {
    while (in.next_case()) {
      const bool is_block = format.framing.kind == judge::Framing::Kind::blocks;
      seen += is_block ? spell(in.block()) : read_value(in, choices[1]);
      if (bit(6)) seen += read_value(in, choices[2]);
      seen += '@' + std::to_string(in.position().line) + '\n';
    }
  } catch (const judge::InputError& error) {
    const std::string_view message = error.what();
    const auto is_harmful = [](unsigned char byte) { return byte < ' ' && byte != '\n'; };
    if (!message.starts_with("fuzz:") || std::ranges::any_of(message, is_harmful)) std::abort();
    seen += message;
  }
  return seen;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < choice_bytes) return 0;
  const std::span choices(data, choice_bytes);
  const std::string_view text(reinterpret_cast<const char*>(data) + choice_bytes,
                              size - choice_bytes);
  const std::string whole = transcript(choices, text, size);
  const std::string slowly = transcript(choices, text, 1);
  if (whole != slowly) {
    std::cerr << "at once:\n" << whole << "\nbyte by byte:\n" << slowly << '\n';
    std::abort();
  }
  return 0;
}
