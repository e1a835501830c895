"""The manual's checker must be able to fail."""

import tempfile
import unittest
from pathlib import Path

from run import faults


def faulty_lines(text):
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.md"
        page.write_text(text)
        return [line for line, _ in faults(page, Path(folder))]


def console(text):
    return faulty_lines(f"```console\n{text}\n```\n")


class Checker(unittest.TestCase):
    def test_output_must_be_what_the_page_shows(self):
        self.assertEqual(console("$ echo a\na\n$ echo b\nc\n$ echo d"), [4, 6])

    def test_dots_match_anything_and_the_rest_must_be_in_order(self):
        self.assertEqual(console("$ seq 5\n1\n...\n2\n...\n5\n..."), [])
        self.assertEqual(console("$ seq 5\n1\n...\n4\n...\n3"), [2])

    def test_a_page_is_one_session(self):
        self.assertEqual(console("$ x=1\n$ cat <<END\n$x\nEND\n1\n$ echo \\\n  b\nb"), [])

    def test_a_command_may_not_fail_unseen(self):
        self.assertEqual(console("$ false\n$ false\n...\n$ echo no; false\nno\n$ echo $?\n1"), [2, 3])
        self.assertEqual(console("$ exit"), [2])

    def test_code_must_come_from_a_compiled_file(self):
        self.assertEqual(faulty_lines("```cpp\nint made_up();\n```\n"), [2])

    def test_links_must_lead_somewhere(self):
        page = "# A `b`\n[x](#a-b) [y](page.md) `f[0](x)`\n[z](#c)\n![w](gone.svg)\n"
        self.assertEqual(faulty_lines(page), [3, 4])


if __name__ == "__main__":
    unittest.main()
