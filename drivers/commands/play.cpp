#include "play/play.hpp"

#include <unistd.h>

#include <statewalk/core/detail/text.hpp>

#include "generator_flags.hpp"
#include "input.hpp"
#include "output.hpp"
#include "search_flags.hpp"

namespace statewalk::driver {
namespace {

Exit run_play(const Invocation& invocation) {
  const bool is_at_terminal = isatty(STDIN_FILENO) != 0;
  if (!is_at_terminal && invocation.files().front() == "-") {
    throw UsageError("play reads its moves from standard input, so it needs a FILE with the case");
  }
  const std::optional<Question> asked = asked_question(invocation.arguments);
  const Limits limits = search_options(invocation).limits;
  Supervisor supervisor(limits);
  Limits for_hints = limits;
  if (!limits.time) for_hints.time = Seconds{5};
  return supervisor.run([&] {
    const SelectedCase selected = select_case(invocation, supervisor);
    supervisor.begin({selected.place, "playing", false});
    Game game(*selected.value, asked.value_or(selected.value->question()), limits);
    if (!is_at_terminal) {
      const Exit exit = verify_moves(game);
      if (invocation.arguments.has("show")) {
        for (const std::string& line : detail::lines_of(game.picture())) write_out(line + '\n');
      }
      return exit;
    }

    Keyboard keyboard;
    supervisor.begin(
        {selected.place, "playing", false, [](Exit exit, const std::string& /*trouble*/) {
           Keyboard::restore();
           return exit;
         }});
    play_at_terminal(game, selected.place, for_hints, keyboard);
    return Exit::ok;
  });
}

}  // namespace

Command play_command() {
  return {
      "play",
      "PROBLEM [FILE]",
      "Play one case at the terminal, or verify a list of moves from a pipe",
      with_limit_flags(
          {case_flag,
           {"ask", "QUESTION", "what it takes to win, in place of the case's own question"},
           {"show", "", "draw the state that piped moves lead to"},
           {"time-limit", "SECONDS", "for a hint (default 5), or for solving a two-player game"}}),
      false,
      "  statewalk play sokoban levels.sok --case 3\n"
      "  echo E S S E E | statewalk play tempter mazes.txt --case 2\n",
      run_play,
      "Without a FILE, the case is typed at the terminal first."};
}

}  // namespace statewalk::driver
