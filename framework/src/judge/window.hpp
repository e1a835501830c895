#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

#include <statewalk/judge/reader.hpp>

namespace statewalk::judge {

/// A window on a stream of bytes, with lookahead and line numbers. A line ends at LF, CR or CRLF.
/// It keeps the text of the current case for error messages, unless that is huge.
class Window {
 public:
  static constexpr int end = -1;

  explicit Window(Source source);
  explicit Window(std::string_view whole);

  /// The byte `ahead` bytes on, or `end`. The only member that calls the source.
  int peek(std::size_t ahead = 0) {
    if (ahead < static_cast<std::size_t>(end_ - at_) || fill(ahead)) {
      return static_cast<unsigned char>(at_[ahead]);
    }
    return end;
  }

  /// The unread bytes that have arrived. Valid until the next `peek`.
  [[nodiscard]] std::string_view available() const {
    return {at_, static_cast<std::size_t>(end_ - at_)};
  }

  /// Passes bytes that have arrived and hold no line break.
  void advance(std::size_t bytes = 1) { at_ += bytes; }

  /// Passes bytes that have arrived, hold `lines` line breaks and end with the last of them.
  void advance_lines(std::size_t bytes, std::uint64_t lines) {
    at_ += bytes;
    line_ += lines;
    line_offset_ = offset();
  }

  /// Passes the line break that `peek` has shown, without waiting to see whether LF follows CR.
  void next_line() {
    const bool is_cr = *at_ == '\r';
    awaits_line_feed_ = is_cr && at_ + 1 == end_;
    advance_lines(is_cr && !awaits_line_feed_ && at_[1] == '\n' ? 2 : 1, 1);
  }

  /// Steps back over bytes of this line that `kept_from` has shown.
  void retreat(std::size_t bytes) { at_ -= bytes; }

  [[nodiscard]] Position position() const { return {line_, line_offset_, offset()}; }

  /// Says that the text before this point will not be quoted, apart from a little context.
  void begin_case() { case_offset_ = offset(); }

  /// From now on, `peek` returns `end` instead of calling a source that might block.
  void stop_waiting() { waits_ = false; }

  /// The offset of the oldest byte kept.
  [[nodiscard]] std::uint64_t kept_offset() const { return base_; }
  /// Everything that has arrived from offset `from` on; empty if its beginning was dropped.
  [[nodiscard]] std::string_view kept_from(std::uint64_t from) const;

 private:
  [[nodiscard]] std::uint64_t offset() const { return base_ + (at_ - buffer_.get()); }
  bool fill(std::size_t ahead);
  void make_room();

  Source source_;  // Empty once it has ended.
  std::size_t capacity_ = 0;
  std::unique_ptr<char[]> buffer_;
  char* at_ = nullptr;
  char* end_ = nullptr;
  std::uint64_t base_ = 0;  // The offset of the buffer's first byte.
  std::uint64_t line_ = 1;
  std::uint64_t line_offset_ = 0;
  std::uint64_t case_offset_ = 0;
  bool awaits_line_feed_ = false;
  bool waits_ = true;
  bool filled_request_ = false;
};

constexpr bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }
constexpr bool is_line_break(int byte) { return byte == '\n' || byte == '\r'; }
constexpr bool ends_line(int byte) { return is_line_break(byte) || byte == Window::end; }
constexpr bool is_control(int byte) { return byte < ' ' || byte == 0x7F; }

/// Not <cctype>: a host program's locale must not change how files are read.
constexpr int other_case(int byte) {
  const int lower = byte | 0x20;
  return lower >= 'a' && lower <= 'z' ? byte ^ 0x20 : byte;
}

}  // namespace statewalk::judge
