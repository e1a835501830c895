#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <statewalk/judge/reader.hpp>
#include <statewalk/plugin/detail/typed_case.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::detail {

template <class P>
concept HasContext = requires { typename P::Context; };

template <class P>
concept HasRead =
    requires(judge::Reader& in) { P::read(in); } ||
    requires(judge::Reader& in, typename P::Context& context) { P::read(in, context); } ||
    requires(judge::Reader& in, const Settings& settings) { P::read(in, settings); };

/// What a puzzle keeps for a run: its Context if it has one, else its settings.
template <class P>
auto make_context(const Settings& settings) {
  if constexpr (!HasContext<P>) {
    return settings;
  } else if constexpr (std::constructible_from<typename P::Context, const Settings&>) {
    return typename P::Context(settings);
  } else {
    return typename P::Context{};
  }
}

template <class P>
using ContextOf = decltype(make_context<P>(std::declval<const Settings&>()));

template <HasRead P>
auto read_puzzle(judge::Reader& in, ContextOf<P>& context) {
  if constexpr (requires { P::read(in, context); }) {
    return P::read(in, context);
  } else {
    return P::read(in);
  }
}

template <HasRead P>
using ReadType =
    decltype(read_puzzle<P>(std::declval<judge::Reader&>(), std::declval<ContextOf<P>&>()));

/// `read` may return a std::variant, to pick a representation by the size of the case.
template <class T>
struct Alternatives {
  using First = T;
  static constexpr bool several = false;
};
template <class T, class... Others>
struct Alternatives<std::variant<T, Others...>> {
  using First = T;
  static constexpr bool several = true;
};

/// The type that holds a puzzle's rules.
template <class P>
struct RulesOf {
  using Type = P;
};
template <HasRead P>
struct RulesOf<P> {
  using Type = typename Alternatives<ReadType<P>>::First;
};

template <HasRead P>
class TypedRun final : public Run {
 public:
  explicit TypedRun(const Settings& settings)
      : settings_(settings), context_(make_context<P>(settings_)) {}

  void begin_file([[maybe_unused]] judge::Reader& in) override {
    if constexpr (requires { context_.read(in); }) context_.read(in);
  }

  [[nodiscard]] std::unique_ptr<Case> read(judge::Reader& in) override {
    if constexpr (Alternatives<ReadType<P>>::several) {
      return std::visit([](auto&& one) { return make_case(std::forward<decltype(one)>(one)); },
                        read_puzzle<P>(in, context_));
    } else {
      return make_case(read_puzzle<P>(in, context_));
    }
  }

 private:
  Settings settings_;
  ContextOf<P> context_;
};

template <class Rules>
std::span<const PrunerInfo> listed_pruners() {
  const auto& own = pruner_infos<PrunersOf<Rules>>;
  if constexpr (WalkPuzzle<Rules>) {
    static const std::vector<PrunerInfo> all = [&] {
      std::vector<PrunerInfo> both(toolkit_pruners().begin(), toolkit_pruners().end());
      for (const PrunerInfo& info : own) both.push_back(info);
      return both;
    }();
    return all;
  } else {
    return own;
  }
}

/// The first thing that a puzzle lacks, so that the compiler can name it in one line.
enum class Lack : std::uint8_t {
  nothing,
  read,
  state,
  transition,
  initial,
  is_goal,
  transitions,
  apply,
};

template <class P>
consteval Lack lack_of() {
  using Rules = typename RulesOf<P>::Type;
  if constexpr (!HasRead<P>) {
    return Lack::read;
  } else if constexpr (WalkPuzzle<Rules> ||
                       (TakesOver<Rules> && !requires { typename Rules::State; })) {
    return Lack::nothing;
  } else if constexpr (!requires { requires State<typename Rules::State>; }) {
    return Lack::state;
  } else if constexpr (!requires { requires Transition<typename Rules::Transition>; }) {
    return Lack::transition;
  } else {
    return !HasInitial<Rules>       ? Lack::initial
           : !HasIsGoal<Rules>      ? Lack::is_goal
           : !HasTransitions<Rules> ? Lack::transitions
           : !HasApply<Rules>       ? Lack::apply
                                    : Lack::nothing;
  }
}

template <class P>
Puzzle make_puzzle(std::string_view name, std::string_view summary) {
  Puzzle puzzle{name, summary, {}, {}, {}, nullptr};
  if constexpr (lack_of<P>() == Lack::nothing) {
    if constexpr (requires { P::format; }) puzzle.format = P::format;
    if constexpr (requires { P::settings; }) puzzle.settings = P::settings;
    puzzle.pruners = listed_pruners<typename RulesOf<P>::Type>();
    puzzle.start = [](const Settings& settings) -> std::unique_ptr<Run> {
      return std::make_unique<TypedRun<P>>(settings);
    };
  }
  return puzzle;
}

}  // namespace statewalk::detail
