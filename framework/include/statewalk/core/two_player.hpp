#pragma once

// Games of two players who move in turn. docs/games.md has an example.

#include <concepts>
#include <cstdint>

#include <statewalk/core/question.hpp>

namespace statewalk::two_player {

/// How a position stands for the player who is to move. Rules are a game if they have, in place of
/// `is_goal`:
///
///     two_player::Verdict verdict(const State&) const;
///
/// No move is made from a position whose verdict is not `open`, and a player who has no move loses.
enum class Verdict : std::uint8_t { open, won, lost, drawn };

/// A position under best play, in which the winner hurries and the loser delays. Play that never
/// ends is a draw.
struct Value {
  Verdict verdict = Verdict::open;  ///< It is `open` only if the value is not known.
  Depth moves = 0;                  ///< Of both players, until the game ends; 0 for a draw.

  friend bool operator==(const Value&, const Value&) = default;
};

}  // namespace statewalk::two_player

namespace statewalk::detail {

/// `P` may be const. The braces keep a helper of that name from being instantiated, if it is a
/// template.
template <class P>
concept GivesVerdict = requires(P& rules, const typename P::State& state) {
  { rules.verdict({state}) } -> std::same_as<two_player::Verdict>;
};

template <class P>
concept HasVerdict = GivesVerdict<const P>;

}  // namespace statewalk::detail
