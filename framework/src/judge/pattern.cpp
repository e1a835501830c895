#include "judge/pattern.hpp"

#include <stdexcept>
#include <utility>

#include <statewalk/core/detail/text.hpp>

namespace statewalk::judge {
namespace {

/// These belong to a list's item and not to its separator, as in "[({},{}), ...]".
bool is_closing(char mark) {
  return std::string_view(")]}\"'").find(mark) != std::string_view::npos;
}

class PatternParser {
 public:
  PatternParser(std::string_view text, std::span<const detail::PatternField> fields)
      : text_(text), rest_(text), fields_(fields) {}

  Pattern run() && {
    Sequence pieces = sequence(false);
    if (repeats_.size() != fields_.size()) {
      fail("has " + detail::counted(repeats_.size(), "field") + ", but is given " +
           detail::counted(fields_.size(), "type"));
    }
    for (std::size_t i = 0; i != fields_.size(); ++i) {
      if (fields_[i].is_list == repeats_[i]) continue;
      fail("has field " + std::to_string(i + 1) +
           (repeats_[i] ? " in a list, so its type must be a std::vector"
                        : " in no list such as [{}, ...], but its type is a std::vector"));
    }
    return {std::move(pieces), std::move(punctuation_)};
  }

 private:
  using Piece = Pattern::Piece;
  using Sequence = Pattern::Sequence;
  using Kind = Piece::Kind;
  static constexpr std::string_view list_end = "...]";

  [[noreturn]] void fail(const std::string& flaw) const {
    throw std::invalid_argument("the pattern \"" + std::string(text_) + "\" " + flaw);
  }

  bool take(std::string_view mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(mark.size());
    return true;
  }

  [[nodiscard]] bool at_alternative_end() const {
    return rest_.starts_with('|') || rest_.starts_with(']') || rest_.starts_with(list_end);
  }

  Sequence sequence(bool in_brackets) {
    Sequence pieces;
    while (!rest_.empty() && !(in_brackets && at_alternative_end())) {
      if (take("{")) {
        pieces.push_back(field());
      } else if (take("[")) {
        pieces.push_back(brackets());
      } else if (take(" ")) {
        pieces.push_back({Kind::blank});
      } else {
        add_character(pieces);
      }
    }
    return pieces;
  }

  void add_character(Sequence& pieces) {
    if (take("\\") && rest_.empty()) fail("ends in a backslash");
    const char next = rest_.front();
    rest_.remove_prefix(1);
    const bool is_letter = is_word_byte(static_cast<unsigned char>(next));
    const Kind kind = is_letter ? Kind::letters : Kind::punctuation;
    if (pieces.empty() || pieces.back().kind != kind || is_closing(pieces.back().text.back()))
      pieces.push_back({kind});
    pieces.back().text += next;
    if (!is_letter) punctuation_ += next;
  }

  Piece field() {
    const std::string_view name = rest_.substr(0, rest_.find_first_of("{}"));
    rest_.remove_prefix(name.size());
    if (!take("}")) fail("has a '{' that is not closed; to match that mark, write \\{");
    repeats_.push_back(false);
    return {Kind::field, std::string(name), repeats_.size() - 1};
  }

  Piece brackets() {
    const std::size_t first_field = repeats_.size();
    Piece choice{Kind::choice};
    do {
      choice.parts.push_back(sequence(true));
    } while (take("|"));
    if (choice.parts.size() == 1 && take(list_end))
      return list(std::move(choice.parts.front()), first_field);
    if (!take("]")) fail("has a '[' that is not closed, or a list with alternatives");
    if (choice.parts.size() == 1) choice.parts.emplace_back();  // "[s]" is short for "[s|]".
    return choice;
  }

  static bool can_separate(const Piece& piece) {
    return piece.kind == Kind::blank ||
           (piece.kind == Kind::punctuation && !is_closing(piece.text.back()));
  }

  /// The blanks and punctuation at the end of `item` are the separator, back to a closing bracket.
  Piece list(Sequence item, std::size_t first_field) {
    for (std::size_t i = first_field; i != repeats_.size(); ++i) repeats_[i] = true;
    Sequence separator;
    while (!item.empty() && can_separate(item.back())) {
      separator.insert(separator.begin(), std::move(item.back()));
      item.pop_back();
    }
    return {.kind = Kind::list, .parts = {std::move(item), std::move(separator)}};
  }

  std::string_view text_;
  std::string_view rest_;
  std::span<const detail::PatternField> fields_;
  std::vector<bool> repeats_;  // For each field so far, whether it stands in a list.
  std::string punctuation_;
};

}  // namespace

Pattern parse_pattern(std::string_view text, std::span<const detail::PatternField> fields) {
  return PatternParser(text, fields).run();
}

}  // namespace statewalk::judge
