#include <string>

#include "support/output.hpp"

namespace statewalk::test {
namespace {

/// Writes "my $puzzle.cpp", which walks up to the number in goal.hpp, and a compiler that counts
/// the times that it is given a source.
const std::string set_up = R"(
cat > 'my $puzzle.cpp' <<'END'
#include <statewalk/plugin.hpp>
#include <cassert>
#include "goal.hpp"
using namespace statewalk;
struct Up {
  using State = int;
  using Transition = int;
  int start;
  int initial() const { return start; }
  bool is_goal(int at) const { return at == goal; }
  void transitions(int at, auto&& offer) const { offer(1, at < goal); }
  int apply(int at, int by) const { assert(at != 0); return at + by; }
  static Up read(judge::Reader& in) { return {in.integer<int>("the start")}; }
  MORE
};
STATEWALK_PLUGIN(Up, "tempter", "Its name is that of a bundled puzzle");
END
goal() { printf 'constexpr int goal = %s;\n#define MORE %s\n' "$1" "$2" > goal.hpp; }
goal 5
printf '#!/bin/sh\ncase "$*" in *puzzle.cpp*) echo >> "%s/compiled";; esac\nexec %s "$@"\n' "$PWD" "${CXX:-c++}" > counting
chmod +x counting; : > compiled
run() { statewalk "$1" 'my $puzzle.cpp' "${@:2}"; }
)";

TEST_CASE("a source is compiled when it or a header has changed, or its entry is gone or damaged") {
  CHECK(output_of(set_up + R"sh(
      export CXX=$PWD/counting XDG_CACHE_HOME=$PWD/cache
      try() { echo "$(run solve "$@" <<< 1) $(wc -l < compiled)"; }
      try; try --stats 2> /dev/null
      goal 7; try
      goal 5; try
      for entry in cache/statewalk/*.so; do echo damaged > "$entry"; done; try
      stat -c %a cache/statewalk
      truncate -s 2G cache/statewalk/old; touch -d yesterday cache/statewalk/old
      try --engine dfs; try; ls cache/statewalk/old 2> /dev/null || echo trimmed)sh",
                  "") == "4 1\n4 1\n6 2\n4 2\n4 3\n700\n4 4\n4 4\ntrimmed\n");
}

TEST_CASE("runs side by side answer while the cache is deleted under them") {
  CHECK(output_of(set_up + R"(
      export XDG_CACHE_HOME=$PWD/cache
      (run solve <<< 1 > a & run solve <<< 2 > b & wait; touch done) &
      until [ -e done ]; do sleep 0.3; rm -f cache/statewalk/*; done
      cat a b)",
                  "") == "4\n3\n");
}

TEST_CASE(
    "a build that only solves has the engines of every question, and of a puzzle's own choice") {
  CHECK(output_of(set_up + R"(
      goal 5 'Question question() const { return start == 1 ? follow() : start == 2 ? exactly(4) : start == 3 ? any() : shortest(); }'
      run solve <<< '1 2 3 4'
      goal 5 'std::string answer(Solver&) const { return std::string(Solver(Options{.engine = Engine::idastar}).solve(*this, shortest()).statistics.engine); }'
      run solve <<< 1)",
                  "") == "4\nunsolvable\n2\n1\nidastar\n");
}

TEST_CASE("a source or header that is replaced while it compiles leaves no stale answers") {
  CHECK(output_of(set_up + R"sh(
      printf '#!/bin/sh\n%s "$@" || exit\ncase "$*" in *puzzle.cpp*) sh swap; : > swap;; esac\n' "${CXX:-c++}" > swapping
      chmod +x swapping; export CXX=$PWD/swapping XDG_CACHE_HOME=$PWD/cache
      goal 9; mv goal.hpp older.hpp; touch -d yesterday older.hpp; goal 5
      sed 's/at == goal/at == 3/' 'my $puzzle.cpp' > older.cpp; touch -d yesterday older.cpp
      echo 'mv older.hpp goal.hpp' > swap; run solve <<< 1
      echo 'mv older.cpp my*puzzle.cpp' > swap; run solve <<< 1
      run solve <<< 1)sh",
                  "") == "4\n8\n2\n");
}

TEST_CASE(
    "the user's libraries are linked and watched, and a header that is cut short is made again") {
  CHECK(output_of(set_up + R"sh(
      mkdir lib; export XDG_CACHE_HOME=$PWD/cache CXXFLAGS="$CXXFLAGS -L lib -lmine"
      price() { echo "extern \"C\" int price() { return $1; }" | ${CXX:-c++} -fPIC -c -x c++ - -o mine.o; ar rc lib/libmine.a mine.o; }
      goal 5 'int cost(int, int) const { return price(); }'; echo 'extern "C" int price();' >> goal.hpp
      price 2; run solve <<< 1
      truncate -s 1M cache/statewalk/*.gch
      price 3; run solve <<< 1
      find cache -name '*.gch' -size +2M | wc -l)sh",
                  "") == "8\n12\n1\n");
}

TEST_CASE("a cache that cannot be written is named") {
  const Ran ran = shell(set_up + R"sh(
      export XDG_CACHE_HOME=$PWD/cache; sed -i '1i#define NO_PRELUDE' my*puzzle.cpp; export CXXFLAGS="$CXXFLAGS -O0"
      run solve <<< 1; entry=$(echo cache/statewalk/*.so); rm "$entry"; mkdir -p "$entry/taken"
      run solve <<< 1)sh");
  CHECK(ran.out == "4\n4\n");
  CHECK_MESSAGE(contains(ran.err, "cannot write to the cache /"), ran.err);
}

TEST_CASE("a plugin that throws while it starts does so on every run") {
  const std::string run =
      "statewalk solve $SOURCE/tests/data/faults/puzzles/throws_at_start.cpp <<< 2; echo $?; ";
  const Ran ran = shell(run + run);
  CHECK(ran.out == "2\n2\n");
  CHECK(ran.err.find("threw while starting") != ran.err.rfind("threw while starting"));
}

TEST_CASE("moves that change nothing get a note") {
  const Ran ran =
      shell("statewalk solve $SOURCE/tests/data/faults/puzzles/letters.cpp", "S.\n.G\n");
  CHECK(ran.out == "unsolvable\n");
  CHECK(contains(ran.err, "no move changes the start state"));
}

TEST_CASE("rules that run searches of their own compile, and agree with plain loops") {
  CHECK(output_of("statewalk solve $SOURCE/tests/data/faults/puzzles/nested_search.cpp",
                  "200 2 9 0 1 150 1") == "ok\n");
}

TEST_CASE("a source with every standard header and a 128-bit state is compiled once") {
  CHECK(output_of(set_up + R"sh(
      sed -i '1i#include <bits/stdc++.h>' my*puzzle.cpp; sed -i 's/State = int/State = __int128/' my*puzzle.cpp
      sed -i 's/(int at/(State at/; s/int apply/State apply/; s/int initial/State initial/' my*puzzle.cpp
      CXX=$PWD/counting XDG_CACHE_HOME=$PWD/cache run solve <<< 1; wc -l < compiled)sh",
                  "") == "4\n1\n");
}

TEST_CASE("check has assertions on, and solve has not") {
  const Ran ran = shell(set_up + "echo 0 > zero.in; run solve zero.in; run check zero.in");
  CHECK(ran.out.starts_with("5\n"));
  CHECK(contains(ran.err, "at != 0"));
}

TEST_CASE("--debug names the line and the case of a bad access, and keeps the answers before it") {
  // A sanitized command has loaded the runtime already, so --debug cannot set its options.
  const std::string options = sanitized ? "export ASAN_OPTIONS=abort_on_error=1" : "";
  const Ran ran = shell(set_up + options + R"(
      goal 5 'int cost(int, int) const { auto costs = std::make_unique<int[]>(2); return costs.get()[start]; }'
      run solve --debug --threads 1 <<< '1 2')");
  CHECK(ran.out == "0\n");
  CHECK(contains(ran.err, "heap-buffer-overflow"));
  CHECK(contains(ran.err, "puzzle.cpp:14"));
  CHECK(ran.exit_code != 0);
  CHECK(contains(ran.err, "case 2: crashed"));
}

TEST_CASE("--debug names the line of an index that is off a Grid or a vector") {
  const Ran ran = shell(set_up + R"(
      goal 5 'int cost(int, int) const { return start == 1 ? grid::Grid<int>(1, 1)[grid::Cell{0, 3}] : std::vector<int>(1)[start]; }'
      run solve --debug <<< 1; run solve --debug <<< 2)");
  CHECK(contains(ran.err, "1 x 1 grid at my $puzzle.cpp:14;"));
  CHECK(contains(ran.err, "Aborted) at my $puzzle.cpp:14"));
}

TEST_CASE("what keeps a source from running is named, with exit code 2") {
  const auto fails = [](const std::string& command, std::string_view cause) {
    const Ran ran = shell(set_up + command);
    CHECK(ran.exit_code == 2);
    CHECK_MESSAGE(contains(ran.err, cause), ran.err);
  };
  fails("echo 'int x = oops;' > a.cpp; statewalk solve a.cpp", "a.cpp:1:9");
  fails("echo 'int x;' > a.cpp; statewalk solve a.cpp", "no STATEWALK_PLUGIN");
  fails("statewalk solve missing.cpp", "missing.cpp");
  fails("CXX='no-such-compiler; true' run solve", "no-such-compiler;");
  fails("mkdir -p c; mkdir -m 777 c/statewalk; XDG_CACHE_HOME=$PWD/c run solve",
        "others may write");
  fails("goal 6; TMPDIR=$PWD/missing run solve", "TMPDIR can name another place");
  fails("statewalk solve tempter --debug", ".cpp");
}

}  // namespace
}  // namespace statewalk::test
