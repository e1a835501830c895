#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <statewalk/judge/reader.hpp>
#include <statewalk/plugin/detail/puzzle_slips.hpp>
#include <statewalk/plugin/detail/reading.hpp>
#include <statewalk/plugin/detail/typed_case.hpp>
#include <statewalk/space/detail/puzzle.hpp>

namespace statewalk::detail {

template <HasRead P>
class TypedRun final : public Run {
 public:
  explicit TypedRun(const Settings& settings)
      : settings_(settings), context_(make_context<P>(settings_)) {}

  void begin_file([[maybe_unused]] judge::Reader& in) override {
    if constexpr (requires { context_.read(in); }) context_.read(in);
  }

  [[nodiscard]] bool next_case(judge::Reader& in) override {
    if constexpr (FindsCases<P>) {
      return in.next_case([&] { return context_.find_case(in); });
    } else {
      return in.next_case();
    }
  }

  [[nodiscard]] bool finds_cases() const override { return FindsCases<P>; }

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

/// Never called. Where `transitions` has an error in it, the compiler meets it here first, and not
/// under a trace through the engines.
template <Problem P>
void instantiate_rules(const P& problem, const StateOf<P>& state,
                       OfferArchetype<TransitionOf<P>> offer) {
  problem.transitions(state, offer);
}

template <class P>
[[gnu::cold]] Puzzle make_puzzle(std::string_view name, std::string_view summary) {
  Puzzle puzzle{name, summary, {}, {}, {}, {}, nullptr};
  if constexpr (lack_of<P>() == Lack::nothing) {
    using Rules = RulesType<P>;
    if constexpr (Problem<Rules>) static_cast<void>(&instantiate_rules<Rules>);
    if constexpr (HasFormat<P>) puzzle.format = P::format;
    if constexpr (HasSettings<P>) puzzle.settings = P::settings;
    puzzle.pruners = listed_pruners<Rules>();
    if constexpr (HasRules<Rules>) {
      puzzle.has_rules = true;
      puzzle.members.assign(rule_members<Rules>.begin(), rule_members<Rules>.end());
    }
    puzzle.members.insert(puzzle.members.end(), case_members<P>.begin(), case_members<P>.end());
    puzzle.start = [](const Settings& settings) -> std::unique_ptr<Run> {
      if constexpr (HasRules<Rules>) print_notes_once<rule_members<Rules>>();
      print_notes_once<case_members<P>>();
      return std::make_unique<TypedRun<P>>(settings);
    };
  }
  return puzzle;
}

}  // namespace statewalk::detail
