#include <statewalk/plugin.hpp>
using namespace statewalk;

// Two players push one token along one-way roads, from town 1. Whoever cannot move loses.
struct Token {
  using State = int;       // The town.
  using Transition = int;  // The next town.
  std::vector<std::vector<int>> roads;

  State initial() const { return 1; }
  two_player::Verdict verdict(State /*town*/) const { return two_player::Verdict::open; }
  void transitions(State town, auto&& offer) const {
    for (const int next : roads[town]) offer(next);
  }
  State apply(State /*town*/, Transition next) const { return next; }

  std::string output(const two_player::Value& start) const {
    if (start.verdict == two_player::Verdict::drawn) return "Draw";
    return start.verdict == two_player::Verdict::won ? "Win" : "Lose";
  }

  static Token read(judge::Reader& in) {
    const int towns = in.integer<int>("towns", {1, 1'000'000});
    Token game{std::vector<std::vector<int>>(towns + 1)};
    for (int left = in.integer<int>("roads", {0}); left != 0; --left) {
      const int from = in.integer<int>("from", {1, towns});
      game.roads[from].push_back(in.integer<int>("to", {1, towns}));
    }
    return game;
  }
};

STATEWALK_PLUGIN(Token, "token", "Push a token along one-way roads");
