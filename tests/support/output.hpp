#pragma once

#include <string>
#include <string_view>

#include <doctest/doctest.h>

#include "support/command.hpp"

namespace statewalk::test {

/// What `command` prints, if it succeeds.
inline std::string output_of(const std::string& command, std::string_view input) {
  const Ran ran = shell("set -eo pipefail\n" + command, input);
  INFO(command, "\n", ran.err);
  REQUIRE(ran.exit_code == 0);
  return ran.out;
}

/// Prints a Python expression about `j`, the JSON on standard input.
inline std::string python(const std::string& expression) {
  return " | python3 -c 'import json, sys; j = json.load(sys.stdin); print(" + expression + ")'";
}

}  // namespace statewalk::test
