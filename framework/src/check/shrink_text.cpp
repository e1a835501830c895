#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include <statewalk/check/detail/shrink.hpp>
#include <statewalk/core/detail/text.hpp>

namespace statewalk::detail {
namespace {

/// A grid's cells are either its characters or its words, and the text does not say which.
enum class Cells : std::uint8_t { characters, words };

using Row = std::vector<std::string>;

Row split(const std::string& line, Cells cells) {
  if (cells == Cells::words) return words_of(line);
  Row row;
  for (const char letter : line) row.emplace_back(1, letter);
  return row;
}

std::string join(const Row& row, Cells cells) {
  return cells == Cells::words ? spaced(row)
                               : std::accumulate(row.begin(), row.end(), std::string());
}

std::optional<std::size_t> number_in(const std::string& word) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return number;
}

void erase(Row& items, std::size_t first, std::size_t count) {
  const auto at = [&](std::size_t place) {
    return items.begin() + static_cast<std::ptrdiff_t>(std::min(place, items.size()));
  };
  items.erase(at(first), at(first + count));
}

class TextShrinker {
 public:
  TextShrinker(std::string text, const std::function<bool(const std::string&)>& fails,
               Budget& budget)
      : best_(std::move(text)),
        lines_(lines_of(best_)),
        tried_{best_},
        fails_(fails),
        budget_(budget) {
    for (std::string& line : lines_) {
      if (line.ends_with('\r')) line.pop_back();
    }
  }

  std::string run() && {
    while (budget_.alive() &&
           (drop_rows() || drop_columns(Cells::words) || drop_columns(Cells::characters) ||
            simplify(Cells::words) || simplify(Cells::characters))) {
    }
    return std::move(best_);
  }

 private:
  bool accepts(Row lines) {
    if (!budget_.alive()) return false;
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    if (!tried_.insert(text).second || !fails_(text)) return false;
    best_ = std::move(text);
    lines_ = std::move(lines);
    return true;
  }

  /// Tries `lines`, from which `count` rows or columns were removed. Any number of the first line
  /// may be the size, so it lowers each in turn by `count`, and last tries the line unchanged.
  bool accepts_with_header(const Row& lines, std::size_t count) {
    const Row header = lines.empty() ? Row{} : split(lines.front(), Cells::words);
    for (std::size_t i = 0; i < header.size(); ++i) {
      const std::optional<std::size_t> number = number_in(header[i]);
      if (!number || *number < count) continue;
      Row lowered = header;
      lowered[i] = std::to_string(*number - count);
      Row changed = lines;
      changed.front() = join(lowered, Cells::words);
      if (accepts(std::move(changed))) return true;
    }
    return accepts(lines);
  }

  bool drop_rows() {
    for (std::size_t count = (lines_.size() + 1) / 2; count > 0; count /= 2) {
      for (std::size_t end = lines_.size(); end >= count && !budget_.stopped(); end -= count) {
        Row lines = lines_;
        erase(lines, end - count, count);
        if (accepts_with_header(lines, count)) return true;
      }
    }
    return false;
  }

  bool drop_columns(Cells cells) {
    std::size_t width = 0;
    for (const std::string& line : lines_) width = std::max(width, split(line, cells).size());
    for (std::size_t count = width / 2; count > 0; count /= 2) {
      for (std::size_t first = 0; first < width && !budget_.stopped(); first += count) {
        Row lines = lines_;
        for (std::string& line : lines) {
          Row row = split(line, cells);
          erase(row, first, count);
          line = join(row, cells);
        }
        if (accepts(lines)) return true;
        lines.front() = lines_.front();
        if (accepts_with_header(lines, count)) return true;
      }
    }
    return false;
  }

  /// What may replace `cell`: lower numbers, or else the cell that is the most common.
  static Row plainer(const std::string& cell, const std::string& common, Cells cells) {
    const std::optional<std::size_t> number = number_in(cell);
    if (!number) return cells == Cells::characters && cell != common ? Row{common} : Row{};
    Row options;
    const std::size_t step = *number < 1000 ? 1 : *number / 16;  // Steps of 1 would never end.
    for (const std::size_t lower :
         {std::size_t{0}, *number / 2, *number - 2 * step, *number - step}) {
      if (lower < *number) options.push_back(std::to_string(lower));
    }
    return options;
  }

  bool simplify(Cells cells) {
    const std::string common = commonest_character();
    bool simplified = false;
    for (std::size_t line = 0; line < lines_.size(); ++line) {
      const Row row = split(lines_[line], cells);
      for (std::size_t at = 0; at < row.size() && !budget_.stopped(); ++at) {
        simplified |= std::ranges::any_of(plainer(row[at], common, cells), [&](const auto& option) {
          Row changed = split(lines_[line], cells);
          changed[at] = option;
          Row lines = lines_;
          lines[line] = join(changed, cells);
          return accepts(std::move(lines));
        });
      }
    }
    return simplified;
  }

  /// '.' if the text has one, since a maze may well have more walls than floor.
  [[nodiscard]] std::string commonest_character() const {
    std::map<char, std::size_t> counts{{' ', 0}};
    for (const std::string& line : lines_) {
      for (const char letter : line) ++counts[letter];
    }
    if (counts.contains('.')) return ".";
    return {std::ranges::max_element(counts, {}, [](auto entry) { return entry.second; })->first};
  }

  std::string best_;
  Row lines_;
  std::set<std::string> tried_;  // No text is tried twice, so shrinking ends.
  const std::function<bool(const std::string&)>& fails_;
  Budget& budget_;
};

}  // namespace

std::string shrink_text(std::string text, const std::function<bool(const std::string&)>& fails,
                        Budget& budget) {
  return TextShrinker(std::move(text), fails, budget).run();
}

}  // namespace statewalk::detail
