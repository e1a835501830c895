#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <boost/container/small_vector.hpp>

namespace statewalk::sokoban {

/// A place on the floor. They are numbered row by row, so a step adds a constant.
using Square = int;

/// A set of squares, a bit each. Sets that are combined must be of one size.
class Squares {
 public:
  using Word = std::uint64_t;

  Squares() = default;
  explicit Squares(int size) : words_(size / 64 + 1) {}

  /// False for any square out of range.
  [[nodiscard]] bool has(Square square) const {
    return (word(square >> 6) >> (square & 63) & 1U) != 0;
  }
  void add(Square square) { words_[square >> 6] |= Word{1} << (square & 63); }
  void remove(Square square) { words_[square >> 6] &= ~(Word{1} << (square & 63)); }

  /// The lowest square, or -1 if there is none.
  [[nodiscard]] Square first() const {
    for (int i = 0; i < word_count(); ++i) {
      if (words_[i] != 0) return 64 * i + std::countr_zero(words_[i]);
    }
    return -1;
  }
  [[nodiscard]] bool empty() const { return first() < 0; }

  [[nodiscard]] bool is_within(const Squares& other) const {
    for (int i = 0; i < word_count(); ++i) {
      if ((words_[i] & ~other.words_[i]) != 0) return false;
    }
    return true;
  }

  void for_each(auto&& visit) const {
    for (int i = 0; i < word_count(); ++i) {
      for (Word rest = words_[i]; rest != 0; rest &= rest - 1) {
        visit(64 * i + std::countr_zero(rest));
      }
    }
  }

  /// The squares from which `step` leads into this set.
  [[nodiscard]] Squares before(int step) const {
    return mapped([&](int i) { return bits_from(64 * i + step); });
  }

  /// These squares, and those that are 1 or `stride` away from one.
  [[nodiscard]] Squares dilated(int stride) const {
    return mapped(
        [&](int i) { return words_[i] | words_[i] << 1U | words_[i] >> 1U | entering(i, stride); });
  }

  /// The squares of this set that are joined to `seed` by steps of 1 and of `stride`.
  [[nodiscard]] Squares region_of(Square seed, int stride) const;

  friend Squares operator|(const Squares& a, const Squares& b) {
    return a.mapped([&](int i) { return a.words_[i] | b.words_[i]; });
  }
  friend Squares operator&(const Squares& a, const Squares& b) {
    return a.mapped([&](int i) { return a.words_[i] & b.words_[i]; });
  }
  friend Squares operator-(const Squares& a, const Squares& b) {
    return a.mapped([&](int i) { return a.words_[i] & ~b.words_[i]; });
  }
  friend bool operator==(const Squares&, const Squares&) = default;

  friend std::size_t hash_value(const Squares& squares) {
    Word hash = 0;
    for (const Word bits : squares.words_)
      hash = std::rotl((hash ^ bits) * 0x9E3779B97F4A7C15U, 29);
    return hash;
  }

 private:
  [[nodiscard]] int word_count() const { return static_cast<int>(words_.size()); }
  [[nodiscard]] Word word(int i) const {
    return static_cast<std::size_t>(i) < words_.size() ? words_[i] : 0;
  }

  /// The bits of `open` that straight runs of this `step` join to `seeds`. It doubles its stride,
  /// so that a corridor takes six rounds a word and not sixty-four.
  static Word runs_of(Word seeds, Word open, int step) {
    for (Word up = open, down = open; step != 0 && step < 64; step *= 2) {
      seeds |= (seeds << step & up) | (seeds >> step & down);
      up &= up << step;
      down &= down >> step;
    }
    return seeds;
  }

  /// The 64 bits that begin at `square`.
  [[nodiscard]] Word bits_from(Square square) const {
    const int offset = square & 63;
    return word(square >> 6) >> offset | word((square >> 6) + 1) << 1U << (63 - offset);
  }

  /// The bits of word `i` that are a row away from the set, or next to it across a word's end.
  [[nodiscard]] Word entering(int i, int stride) const {
    return word(i - 1) >> 63U | word(i + 1) << 63U | bits_from(64 * i - stride) |
           bits_from(64 * i + stride);
  }

  [[nodiscard]] Squares mapped(auto word_at) const {
    Squares result;
    result.words_.resize(words_.size(), boost::container::default_init);
    for (int i = 0; i < word_count(); ++i) result.words_[i] = word_at(i);
    return result;
  }

  boost::container::small_vector<Word, 4> words_;
};

inline Squares Squares::region_of(Square seed, int stride) const {
  Squares region = mapped([](int /*i*/) { return Word{0}; });
  const int span = stride / 64 + 1;  // How many words away a neighbour can be.
  const int shift = stride < 64 ? stride : 0;
  const bool is_vast = word_count() > 8;
  int i = seed >> 6;
  int last = i;
  Word grown = Word{1} << (seed & 63);
  // Fills one word as far as it can, then looks again at each word that it borders.
  while (true) {
    if (Word& bits = region.words_[i]; (grown & ~bits) != 0) {
      grown = words_[i] == ~Word{0} ? ~Word{0} : grown | bits;
      for (int steps = is_vast ? 0 : 1; grown != bits; ++steps) {
        if (steps % 8 == 0 && grown != words_[i])
          grown = runs_of(runs_of(grown, words_[i], 1), words_[i], shift);
        bits = grown;
        grown = (bits | bits << 1U | bits >> 1U | bits << shift | bits >> shift) & words_[i];
      }
      last = std::min(std::max(last, i + span), word_count() - 1);
      i = std::max(i - span, 0);
    } else if (++i > last) {
      return region;
    }
    grown = words_[i] & region.entering(i, stride);
  }
}

}  // namespace statewalk::sokoban
