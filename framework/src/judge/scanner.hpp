#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <statewalk/judge/reader.hpp>

#include "judge/alphabet.hpp"
#include "judge/window.hpp"

namespace statewalk::judge {

/// Skips what lies between values (blanks, line breaks, a title), and reports errors and notes with
/// their place in the file.
class Scanner : public Window {
 public:
  Scanner(Window text, std::string file_name, const Format& format, ReaderOptions options);

  [[nodiscard]] const Format& format() const { return format_; }
  [[nodiscard]] bool strict() const { return options_.strict; }
  [[nodiscard]] std::uint64_t case_number() const { return case_number_; }
  void set_case_number(std::uint64_t number) { case_number_ = number; }

  /// The bytes of the blank that stands `ahead` bytes on; 0 if none does.
  std::size_t blank_length(std::size_t ahead = 0) {
    const int byte = peek(ahead);
    return byte < 0x80 ? is_blank(byte) : wide_blank_length(ahead);
  }
  /// How far on the blanks end that begin `ahead` bytes on.
  std::size_t past_blanks(std::size_t ahead = 0) {
    while (const std::size_t length = blank_length(ahead)) ahead += length;
    return ahead;
  }
  /// The rest of the line, or its first `most` bytes. Valid until the next `peek`.
  std::string_view look_at_line(std::size_t most);
  /// Whether a digit stands `ahead` bytes on, perhaps after a sign or a point.
  bool starts_number(std::size_t ahead = 0);

  /// Passes a byte-order mark, and refuses UTF-16. Only the first call does anything.
  void open() {
    if (!opened_) check_encoding();
  }

  /// Passes blanks up to the end of the line, and says whether it is there.
  bool at_line_end() {
    while (const std::size_t length = blank_length()) advance(length);
    return ends_line(peek());
  }
  /// The same, but stops at a blank that is one of `cells`.
  bool at_line_end(const Alphabet& cells) {
    while (!cells.has(peek())) {
      const std::size_t length = blank_length();
      if (length == 0) return ends_line(peek());
      advance(length);
    }
    return false;
  }
  /// Passes blanks and line breaks, and returns the byte after them.
  int skip_space() {
    for (;;) {
      const int byte = peek();
      if (is_blank(byte)) {
        advance();
      } else if (is_line_break(byte)) {
        next_line();
      } else if (byte < 0x80 || !skip_wide_blank()) {
        return byte;
      }
    }
  }
  /// The same, but stops at a blank that is one of `cells`.
  int skip_space(const Alphabet& cells);
  /// Passes the rest of the line and its line break.
  void skip_line();

  /// Passes whatever precedes a number, and returns the byte after it.
  int seek_number() {
    if (first_line_) pass_title(nullptr);
    return skip_space();
  }

  /// Moves to a number, or to text in `alphabet`, and remembers the place. Fails at the file's end.
  void begin_number(std::string_view name) {
    const Position before = position();
    if (seek_number() == end) fail_cut_short(before, name);
    value_ = position();
  }
  void begin_text(std::string_view name, const Alphabet& alphabet);
  /// The same for a line of any text. No title is skipped, and its indent is left to be read.
  void begin_line(std::string_view name);
  /// Whether more than blanks has been passed on this line.
  [[nodiscard]] bool has_read_on_line() const;

  /// Where the value read last begins.
  [[nodiscard]] const Position& value() const { return value_; }
  void set_value(const Position& where) { value_ = where; }

  void note(Position where, std::string_view message);
  [[noreturn]] void fail(Position where, std::string_view message);
  /// Says that the next character is not the `expected` one.
  [[noreturn]] void fail_unexpected(std::string_view expected);
  [[noreturn]] void fail_cut_short(Position where, std::string_view expected);

 private:
  [[nodiscard]] bool is_blank(int byte) const { return blanks_[static_cast<unsigned char>(byte)]; }
  std::size_t wide_blank_length(std::size_t ahead);
  bool skip_wide_blank();
  void check_encoding();
  void pass_title(const Alphabet* alphabet);
  void restore_indent();
  [[nodiscard]] std::string place(Position where) const;

  std::string file_name_;
  Format format_;
  ReaderOptions options_;
  std::array<bool, 256> blanks_{};
  std::uint64_t case_number_ = 0;
  Position value_;
  std::uint64_t text_line_ = 0;  // Of the last grid or word, whose blanks must not be read twice.
  bool opened_ = false;
  bool first_line_ = true;
};

}  // namespace statewalk::judge
