#!/usr/bin/env python3
"""terminal_test.py STATEWALK: plays through a real pseudo-terminal."""

import os
import pty
import resource
import select
import signal
import subprocess
import sys
import tempfile
import termios
import unittest
from pathlib import Path
from unittest import mock

STATEWALK = sys.argv.pop(1)
NOUGHTS = str(Path(STATEWALK).parents[1] / "examples" / "noughts.so")
SNAKE = str(Path(NOUGHTS).with_name("snake.so"))
UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1bOC"


def as_a_job() -> None:
    """As a shell starts a command: in a group of its own, with the keyboard's signals in force."""
    os.setpgid(0, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Terminal(unittest.TestCase):
    def start(self, puzzle: str, case: str, *flags: str) -> str:
        """Returns the first screen."""
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        path = Path(folder.name) / "case.in"
        path.write_text(case)
        self.keyboard, self.tty = pty.openpty()
        self.addCleanup(os.close, self.keyboard)
        self.addCleanup(os.close, self.tty)
        self.game = subprocess.Popen(
            [STATEWALK, "play", puzzle, str(path), "--time-limit", "60", *flags],
            stdin=self.tty, stdout=self.tty, stderr=self.tty, env={**os.environ, "TERM": "xterm"},
            preexec_fn=as_a_job,
        )
        self.addCleanup(self.game.wait)
        self.addCleanup(self.game.kill)
        return self.screen()

    def screen(self) -> str:
        text = b""
        while b"q quit\r\n> " not in text:
            self.assertTrue(select.select([self.keyboard], [], [], 60)[0], text)
            text += os.read(self.keyboard, 4096)
        return text.decode().replace("\r", "")

    def press(self, *keys: str) -> str:
        """Returns the screen after the last key."""
        screens = []
        for key in keys:
            os.write(self.keyboard, key.encode())
            screens.append(self.screen())
        return screens[-1]

    def echoes(self) -> bool:
        return bool(termios.tcgetattr(self.tty)[3] & termios.ECHO)

    def test_arrows_undo_and_restart(self) -> None:
        self.assertIn("@.\n.D\n", self.start("tempter", "2 2 2\nS.\n.D\n"))
        self.assertIn("There is no move N", self.press(UP))
        self.assertIn("After 2 moves: solved!", self.press(RIGHT, DOWN))
        self.assertIn("After 1 move.", self.press("u"))
        self.assertIn("After 0 moves.", self.press("r"))
        self.assertFalse(self.echoes())
        os.write(self.keyboard, b"q")
        self.assertEqual(self.game.wait(60), 0)
        self.assertTrue(self.echoes())

    def test_quitting_prints_the_moves_that_were_not_undone(self) -> None:
        self.start("tempter", "2 2 2\nS.\n.D\n")
        self.press(DOWN, "u", RIGHT, DOWN)
        os.write(self.keyboard, b"q")
        self.assertEqual(self.game.wait(60), 0)
        self.assertIn(b"Moves made: E S\r\n", os.read(self.keyboard, 4096))

    def test_hints_lead_to_the_goal_at_the_right_step(self) -> None:
        screen = self.start("tempter", "2 3 3\nSD.\n...\n")
        for _ in range(3):
            screen = self.press(self.press("h").split("Hint: [")[1][0])
        self.assertIn("After 3 moves: solved!", screen)
        self.assertIn("cannot be won", self.press("r", RIGHT, "h"))

    def test_a_lost_position_is_called_so_until_it_is_undone(self) -> None:
        self.start("sokoban", "######\n#@$. #\n######\n")
        self.assertIn("the first of 1 move on a best path", self.press("h"))
        self.assertIn("cannot be won", self.press("1", "1", "h"))
        self.assertIn("solved!", self.press("u"))

    def test_the_computer_takes_the_other_side_of_a_game(self) -> None:
        screen = self.start("noughts", "XO.\n...\n...\n", "--plugin", NOUGHTS)
        self.assertIn("which wins in 5 moves", self.press("h"))
        for _ in range(3):
            screen = self.press(self.press("h").split("Hint: [")[1][0])
        self.assertIn("After 5 moves: you have won.", screen)
        self.assertIn("After 2 moves.", self.press("u", "u"))
        self.assertIn("The computer played 3.\nAfter 1 move.", self.press("r", "c"))
        self.assertIn("After 1 move.", self.press("u"))
        self.assertIn("you have lost.", self.press("1", "1"))

    def test_an_interrupt_restores_the_terminal(self) -> None:
        self.start("sliding-tiles", "1 0 2 3\n")
        self.game.send_signal(signal.SIGINT)
        self.assertEqual(self.game.wait(60), -signal.SIGINT)
        self.assertTrue(self.echoes())

    def test_a_legend_gives_glyphs_colours_and_a_key(self) -> None:
        with mock.patch.dict(os.environ, NO_COLOR=""):
            screen = self.start("snake", "@*E\n", "--plugin", SNAKE)
        self.assertIn("\x1b[48;2;239;68;68m\x1b[38;2;255;255;255m♥ \x1b[0m fruit", screen)
        with mock.patch.dict(os.environ, NO_COLOR="1"):
            self.assertIn("☻ ♥ ⚑ \n", self.start("snake", "@*E\n", "--plugin", SNAKE))
        self.assertIn("o ☻ ⚑ \n", self.press(RIGHT))

    def test_ctrl_z_gives_the_terminal_back_and_fg_draws_the_game_again(self) -> None:
        self.start("tempter", "2 2 2\nS.\n.D\n")
        self.press(RIGHT)
        for _ in range(2):
            self.game.send_signal(signal.SIGTSTP)
            self.assertTrue(os.WIFSTOPPED(os.waitpid(self.game.pid, os.WUNTRACED)[1]))
            self.assertTrue(self.echoes())
            self.game.send_signal(signal.SIGCONT)
            self.assertIn("After 1 move.", self.screen())
            self.assertFalse(self.echoes())
        self.assertIn("solved!", self.press(DOWN))

    def test_ctrl_backslash_restores_the_terminal(self) -> None:
        self.start("sliding-tiles", "1 0 2 3\n")
        self.game.send_signal(signal.SIGQUIT)
        self.assertEqual(self.game.wait(60), -signal.SIGQUIT)
        self.assertTrue(self.echoes())


if __name__ == "__main__":
    unittest.main()
