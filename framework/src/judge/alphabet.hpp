#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <statewalk/judge/reader.hpp>

namespace statewalk::judge {

/// The characters that a grid or word may have, as tables by byte.
class Alphabet {
 public:
  Alphabet() = default;

  /// Makes this the alphabet of `cells` and `marks`; cheap if it is that already. No `cells` stands
  /// for all of visible ASCII.
  void assign(std::string_view cells, const Marks& marks, const Format& format) {
    if (!built_ || cells != cells_ || marks.once != once_ ||
        marks.at_least_once != at_least_once_) {
      build(cells, marks, format);
    }
  }

  /// The cell that `byte` stands for; 0 if none, as for Window::end.
  [[nodiscard]] char cell(int byte) const { return table_[static_cast<unsigned char>(byte)]; }
  [[nodiscard]] bool has(int byte) const { return cell(byte) != 0; }
  [[nodiscard]] bool has_in_any_case(int byte) const;
  [[nodiscard]] bool is_mark(char cell) const { return marks_[static_cast<unsigned char>(cell)]; }
  [[nodiscard]] Marks marks() const { return {once_, at_least_once_}; }
  [[nodiscard]] bool admits_all() const { return cells_.empty(); }
  /// Whether a character that would otherwise be skipped is a cell.
  [[nodiscard]] bool has_blank() const { return has(' ') || has(',') || has(';'); }

  /// The length of some prefix of `text` in which each byte is a cell as it stands, and no mark.
  /// It tests many bytes at a time, and may leave up to `block_size` such bytes to the caller.
  [[nodiscard]] std::size_t plain_prefix(std::string_view text) const;
  /// Whether each byte of `text` is a cell as it stands. The bytes after it, up to the next
  /// multiple of `block_size`, are tested too.
  [[nodiscard]] bool has_all(std::string_view text) const;
  static constexpr std::size_t block_size = 64;

  /// As it would stand in "expected ...".
  [[nodiscard]] std::string describe() const;

 private:
  void build(std::string_view cells, const Marks& marks, const Format& format);

  bool built_ = false;
  std::string cells_;
  std::string once_;
  std::string at_least_once_;
  std::string all_;    // Each cell once.
  std::string plain_;  // The same without the marks.
  std::array<char, 256> table_{};
  std::array<bool, 256> marks_{};
};

}  // namespace statewalk::judge
