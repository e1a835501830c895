#pragma once

// What keeps a type from being a puzzle, and which of its members about cases and pictures are
// used. core/detail/slips.hpp does the same for its rules.

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>

#include <statewalk/core/detail/slips.hpp>
#include <statewalk/plugin/detail/reading.hpp>
#include <statewalk/plugin/detail/typed_case.hpp>

namespace statewalk::detail {

STATEWALK_DETAIL_NAME(format)
STATEWALK_DETAIL_NAME(settings)
STATEWALK_DETAIL_NAME(name)
STATEWALK_DETAIL_NAME(board)
STATEWALK_DETAIL_NAME(draw)
STATEWALK_DETAIL_NAME(position)
STATEWALK_DETAIL_NAME(visited)
STATEWALK_DETAIL_NAME(legend)
STATEWALK_DETAIL_NAME(read)

// What authors write in their place.
STATEWALK_DETAIL_NAME(questions)
STATEWALK_DETAIL_NAME(ask)
STATEWALK_DETAIL_NAME(query)
STATEWALK_DETAIL_NAME(outputs)
STATEWALK_DETAIL_NAME(Output)
STATEWALK_DETAIL_NAME(print)
STATEWALK_DETAIL_NAME(write)
STATEWALK_DETAIL_NAME(format_output)
STATEWALK_DETAIL_NAME(to_string)
STATEWALK_DETAIL_NAME(answers)
STATEWALK_DETAIL_NAME(Answer)
STATEWALK_DETAIL_NAME(solve)
STATEWALK_DETAIL_NAME(get_question)
STATEWALK_DETAIL_NAME(getQuestion)
STATEWALK_DETAIL_NAME(questoin)
STATEWALK_DETAIL_NAME(quesiton)
STATEWALK_DETAIL_NAME(qestion)
STATEWALK_DETAIL_NAME(ouput)
STATEWALK_DETAIL_NAME(outptu)
STATEWALK_DETAIL_NAME(anwser)
STATEWALK_DETAIL_NAME(awnser)
STATEWALK_DETAIL_NAME(formats)
STATEWALK_DETAIL_NAME(Format)

// Both ask for a static member: the address of any other is no plain pointer.
template <class P>
concept HasFormat = requires {
  { &P::format } -> std::convertible_to<const judge::Format*>;
};

template <class P>
concept HasSettings = requires { std::span<const Setting>(*&P::settings); };

template <class P>
concept HasStrayFormat = !HasFormat<P> && (requires(P& puzzle) {
  { puzzle.format } -> std::convertible_to<judge::Format>;
} || requires(P& puzzle) {
  { puzzle.format } -> std::convertible_to<judge::Framing>;
} || requires(P& puzzle) {
  { puzzle.format() } -> std::convertible_to<judge::Format>;
});

template <class P>
concept HasStraySettings =
    !HasSettings<P> && requires(P& puzzle) { std::span<const Setting>(puzzle.settings); };

/// The result that a puzzle's `output` is given, and the one that it would be with the other kind
/// of cost.
template <class P>
struct ResultsOf {
  using Right = Result<grid::Direction>;
  using Other = Result<grid::Direction, double>;
};
template <Problem P>
  requires(!WalkPuzzle<P> && !GamePuzzle<P>)
struct ResultsOf<P> {
  using Right = ResultOf<P>;
  using Other = Result<TransitionOf<P>, std::conditional_t<HasRealCost<P>, Depth, double>>;
};

template <GamePuzzle P>
struct ResultsOf<P> {
  using Right = two_player::Value;
  using Other = Right;
};

/// The first thing that a puzzle lacks, so that the compiler can name it in one line.
enum class Lack : std::uint8_t {
  nothing,
  read,
  const_walk,
  text_answer,
  state,
  transition,
  initial,
  is_goal,
  verdict,
  transitions,
  apply,
  sound_rules,  ///< RulesOfThePuzzle says which.
  static_format,
  static_settings,
  text_output,
  real_output,
  whole_output,
};

template <class P>
consteval Lack lack_in_problem() {
  if constexpr (!requires { requires State<typename P::State>; }) {
    return Lack::state;
  } else if constexpr (!requires { requires Transition<typename P::Transition>; }) {
    return Lack::transition;
  } else {
    constexpr bool seems_a_game = declared<Named_verdict, P>() != Declared::no &&
                                  declared<Named_is_goal, P>() == Declared::no;
    return !HasInitial<P>                    ? Lack::initial
           : !HasIsGoal<P> && !HasVerdict<P> ? (seems_a_game ? Lack::verdict : Lack::is_goal)
           : !HasTransitions<P>              ? Lack::transitions
           : !HasApply<P>                    ? Lack::apply
           : HasSlipInRules<P>               ? Lack::sound_rules
                                             : Lack::nothing;
  }
}

template <class P>
consteval Lack lack_in_output() {
  using Right = typename ResultsOf<P>::Right;
  if constexpr (HasOutput<P, Right>) {
    return Textual<decltype(call_output(std::declval<P&>(), std::declval<Right&>(), 0))>
               ? Lack::nothing
               : Lack::text_output;
  } else if constexpr (Takes<Named_output, P, typename ResultsOf<P>::Other&> ||
                       Takes<Named_output, P, typename ResultsOf<P>::Other&, std::uint64_t>) {
    if (is_helper<P>("output") || TakesOver<P>) return Lack::nothing;
    return HasRealCost<P> ? Lack::real_output : Lack::whole_output;
  } else {
    return Lack::nothing;
  }
}

/// Stands for a puzzle whose name the compiler could not look up.
struct Nameless {
  static Nameless read(judge::Reader& /*in*/) { return {}; }
  static int answer(Solver& /*solver*/) { return 0; }
};

template <class P>
consteval Lack lack_of() {
  using Rules = RulesType<P>;
  constexpr bool has_state = requires { typename Rules::State; };
  constexpr bool has_no_goal = System<Rules> && declared<Named_is_goal, Rules>() == Declared::no;
  if constexpr (!HasRead<P>) {
    return Lack::read;
  } else if constexpr (HasStrayFormat<P>) {
    return Lack::static_format;
  } else if constexpr (HasStraySettings<P>) {
    return Lack::static_settings;
  } else if constexpr (!TakesOver<Rules> && Takes<Named_answer, Rules, Solver&> &&
                       !is_helper<Rules>("answer")) {
    return Lack::text_answer;
  } else if constexpr (WalkPuzzle<Rules>) {  // NOLINT(bugprone-branch-clone): the order matters.
    return lack_in_output<Rules>();
  } else if constexpr (TakesOver<Rules> && (!has_state || has_no_goal)) {
    return Lack::nothing;
  } else if constexpr (!has_state && requires(Rules& puzzle) { puzzle.walk(); }) {
    return Lack::const_walk;
  } else if constexpr (lack_in_problem<Rules>() != Lack::nothing) {
    return lack_in_problem<Rules>();
  } else {
    return lack_in_output<Rules>();
  }
}

template <class P>
constexpr auto find_case_members() {
  using Suspect = MemberUse::Suspect;
  using Rules = RulesType<P>;
  using Typed = typename ResultsOf<Rules>::Right;
  // A puzzle that has only `answer` is never asked for the others.
  constexpr bool has_rules = HasRules<Rules>;
  constexpr bool is_asked =
      requires { requires std::same_as<std::remove_cv_t<decltype(Rules::question)>, Question>; };
  constexpr bool has_misspelt_format = requires {
    { &P::Format } -> std::convertible_to<const judge::Format*>;
  };
  constexpr bool names_moves =
      requires(const Rules& rules, const typename Rules::Transition& move) { rules.name(move); } ||
      requires(const Rules& rules, const typename Rules::State& state,
               const typename Rules::Transition& move) { rules.name(state, move); };
  constexpr bool has_output = has_rules && HasOutput<Rules, Typed>;
  std::array members{
      use_of<Named_answer, Rules, TakesOver<Rules>>(
          "`std::string answer(Solver&) const`", Suspect::unless_data,
          Misspelling<Rules, Solver&>::template among<Named_answers, Named_anwser, Named_awnser,
                                                      Named_Answer, Named_solve>()),
      use_of<Named_format, P, HasFormat<P>>(
          "`static constexpr judge::Format format`", Suspect::if_function,
          has_misspelt_format && !is_helper<P>("Format") ? "Format" : ""),
      use_of<Named_settings, P, HasSettings<P>>(
          "`static constexpr std::array<Setting, N> settings`", Suspect::if_function),
      use_of<Named_question, Rules, HasQuestion<Rules>>(
          "`Question question() const`", is_asked ? Suspect::always : Suspect::unless_data,
          Misspelling<Rules>::template among<Named_questions, Named_get_question, Named_getQuestion,
                                             Named_questoin, Named_quesiton, Named_qestion,
                                             Named_ask, Named_query>()),
      use_of<Named_output, Rules, has_output>(
          GamePuzzle<Rules> ? "`std::string output(const two_player::Value&) const`"
                            : "`std::string output(const Result<Transition>&) const`",
          Suspect::unless_data,
          Misspelling<Rules, Typed&>::template among<Named_outputs, Named_ouput, Named_outptu,
                                                     Named_Output, Named_print, Named_write,
                                                     Named_format_output, Named_to_string>()),
      use_of<Named_name, Rules, names_moves>("`TEXT name(Transition) const`", Suspect::if_function),
      use_of<Named_board, Rules, HasBoard<Rules>>("`grid::Grid<char> board() const`",
                                                  Suspect::if_function),
      use_of<Named_draw, Rules, HasDraw<Rules>>("`PICTURE draw(const State&) const`",
                                                Suspect::if_function),
      use_of<Named_position, Rules, HasPosition<Rules>>("`grid::Cell position(const State&) const`",
                                                        Suspect::if_function),
      use_of<Named_visited, Rules, HasVisited<Rules>>(
          "`bool visited(const State&, grid::Cell) const`", Suspect::if_function),
      use_of<Named_legend, Rules, HasLegend<const Rules>>(
          "`cell_style::Legend legend() const`",
          HasLegend<Rules> ? Suspect::if_function : Suspect::if_asked),
      unused_in_game<Rules>({"is_goal", {}, GamePuzzle<Rules> && HasIsGoal<Rules>})};
  if constexpr (GamePuzzle<Rules>) {
    MemberUse& question = *std::ranges::find(members, Named_question::text, &MemberUse::name);
    question = unused_in_game<Rules>(question);
  }
  if (!has_rules) {
    for (MemberUse& member : std::span(members).subspan(3))
      member = {member.name, member.signature};
  }
  return members;
}

template <class P>
inline constexpr auto case_members = find_case_members<P>();

}  // namespace statewalk::detail
