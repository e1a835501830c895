#pragma once

#include <optional>

#include <statewalk/search/detail/stored/retrograde.hpp>
#include <statewalk/space/detail/typed_space.hpp>

namespace statewalk::detail {

/// In the default words: "first player wins in 7", "second player wins in 4", "draw" or "UNKNOWN".
Answer answer_of(const SolvedGame& game);

/// The Space of a two-player game, which must outlive it.
template <class R>
class GameSpace final : public TypedSpace<GameView<R>> {
 public:
  using TypedSpace<GameView<R>>::TypedSpace;

  Answer search(const Question& /*question*/, Job& job, const Watch* /*watch*/) override {
    return answer_of(table_.emplace(this->problem(), job).solved());
  }

  [[nodiscard]] two_player::Verdict verdict(StateId id) const override {
    return this->problem().rules().verdict(this->state(id));
  }
  [[nodiscard]] two_player::Value value(StateId id) const override {
    return table_ ? table_->value(this->state(id)) : two_player::Value{};
  }
  [[nodiscard]] std::optional<Choice> best_move(StateId id) const override {
    return table_ ? table_->best_move(this->state(id)) : std::nullopt;
  }

 private:
  std::optional<GameTable<R>> table_;
};

}  // namespace statewalk::detail
