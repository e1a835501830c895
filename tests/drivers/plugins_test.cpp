#include <string>

#include <doctest/doctest.h>

#include "support/command.hpp"

using namespace statewalk::test;

namespace {

/// Runs `command` with the test libraries in $LIBS, and a copy of the good one at hand.
Ran with_plugins(const std::string& command, std::string_view input = "3 none\n") {
  return shell("LIBS=$BUILD/tests/plugins; cp \"$LIBS/countdown.so\" .; " + command, input);
}

void check_solves(const std::string& command) {
  const Ran ran = with_plugins(command);
  INFO(command, "\n", ran.err);
  CHECK(ran.exit_code == 0);
  CHECK(ran.out == "3\n");
}

void check_refused(const std::string& command, const std::string& message) {
  const Ran ran = with_plugins(command);
  INFO(command, "\n", ran.err);
  CHECK(ran.exit_code == 2);
  CHECK(ran.out.empty());
  CHECK(contains(ran.err, message));
}

}  // namespace

TEST_CASE("a plugin is loaded by its file or its folder, from the flag or the variable") {
  check_solves("statewalk solve countdown --plugin countdown.so");
  check_solves("statewalk --plugin . solve countdown");
  check_solves("STATEWALK_PLUGIN_PATH=countdown.so statewalk solve countdown");
  check_solves("touch notes.txt; STATEWALK_PLUGIN_PATH=:gone:$PWD statewalk solve countdown");
  CHECK(contains(with_plugins("statewalk list --plugin countdown.so").out, "Steps to zero"));
}

TEST_CASE("the variable may repeat itself or the flag") {
  check_solves("STATEWALK_PLUGIN_PATH=.:$PWD statewalk solve countdown --plugin countdown.so");
}

TEST_CASE("the current folder is never searched unasked") {
  for (const std::string path : {"", ":", "::gone"}) {
    check_refused("STATEWALK_PLUGIN_PATH=" + path + " statewalk solve countdown", "countdown");
  }
  check_refused("statewalk solve countdown --plugin ''", "no such file");
  CHECK(contains(shell("STATEWALK_PLUGIN_PATH=gone statewalk list").err, "'gone'"));
}

TEST_CASE("a file that is no plugin is refused by name") {
  check_refused("statewalk list --plugin libm.so.6", "'libm.so.6': there is no such file");
  check_refused("echo text >a.hpp; statewalk list --plugin a.hpp", "statewalk_add_plugin builds");
  check_refused("statewalk list --plugin $LIBS/no_plugin.so", "has no STATEWALK_PLUGIN");
  check_refused("mkdir empty; statewalk list --plugin empty", "no .so file");
}

TEST_CASE("a plugin of another version or standard library is refused") {
  check_refused("statewalk list --plugin $LIBS/other_version.so", "built with statewalk 0.9.0");
  check_refused("statewalk list --plugin $LIBS/other_library.so", "_GLIBCXX_DEBUG");
}

TEST_CASE("a name or a file given twice is refused") {
  check_refused("cp countdown.so copy.so; statewalk list --plugin copy.so --plugin countdown.so",
                "'countdown' is taken twice: by copy.so and by countdown.so");
  check_refused("statewalk list --plugin countdown.so --plugin ./countdown.so", "given twice");
}

TEST_CASE("an exception from a plugin ends the run after the answers before it") {
  for (const auto& [fault, message] :
       {std::pair{"exception", "the rules broke"},
        {"reader", ":2:3: case 2: the puzzle's `read` threw an exception: the reader broke"},
        {"number", "exception"}}) {
    const Ran ran = with_plugins("statewalk solve countdown --plugin countdown.so",
                                 "3 none\n2 " + std::string(fault) + "\n1 none\n");
    INFO(ran.err);
    CHECK(ran.exit_code == 2);
    CHECK(ran.out == "3\n");
    CHECK(contains(ran.err, message));
  }
  check_refused("statewalk list --plugin $LIBS/throws_at_once.so", "while starting: no table");
}

TEST_CASE("bad input to a plugin is reported with its place") {
  check_refused("echo x | statewalk solve countdown --plugin countdown.so", ":1:1:");
}

TEST_CASE("new writes a puzzle under the name given") {
  const Ran ran = shell("statewalk new 8-Queens_2 >/dev/null && cd 8* && LC_ALL=C ls && cat *");
  CHECK(ran.out.starts_with("8-Queens_2.cpp\nCMakeLists.txt\nsample.in\nsample.out\n"));
  CHECK(contains(ran.out, "\"8-Queens_2\""));
  CHECK_FALSE(contains(ran.out, "my-puzzle"));
}

TEST_CASE("new refuses a name that would not work, and writes nothing") {
  for (const std::string name : {"", "''", "a b", "'a b'", "a/b", "..", "_a", "test", "tempter"}) {
    const Ran ran = shell("statewalk new " + name + "; echo $?; ls");
    INFO(name);
    CHECK(ran.out == "2\n");
    CHECK_FALSE(ran.err.empty());
  }
}

TEST_CASE("new overwrites nothing") {
  const Ran ran = shell("mkdir a; echo mine >a/a.cpp; statewalk new a; echo $?; cat a/*");
  CHECK(ran.out == "2\nmine\n");
  CHECK(contains(ran.err, "exists already"));
}
