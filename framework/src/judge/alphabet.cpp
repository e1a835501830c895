#include "judge/alphabet.hpp"

#include <cstdint>

#include "judge/window.hpp"

namespace statewalk::judge {
namespace {

/// Its loops have fixed lengths and no branches, so that compilers turn them into vector code.
bool is_block_of(const char* block, std::string_view characters) {
  std::array<std::uint8_t, Alphabet::block_size> known{};
  for (const char character : characters) {
    for (std::size_t i = 0; i < known.size(); ++i) known[i] |= block[i] == character ? 0xFF : 0;
  }
  std::uint8_t all = 0xFF;
  for (const std::uint8_t one : known) all &= one;
  return all != 0;
}

}  // namespace

void Alphabet::build(std::string_view cells, const Marks& marks, const Format& format) {
  *this = {};
  built_ = true;
  cells_ = cells;
  once_ = marks.once;
  at_least_once_ = marks.at_least_once;

  std::string listed = cells_ + once_ + at_least_once_;
  for (char visible = '!'; cells.empty() && visible <= '~'; ++visible) {
    if (!format.separators || (visible != ',' && visible != ';')) listed += visible;
  }
  for (const char mark : once_ + at_least_once_) marks_[static_cast<unsigned char>(mark)] = true;
  for (const char known : listed) {
    const auto byte = static_cast<unsigned char>(known);
    if (is_control(byte) || byte > '~' || has(byte)) continue;
    table_[byte] = known;
    all_ += known;
    if (!is_mark(known)) plain_ += known;
  }
  for (int byte = 'A'; format.any_case && byte <= 'z'; ++byte) {
    if (!has(byte)) table_[byte] = cell(other_case(byte));
  }
}

bool Alphabet::has_in_any_case(int byte) const { return has(byte) || has(other_case(byte)); }

std::size_t Alphabet::plain_prefix(std::string_view text) const {
  std::size_t length = 0;
  while (text.size() - length >= block_size && is_block_of(&text[length], plain_)) {
    length += block_size;
  }
  return length;
}

bool Alphabet::has_all(std::string_view text) const {
  for (std::size_t start = 0; start < text.size(); start += block_size) {
    if (!is_block_of(&text[start], all_)) return false;
  }
  return true;
}

std::string Alphabet::describe() const {
  return admits_all() ? "a visible character" : "one of \"" + all_ + '"';
}

}  // namespace statewalk::judge
