// Retrograde analysis. A position on no cycle takes the best of its moves. Within a component of
// cycles, values spread backward from the moves that leave it, the shortest games first, and the
// positions that they never reach are drawn.

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include <statewalk/search/detail/stored/retrograde.hpp>

#include "search/stored/components.hpp"

namespace statewalk::detail {
namespace {

// A win in n moves scores won_score - n, a loss in n the negative of that, and a draw 0.
constexpr GameScore won_score = std::numeric_limits<GameScore>::max();
constexpr GameScore lost_score = -won_score;

/// What a move is worth to its player, if it leaves the other with `score`.
constexpr GameScore score_of_move_to(GameScore score) { return (score > 0) - (score < 0) - score; }

class Retrograde {
 public:
  Retrograde(ComponentSearch& search, const std::function<two_player::Verdict(Record)>& verdict,
             Buffer<GameScore>& scores, Budget& budget)
      : search_(search), verdict_(verdict), scores_(scores), budget_(budget) {}

  /// False if the budget ended it early.
  bool run() {
    if (search_.run(*this)) return true;
    if (!search_.for_each_unfinished([&](auto positions) { collect_moves(positions); }))
      return false;
    settle();
    return true;
  }

  // As a rule of ComponentSearch.

  bool enter(StateNumber /*position*/, bool /*is_start*/) {
    cover_store(scores_);
    return true;
  }

  void finish(StateNumber position, MovesOut moves) {
    GameScore best = moves.to.empty() ? final_score(position) : lost_score;
    for (const StateNumber to : moves.to) best = std::max(best, score_of_move_to(scores_[to]));
    scores_[position] = best;
  }

  void finish_cycle(std::span<const StateNumber> positions) {
    collect_moves(positions);
    settle();
  }

  /// A long path among cycles is likely to lie in one vast component. Depth-first search would
  /// crawl through that a position at a time, only for its moves to be generated again. So from
  /// there on, all the unfinished positions are settled together.
  [[nodiscard]] bool goes_on() const {
    constexpr std::size_t long_path = 1024;
    return search_.depth() < long_path || search_.first_on_cycle() == no_state;
  }

 private:
  using Link = std::uint32_t;  ///< A place in `inner_`.
  static constexpr Link no_link = std::numeric_limits<Link>::max();

  struct Pending {
    std::uint32_t unweighed = 0;  ///< Its moves, with all its exits as one. 0 once it is settled.
    Link last_in = no_link;
  };
  /// A move between unfinished positions, in the list of those that lead to one of them.
  struct InnerMove {
    StateNumber from;
    Link earlier;
  };
  /// A position's best move to a finished one, or else the end of the game there.
  struct Exit {
    StateNumber from;
    GameScore score;
  };

  /// Gives `column` an entry for each stored position.
  template <class T>
  void cover_store(Buffer<T>& column) {
    // No game is longer than there are positions, so a win never counts down to a draw.
    if (search_.store().size() >= won_score) throw LimitReached(Stop::memory);
    const std::size_t fresh = search_.store().size() - column.size();
    if (fresh == 0) return;
    require_memory(budget_, fresh * sizeof(T));
    std::fill_n(column.append(fresh), fresh, T{});
  }

  /// Of a position that has no move.
  [[nodiscard]] GameScore final_score(StateNumber position) const {
    const two_player::Verdict verdict = verdict_(search_.store().record(position));
    if (verdict == two_player::Verdict::drawn) return 0;
    return verdict == two_player::Verdict::won ? won_score : lost_score;
  }

  void collect_moves(std::span<const StateNumber> positions) {
    search_.for_each_moves(positions, [&](std::size_t place, MovesOut moves) {
      if (inner_.size() + moves.to.size() >= no_link) throw LimitReached(Stop::memory);
      cover_store(pending_);
      const StateNumber from = positions[place];
      std::optional<GameScore> exit;
      if (moves.to.empty()) exit = final_score(from);
      for (const StateNumber to : moves.to) {
        if (search_.is_finished(to)) {
          exit = std::max(exit.value_or(lost_score), score_of_move_to(scores_[to]));
        } else {
          const auto link = static_cast<Link>(inner_.size());
          inner_.push_back({from, std::exchange(pending_[to].last_in, link)});
          ++pending_[from].unweighed;
        }
      }
      if (!exit) return;
      ++pending_[from].unweighed;
      if (*exit != 0) exits_.push_back({from, *exit});
    });
  }

  /// Weighs the collected moves in the order of the lengths of their games. So a position's first
  /// win is its quickest, and its last loss its slowest. A move that draws is never weighed.
  void settle() {
    cover_store(scores_);
    std::ranges::sort(exits_, [&](const Exit& a, const Exit& b) {
      require_alive_at(++steps_, &budget_);
      return std::abs(a.score) > std::abs(b.score);
    });
    const Exit* exit = exits_.begin();
    for (std::size_t next = 0; next != settled_.size() || exit != exits_.end();) {
      const GameScore score =
          next == settled_.size() ? 0 : score_of_move_to(scores_[settled_[next]]);
      if (exit != exits_.end() && std::abs(exit->score) >= std::abs(score)) {
        weigh(exit->from, exit->score);
        ++exit;
      } else {
        for (Link in = pending_[settled_[next++]].last_in; in != no_link; in = inner_[in].earlier)
          weigh(inner_[in].from, score);
      }
    }
    inner_.clear();
    exits_.clear();
    settled_.clear();
  }

  void weigh(StateNumber from, GameScore score) {
    require_alive_at(++steps_, &budget_);
    std::uint32_t& left = pending_[from].unweighed;
    if (left == 0) return;
    left = score > 0 ? 0 : left - 1;
    if (left != 0) return;
    scores_[from] = score;
    settled_.push_back(from);
  }

  ComponentSearch& search_;
  const std::function<two_player::Verdict(Record)>& verdict_;
  Buffer<GameScore>& scores_;
  Budget& budget_;
  std::size_t steps_ = 0;
  Buffer<Pending> pending_;  // By position, once a cycle has been met.
  Buffer<InnerMove> inner_;
  Buffer<Exit> exits_;
  Buffer<StateNumber> settled_;
};

/// Follows best play from one of the starts.
void record_best_line(SolvedGame& game, ComponentSearch& search, std::size_t start,
                      Budget& budget) {
  std::vector<StateNumber> positions;
  std::vector<bool> is_met(game.states.size());
  Route& line = game.line.emplace(Route{start});
  StateNumber at = search.starts()[start];
  while (!is_met[at]) {
    require_alive_at(positions.size(), &budget);
    is_met[at] = true;
    positions.push_back(at);
    const std::span<const StateNumber> onward = search.moves_of(at).to;
    const auto best =
        std::ranges::find_if(onward, [&](StateNumber to) { return game.is_best_move(at, to); });
    if (best == onward.end()) return;
    line.choices.push_back(static_cast<Choice>(best - onward.begin()));
    at = *best;
  }
  const Depth prefix = std::ranges::find(positions, at) - positions.begin();
  game.loop = {prefix, std::ssize(positions) - prefix};
}

}  // namespace

two_player::Value SolvedGame::value_of(Number position) const {
  if (position == StoredStates::none) return {};
  const GameScore score = (*scores)[position];
  if (score == 0) return {two_player::Verdict::drawn};
  return {score > 0 ? two_player::Verdict::won : two_player::Verdict::lost,
          won_score - std::abs(score)};
}

bool SolvedGame::is_best_move(Number from, Number to) const {
  if (to == StoredStates::none) fail_replay();
  return score_of_move_to((*scores)[to]) == (*scores)[from];
}

SolvedGame solve_game(Expander& expander, const std::function<two_player::Verdict(Record)>& verdict,
                      Job& job) {
  SolvedGame solved = run_in_job(job, [&] {
    ComponentSearch search(expander, job);
    const std::span<const StateNumber> starts = search.starts();
    if (starts.empty()) throw UsageError("this game has no start state");
    auto scores = std::make_unique<Buffer<GameScore>>();
    if (!Retrograde(search, verdict, *scores, job.budget).run()) return SolvedGame{};

    const auto start =
        std::ranges::max_element(starts, {}, [&](StateNumber at) { return (*scores)[at]; });
    SolvedGame game{{Status::solved}, StoredStates(search.keep_store()), std::move(scores)};
    game.value = game.value_of(*start);
    if (job.options.record_path && !job.is_in_answer)
      record_best_line(game, search, start - starts.begin(), job.budget);
    return game;
  });
  solved.statistics.engine = "retrograde";
  solved.statistics.reason = "the rules are a two-player game";
  return solved;
}

}  // namespace statewalk::detail
