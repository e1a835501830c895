#include "walk/methods/lengths.hpp"

namespace statewalk::detail::methods {

bool Lengths::contains(Depth length) const {
  const auto span = std::ranges::lower_bound(spans_, length, {}, &Span::most);
  return span != spans_.end() && span->least <= length && (length - span->least) % 2 == 0;
}

void Lengths::append(Span span) {
  if (span.empty()) return;
  if (empty() || span.least > spans_.back().most + 2) {
    spans_.push_back(span);
  } else {
    spans_.back().most = std::max(spans_.back().most, span.most);
  }
}

Lengths Lengths::within(Depth floor, Depth ceiling) const {
  Lengths part;
  for (const Span span : spans_) part.append(span.within(floor, ceiling));
  return part;
}

Lengths Lengths::with(const Lengths& other) const {
  Lengths both;
  auto theirs = other.spans_.begin();
  for (const Span span : spans_) {
    while (theirs != other.spans_.end() && theirs->least < span.least) both.append(*theirs++);
    both.append(span);
  }
  while (theirs != other.spans_.end()) both.append(*theirs++);
  return both;
}

Lengths Lengths::without(const Lengths& other) const {
  Lengths rest;
  for (Span span : spans_) {
    auto hole = std::ranges::lower_bound(other.spans_, span.least, {}, &Span::most);
    for (; hole != other.spans_.end() && hole->least <= span.most; ++hole) {
      rest.append({span.least, hole->least - 2});
      span.least = hole->most + 2;
    }
    rest.append(span);
  }
  return rest;
}

Lengths Lengths::plus(const Lengths& other) const {
  Lengths sums;
  for (const Span theirs : other.spans_) {
    Lengths shifted;
    for (const Span span : spans_) {
      shifted.append({span.least + theirs.least, span.most + theirs.most});
    }
    sums = sums.empty() ? std::move(shifted) : sums.with(shifted);
  }
  return sums;
}

std::optional<Depth> Lengths::share_of(Depth total, const Lengths& other) const {
  for (const Span span : spans_) {
    const auto theirs = std::ranges::lower_bound(other.spans_, total - span.most, {}, &Span::most);
    if (theirs == other.spans_.end()) continue;
    const Span shares = span.within(total - theirs->most, total - theirs->least);
    if (!shares.empty() && other.contains(total - shares.most)) return shares.most;
  }
  return std::nullopt;
}

}  // namespace statewalk::detail::methods
