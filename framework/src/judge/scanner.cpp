#include "judge/scanner.hpp"

#include <algorithm>
#include <utility>

#include <statewalk/core/detail/text.hpp>

#include "judge/quote.hpp"

namespace statewalk::judge {
namespace {

constexpr std::size_t bytes_judged = 200;  // Of a line, to tell a title or to quote it.
constexpr std::size_t longest_title_word = 32;
constexpr char dos_end_of_file = '\x1A';

/// Whether `line`, found where a number is expected, is a title. That takes two adjacent characters
/// that are not digits, blanks or separators, so a header with one typo is not skipped.
bool is_title_above_numbers(std::string_view line) {
  const auto is_wordy = [](char byte) {
    return !is_digit(byte) && std::string_view(" \t,;").find(byte) == std::string_view::npos;
  };
  return std::adjacent_find(line.begin(), line.end(), [&](char left, char right) {
           return is_wordy(left) && is_wordy(right);
         }) != line.end();
}

/// Whether `line`, found where a grid or word is expected, is a title. Most of its characters must
/// be outside the alphabet, and not all the same, so that a row with typos or with the wrong wall
/// character is not skipped.
bool is_title_above(const Alphabet& alphabet, std::string_view line) {
  if (line.size() > longest_title_word && line.find(' ') == std::string_view::npos) return false;
  std::string foreign;
  std::size_t known = 0;
  for (const char byte : line) {
    if (std::string_view(" \t,;").find(byte) != std::string_view::npos) continue;
    if (alphabet.has_in_any_case(byte)) {
      ++known;
    } else {
      foreign += byte;
    }
  }
  return !alphabet.admits_all() && foreign.size() > known &&
         foreign.find_first_not_of(foreign.front()) != std::string::npos;
}

/// No-break, typographic and ideographic spaces, and the byte-order mark that is left where files
/// were joined. None is longer than three bytes.
bool is_wide_blank(char32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x3000 ||
         code == 0xFEFF;
}

}  // namespace

Scanner::Scanner(Window text, std::string file_name, const Format& format, ReaderOptions options)
    : Window(std::move(text)),
      file_name_(std::move(file_name)),
      format_(format),
      options_(std::move(options)) {
  for (const char blank : {' ', '\t', '\v', '\f', dos_end_of_file}) blanks_[blank] = true;
  blanks_[','] = blanks_[';'] = format.separators;
}

bool Scanner::starts_number(std::size_t ahead) {
  if (peek(ahead) == '-' || peek(ahead) == '+') ++ahead;
  if (peek(ahead) == '.') ++ahead;
  return is_digit(peek(ahead));
}

std::size_t Scanner::wide_blank_length(std::size_t ahead) {
  peek(ahead + 2);
  const auto [code, bytes, valid] = detail::first_character(available().substr(ahead));
  return valid && is_wide_blank(code) ? bytes : 0;
}

bool Scanner::skip_wide_blank() {
  const std::size_t length = wide_blank_length(0);
  advance(length);
  return length != 0;
}

void Scanner::check_encoding() {
  opened_ = true;
  const int first = peek();
  const int second = peek(1);
  if ((first == 0xFF && second == 0xFE) || (first == 0xFE && second == 0xFF) ||
      (first > 0 && second == 0) || (first == 0 && second > 0)) {
    throw InputError(place(position()) + "this file looks like UTF-16; save it as UTF-8");
  }
  if (first == 0) fail_unexpected("text");
  if (first == 0xEF) advance_lines(wide_blank_length(0), 0);
}

int Scanner::skip_space(const Alphabet& cells) {
  while (at_line_end(cells) && peek() != end) next_line();
  return peek();
}

void Scanner::skip_line() {
  while (!ends_line(peek())) advance();
  if (peek() != end) next_line();
}

std::string_view Scanner::look_at_line(std::size_t most) {
  std::size_t length = 0;
  while (length < most && !ends_line(peek(length))) ++length;
  return available().substr(0, length);
}

void Scanner::pass_title(const Alphabet* alphabet) {
  first_line_ = false;
  open();
  if (!format_.title) return;
  if (alphabet) {
    skip_space(*alphabet);
  } else if (skip_space(); starts_number()) {
    return;
  }
  const std::string_view line = look_at_line(bytes_judged);
  const bool is_text = std::none_of(line.begin(), line.end(), [](unsigned char byte) {
    return is_control(byte) && byte != '\t';
  });
  if (is_text && (alphabet ? is_title_above(*alphabet, line) : is_title_above_numbers(line))) {
    note(position(), "skipped the title " + quote(line));
    skip_line();
  }
}

/// Moves back to the start of the line if only blanks were skipped on it. The search for the next
/// case skips blanks, but they are the case's first cells if its alphabet has a blank.
void Scanner::restore_indent() {
  const Position here = position();
  const std::string_view indent =
      kept_from(here.line_offset).substr(0, here.offset - here.line_offset);
  if (here.line != text_line_ &&
      std::all_of(indent.begin(), indent.end(), [&](char byte) { return is_blank(byte); })) {
    retreat(indent.size());
  } else {
    while (peek() == ' ') advance();
  }
}

void Scanner::begin_text(std::string_view name, const Alphabet& alphabet) {
  const Position before = position();
  open();
  if (alphabet.has_blank()) restore_indent();
  if (first_line_) pass_title(&alphabet);
  if (skip_space(alphabet) == end) fail_cut_short(before, name);
  value_ = position();
  text_line_ = value_.line;
}

void Scanner::begin_line(std::string_view name) {
  const Position before = position();
  open();
  first_line_ = false;
  if (skip_space() == end) fail_cut_short(before, name);
  if (!has_read_on_line()) retreat(position().offset - position().line_offset);
  value_ = position();
  text_line_ = value_.line;
}

bool Scanner::has_read_on_line() const {
  const Position here = position();
  if (here.line == text_line_ || here.line_offset < kept_offset()) return true;
  std::string_view passed = kept_from(here.line_offset).substr(0, here.offset - here.line_offset);
  while (!passed.empty()) {
    const auto [code, bytes, valid] = detail::first_character(passed);
    if (code < 0x80 ? !is_blank(static_cast<int>(code)) : !valid || !is_wide_blank(code))
      return true;
    passed.remove_prefix(bytes);
  }
  return false;
}

std::string Scanner::place(Position where) const {
  return file_name_ + ':' + std::to_string(where.line) + ':' +
         std::to_string(column_of(*this, where)) + ": ";
}

void Scanner::note(Position where, std::string_view message) {
  if (options_.on_note) options_.on_note(place(where) + "note: " + std::string(message));
}

void Scanner::fail(Position where, std::string_view message) {
  std::string text = place(where);
  if (case_number_ != 0) text += "case " + std::to_string(case_number_) + ": ";
  text += message;
  if (where.line == position().line) look_at_line(bytes_judged);  // Its rest may be on the way.
  throw InputError(text + excerpt(*this, where));
}

void Scanner::fail_unexpected(std::string_view expected) {
  const std::string_view rest = look_at_line(4);
  fail(position(), "expected " + std::string(expected) + ", but found " +
                       (rest.empty() ? "the end of the line" : describe_character(rest)));
}

void Scanner::fail_cut_short(Position where, std::string_view expected) {
  fail(where, "expected " + std::string(expected) + ", but the file ends here");
}

}  // namespace statewalk::judge
