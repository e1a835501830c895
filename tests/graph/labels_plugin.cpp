// A puzzle whose states and moves are called whatever its input says: one word after another.

#include <statewalk/plugin.hpp>

using namespace statewalk;

namespace {

struct Labels {
  using State = std::size_t;
  using Transition = std::size_t;

  /// Cuts the one side branch, so that a pruner's words reach the pictures too.
  struct Astray {
    static constexpr std::string_view name = R"(<b>"&\N)";
    static constexpr std::string_view reason = "</table> &lt; </script>";
    static constexpr Questions sound_for = Questions::all;
    static bool cuts(const Labels& labels, State at, StepsLeft /*left*/) {
      return at == labels.words.size();
    }
  };

  std::vector<std::string> words;

  static State initial() { return 0; }
  [[nodiscard]] bool is_goal(State at) const { return at + 1 == words.size(); }
  void transitions(State at, auto&& offer) const {
    offer(words.size(), at == 0);
    offer(at + 1, at + 1 < words.size());
  }
  static State apply(State /*at*/, Transition to) { return to; }
  static auto pruners() { return std::tuple<Astray>{}; }
  static Question question() { return any(); }

  [[nodiscard]] std::string draw(State at) const { return at < words.size() ? words[at] : "aside"; }
  [[nodiscard]] std::string name(Transition to) const { return draw(to); }

  /// The number of words, then each as its number of bytes and their values.
  static Labels read(judge::Reader& in) {
    Labels labels{std::vector<std::string>(in.integer<int>("the number of words", {1, 5000}))};
    for (std::string& word : labels.words) {
      word.resize(in.integer<int>("a length", {0, 100'000}));
      for (char& byte : word) byte = static_cast<char>(in.integer<int>("a byte", {0, 255}));
    }
    return labels;
  }
};

}  // namespace

STATEWALK_PLUGIN(Labels, "labels", "A chain of states with any names");
