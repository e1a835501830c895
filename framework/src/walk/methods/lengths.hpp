#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <statewalk/core/question.hpp>

namespace statewalk::detail::methods {

/// Every second length from `least` to `most`: all walks between two cells have one parity.
struct Span {
  Depth least = 0;
  Depth most = -1;

  [[nodiscard]] bool empty() const { return least > most; }
  [[nodiscard]] Depth size() const { return empty() ? 0 : (most - least) / 2 + 1; }

  /// The part from `floor` to `ceiling`, which may have either parity.
  [[nodiscard]] Span within(Depth floor, Depth ceiling) const {
    return {floor > least ? floor + ((floor - least) & 1) : least,
            ceiling < most ? ceiling - ((most - ceiling) & 1) : most};
  }

  friend bool operator==(Span, Span) = default;
};

/// A set of lengths of one parity, as ascending spans with gaps between them. Gaps are rare, so
/// the set of a long chain of blocks stays small where a bit set would grow with the chain.
class Lengths {
 public:
  Lengths() = default;
  explicit Lengths(Span span) { append(span); }

  [[nodiscard]] bool empty() const { return spans_.empty(); }
  [[nodiscard]] std::span<const Span> spans() const { return spans_; }
  [[nodiscard]] bool contains(Depth length) const;

  /// From the least to the most; empty if the set is.
  [[nodiscard]] Span hull() const {
    return empty() ? Span{} : Span{spans_.front().least, spans_.back().most};
  }

  /// Adds a span that begins no earlier than the last one.
  void append(Span span);

  [[nodiscard]] Lengths within(Depth floor, Depth ceiling) const;
  [[nodiscard]] Lengths with(const Lengths& other) const;
  [[nodiscard]] Lengths without(const Lengths& other) const;

  /// Every sum of one of these and one of `other`.
  [[nodiscard]] Lengths plus(const Lengths& other) const;

  /// One of these that makes `total` with one of `other`.
  [[nodiscard]] std::optional<Depth> share_of(Depth total, const Lengths& other) const;

 private:
  std::vector<Span> spans_;
};

}  // namespace statewalk::detail::methods
