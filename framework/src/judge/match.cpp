#include "judge/match.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "judge/pattern.hpp"
#include "judge/quote.hpp"
#include "judge/values.hpp"

namespace statewalk::judge {
namespace {

/// Looks ahead along the line, and passes nothing until all of it fits. Each piece takes as much as
/// it can and gives nothing back, so there is no backtracking to make the time exponential.
class LineMatcher {
 public:
  LineMatcher(Scanner& in, std::string_view pattern, std::span<const detail::PatternField> fields,
              Mismatch& mismatch)
      : in_(in), pattern_(parse_pattern(pattern, fields)), fields_(fields), mismatch_(mismatch) {}

  bool run() {
    if (!match(pattern_.pieces)) return false;
    at_ = in_.past_blanks(at_);
    if (!ends_line(in_.peek(at_))) return expect("the end of the line");

    for (const Capture& capture : captures_) store(capture);
    // Only now does the scanner learn that the line is read, so that a mismatch leaves no trace.
    in_.begin_line("a line");
    in_.skip_space();
    in_.set_value(in_.position());
    in_.advance(at_);
    return true;
  }

 private:
  using Piece = Pattern::Piece;
  using Kind = detail::PatternField::Kind;

  /// The bytes that a field has matched.
  struct Capture {
    const Piece* piece;
    std::size_t begin;
    std::size_t end;
  };

  /// Notes that `what` was wanted here, and returns false.
  bool expect(std::string what) {
    if (at_ > mismatch_.ahead) mismatch_ = {mismatch_.start, at_};
    std::vector<std::string>& expected = mismatch_.expected;
    if (at_ == mismatch_.ahead && std::ranges::find(expected, what) == expected.end())
      expected.push_back(std::move(what));
    return false;
  }

  /// If `pieces` do not fit, it leaves the place and the captures as they were.
  bool match(const Pattern::Sequence& pieces) {
    const std::size_t place = at_;
    const std::size_t captured = captures_.size();
    if (std::ranges::all_of(pieces, [&](const Piece& piece) { return match(piece); })) return true;
    at_ = place;
    captures_.resize(captured);
    return false;
  }

  bool match(const Piece& piece) {
    switch (piece.kind) {
      case Piece::Kind::blank:
        if (splits_word()) return expect("a blank");
        skip_blanks();
        return true;
      case Piece::Kind::punctuation:
        skip_blanks();
        [[fallthrough]];
      case Piece::Kind::letters:
        return match_text(piece.text);
      case Piece::Kind::field:
        return match_field(piece);
      case Piece::Kind::choice:
        return match_longest(piece.parts);
      case Piece::Kind::list:
        break;
    }
    match_list(piece.parts.front(), piece.parts.back());
    return true;
  }

  bool match_text(std::string_view text) {
    for (std::size_t i = 0; i != text.size(); ++i) {
      const int wanted = static_cast<unsigned char>(text[i]);
      const int found = in_.peek(at_ + i);
      if (ends_line(found) ||
          (found != wanted && !(in_.format().any_case && found == other_case(wanted))))
        return expect(quote(text));
    }
    at_ += text.size();
    return true;
  }

  bool match_longest(std::span<const Pattern::Sequence> alternatives) {
    const std::size_t place = at_;
    const std::size_t captured = captures_.size();
    const Pattern::Sequence* longest = nullptr;
    std::size_t furthest = 0;
    for (const Pattern::Sequence& alternative : alternatives) {
      if (match(alternative) && (longest == nullptr || at_ > furthest)) {
        longest = &alternative;
        furthest = at_;
      }
      at_ = place;
      captures_.resize(captured);
    }
    return longest != nullptr && match(*longest);
  }

  /// A list may be empty. It ends before a separator that no item follows.
  void match_list(const Pattern::Sequence& item, const Pattern::Sequence& separator) {
    std::size_t end = at_;
    while (match(item) && at_ != end) {
      end = at_;
      if (!match(separator)) break;
    }
    at_ = end;
  }

  bool match_field(const Piece& piece) {
    skip_blanks();
    const std::size_t end = end_of_field(fields_[piece.field].kind);
    if (end == at_) return expect(std::string(name_of(piece)));
    captures_.push_back({&piece, std::exchange(at_, end), end});
    return true;
  }

  /// Where a field that begins here ends: here, if none does.
  std::size_t end_of_field(Kind kind) {
    const std::size_t digits = at_ + sign_length();
    if (kind == Kind::character) return is_visible(at_) && in_.peek(at_) < 0x80 ? at_ + 1 : at_;
    if (kind == Kind::word) {
      std::size_t end = digits;
      while (is_visible(end) && !is_in_pattern(in_.peek(end))) ++end;
      return end;
    }
    if (!is_digit(in_.peek(digits))) return at_;
    const std::size_t whole = skip_digits(in_, digits);
    // A point with no digit after it ends a sentence, or begins "..".
    const bool ends_at_point = in_.peek(whole) == '.' && !is_digit(in_.peek(whole + 1));
    return kind == Kind::integer || ends_at_point ? whole : skip_fraction_and_exponent(in_, whole);
  }

  /// As in Reader::integers, a sign stands before a digit, and never after one.
  std::size_t sign_length() {
    const std::size_t length = in_.peek(at_) == '+' ? 1 : minus_length(in_, at_);
    const bool follows_digit = at_ != 0 && is_digit(in_.peek(at_ - 1));
    return !follows_digit && is_digit(in_.peek(at_ + length)) ? length : 0;
  }

  [[nodiscard]] bool is_in_pattern(int byte) const {
    return pattern_.punctuation.find(static_cast<char>(byte)) != std::string::npos;
  }
  bool is_visible(std::size_t ahead) {
    return !is_control(in_.peek(ahead)) && in_.blank_length(ahead) == 0;
  }

  /// Commas and semicolons may be blanks to the scanner, but are not if the pattern has them.
  void skip_blanks() {
    while (const std::size_t length = in_.blank_length(at_)) {
      if (is_in_pattern(in_.peek(at_))) return;
      at_ += length;
      after_blanks_ = at_;
    }
  }

  bool splits_word() {
    return at_ != 0 && at_ != after_blanks_ && is_word_byte(in_.peek(at_ - 1)) &&
           is_word_byte(in_.peek(at_)) && is_visible(at_);
  }

  [[nodiscard]] std::string_view name_of(const Piece& piece) const {
    constexpr std::array by_kind{"a whole number", "a number", "a character", "a word"};
    if (!piece.text.empty()) return piece.text;
    return by_kind.at(static_cast<std::size_t>(fields_[piece.field].kind));
  }

  void store(const Capture& capture) {
    const auto& [piece, begin, end] = capture;
    const detail::PatternField& field = fields_[piece->field];
    Token token{std::string(in_.available().substr(begin, end - begin)), in_.position()};
    token.position.offset += begin;
    const std::size_t minus = minus_length(in_, begin);
    if (minus > 1 && is_digit(in_.peek(begin + minus))) token.text.replace(0, minus, "-");

    const std::string_view name = piece->text.empty() ? "this" : std::string_view(piece->text);
    detail::FieldValue value{token};
    if (field.kind == Kind::real) value.real = parse_real(in_, token, name);
    if (field.kind == Kind::integer)
      value.integer = parse_integer(in_, token, name, {field.least, field.most});
    field.store(field.target, value);
  }

  Scanner& in_;
  Pattern pattern_;
  std::span<const detail::PatternField> fields_;
  Mismatch& mismatch_;
  std::size_t at_ = 0;            // The bytes matched so far.
  std::size_t after_blanks_ = 0;  // The last byte of a wide blank looks like part of a word.
  std::vector<Capture> captures_;
};

/// The word that comes next, or else the character.
std::string describe_next(Scanner& in) {
  constexpr std::size_t longest_quoted = 50;
  if (ends_line(in.peek())) return "the end of the line";
  std::size_t length = 0;
  while (length < longest_quoted && is_word_byte(in.peek(length)) && in.blank_length(length) == 0)
    ++length;
  if (length != 0 && in.peek() < 0x80) return quote(in.available().substr(0, length));
  if (in.peek() >= 0x80) in.peek(3);  // The rest of the character.
  return describe_character(in.available());
}

}  // namespace

bool scan_match(Scanner& in, std::string_view pattern, std::span<const detail::PatternField> fields,
                Mismatch& mismatch) {
  LineMatcher matcher(in, pattern, fields, mismatch);
  in.open();
  const bool has_line = in.skip_space() != Window::end;
  if (in.position().offset != mismatch.start) mismatch = {in.position().offset};
  if (has_line) return matcher.run();
  mismatch.expected = {"a line like \"" + std::string(pattern) + '"'};
  return false;
}

void fail_mismatch(Scanner& in, const Mismatch& mismatch) {
  std::string expected = mismatch.expected.front();
  for (std::size_t i = 1; i != mismatch.expected.size(); ++i)
    expected += (i + 1 == mismatch.expected.size() ? " or " : ", ") + mismatch.expected[i];
  if (in.peek() == Window::end) in.fail_cut_short(in.position(), expected);
  in.advance(mismatch.ahead);
  const std::string found = describe_next(in);
  in.fail(in.position(), "expected " + expected + ", but found " + found);
}

}  // namespace statewalk::judge
