#include <string>

#include "support/output.hpp"

namespace statewalk::test {
namespace {

const std::string with_plugin = "statewalk export --plugin '" PICTURES_PLUGIN "' ";
const std::string rush_hour =
    "statewalk export rush-hour \"$SOURCE/docs/examples/rush_hour.in\" --plugin "
    "\"$BUILD/examples/rush_hour.so\" ";

std::string sample(const std::string& puzzle) {
  return "statewalk export " + puzzle + " \"$SOURCE/problems/" + puzzle + "/sample.in\" ";
}

/// An open prison, with the friend and the prisoner in opposite corners.
std::string prison(int rows, int cols) {
  std::string text = std::to_string(rows) + ' ' + std::to_string(cols) + '\n';
  for (int row = 0; row != rows; ++row) text += std::string(cols, '.') + '\n';
  text[text.find('\n') + 1] = 'r';
  text[text.size() - 2] = 'a';
  return text;
}

/// Prints whether neither side of the SVG on standard input is over four times the other.
const std::string is_shapely =
    R"( | sed -nE 's/.*<svg[^>]* width="([0-9]+)[^"]*" height="([0-9]+).*/\1 \2/p')"
    " | awk '{ print ($1 <= 4 * $2 && $2 <= 4 * $1) }'";

TEST_CASE("no picture is a strip, however long its solution or narrow its board") {
  for (const std::string& input : {prison(1, 120), prison(120, 1), prison(1, 2), prison(30, 30)}) {
    for (const std::string graph :
         {"states", "search", "board", "solution", "map", "solution --animate"}) {
      CAPTURE(graph);
      CHECK(output_of(
                "statewalk export rescue --engine astar --format svg --graph " + graph + is_shapely,
                input) == "1\n");
    }
  }
}

TEST_CASE("a picture that cannot be read names the graph that can") {
  const Ran ran = shell("statewalk export rescue -o a.svg", prison(120, 120));
  CHECK(ran.exit_code == 0);
  CHECK(contains(ran.err, "too much to read"));
  CHECK(contains(ran.err, "--graph board"));
  CHECK(shell("statewalk export rescue -o a.svg", prison(3, 3)).err.empty());
}

TEST_CASE("GraphViz draws the states of the 60-move Rush Hour, also from DOT") {
  CHECK(output_of(rush_hour + "--format svg" + is_shapely, "") == "1\n");
  CHECK(output_of(rush_hour + "| dot -Tsvg" + is_shapely, "") == "1\n");
}

TEST_CASE("a solution graph has the moves of solve, and a vertex for each step of a loop") {
  for (const std::string puzzle : {"rescue", "sokoban", "curling", "sliding-tiles"}) {
    CHECK(output_of(sample(puzzle) + "--graph solution --format json" +
                        python(R"([e["move"] for e in j["edges"]])"),
                    "") ==
          output_of("statewalk solve " + puzzle + " \"$SOURCE/problems/" + puzzle +
                        "/sample.in\" --case 1 --format json" + python(R"(j["moves"])"),
                    ""));
  }
  CHECK(output_of(sample("robot-motion") + "--case 2 --graph solution --format json" +
                      python(R"(len(j["nodes"]), sum(e["in_loop"] for e in j["edges"]))"),
                  "") == "12 8\n");
}

TEST_CASE("too long a solution is sampled evenly, and none at all leaves the start") {
  CHECK(output_of("statewalk export rescue --graph solution --max-nodes 5 --format json" +
                      python(R"(j["truncated"], [n["depth"] for n in j["nodes"]], j["edges"])"),
                  prison(1, 11)) == "True [0, 3, 6, 9, 10] []\n");
  const Ran ran = shell("statewalk export rescue --graph solution | grep -c '^0 '", "1 3\nr#a\n");
  CHECK(ran.out == "1\n");
  CHECK(contains(ran.err, "no solution"));
}

TEST_CASE("an animation is valid SVG that has every frame, and needs no GraphViz") {
  CHECK(output_of("(PATH=$BUILD/bin; " + rush_hour +
                      "--animate) | python3 -c 'import sys, xml.dom.minidom as x; "
                      "print(len(x.parse(sys.stdin).getElementsByTagName(\"animate\")))'",
                  "") == "61\n");
  CHECK(contains(shell(rush_hour + "--animate -o a.png").err, "SVG"));
  CHECK(contains(shell(rush_hour + "--animate --graph map").err, "--graph solution"));
}

TEST_CASE("a map has the dead states and the distances of analyze") {
  const std::string level = " sokoban \"$SOURCE/problems/sokoban/sample.in\" --case 3 ";
  CHECK(
      output_of(
          "statewalk export" + level + "--graph map --format json" +
              python(
                  R"(sum(n["to_goal"] is None for n in j["nodes"]), max(n["to_goal"] or 0 for n in j["nodes"]))"),
          "") == output_of("statewalk analyze" + level + "--format json" +
                               python(R"(j["dead_states"], j["farthest_from_goal"])"),
                           ""));
  CHECK(contains(output_of("statewalk export" + level + "--graph map", ""), "dead states"));
  const std::string part = output_of("statewalk export" + level + "--graph map --max-nodes 50", "");
  CHECK(contains(part, "truncated"));
  CHECK(contains(part, "from the start"));
  CHECK_FALSE(contains(part, "dead"));
}

TEST_CASE("a board is shaded in the order of its engine") {
  const std::string order = python(
      R"(*(n["depth"] for n in sorted((n for n in j["nodes"] if n["expanded"] is not None), key=lambda n: n["expanded"])))");
  const std::string command = "statewalk export rescue --graph board --format json --engine ";
  CHECK(output_of(command + "ucs" + order, "1 7\n..r...a\n") == "0 1 1 2 2 3 4\n");
  CHECK(output_of(command + "astar" + order, "1 7\n..r...a\n") == "0 1 2 3 4\n");
  CHECK_FALSE(
      contains(output_of(sample("rescue") + "--graph board --format json", ""), "expanded"));
}

TEST_CASE("a search tree has g, h and the order of expansion, and its picture folds repeats") {
  const std::string command = "statewalk export rescue --graph search --engine astar ";
  CHECK(output_of(
            command + "--format json" +
                python(R"([(n["g"], n["h"], n["expanded"]) for n in j["nodes"] if n["entered"]])"),
            "1 4\nrx.a\n") == "[(0, 3, 0), (2, 2, 1), (3, 1, 2), (4, 0, 3)]\n");
  const std::string dot = output_of(command, "1 4\nrx.a\n");
  CHECK(contains(dot, "A*"));
  CHECK(contains(dot, "g 2  h 2  f 4"));
  CHECK(contains(dot, "↺ 1"));
  CHECK_FALSE(contains(dot, "✕ repeat"));
  CHECK(contains(output_of("statewalk export rescue --graph search", "1 4\nrx.a\n"),
                 "round 2: f ≤ 4"));
}

TEST_CASE("equal letters make one piece, and a crop follows what differs") {
  const std::string dot = output_of(with_plugin + "far --graph solution", "40\n");
  CHECK(output_of("grep -o '>Z<' | wc -l", dot) == "4\n");
  CHECK_FALSE(contains(dot, ">Q<"));
}

TEST_CASE("a label is whole, and a large board is written once with each state's changes") {
  CHECK(output_of(with_plugin + "far --format json" +
                      python(R"({len(n["label"]) for n in j["nodes"]}, "board" in j)"),
                  "40\n") == "{1639} False\n");
  CHECK(output_of(with_plugin + "far --format json" +
                      python(R"(len(j["board"]), j["board"][0][0], j["nodes"][1]["changes"])"),
                  "100\n") == "100 Q [[100, 96, '.'], [100, 98, 'Z']]\n");
  CHECK(output_of("statewalk export rescue --format json" + python(R"(j["nodes"][0]["changes"])"),
                  prison(70, 70)) == "[[1, 1, '@']]\n");
  CHECK(contains(output_of(with_plugin + "far --format graphml", "100\n"), "[100,98,"));
}

TEST_CASE("a walk on a large board has only the changes of each step") {
  CHECK(output_of("statewalk export tempter --format json" +
                      python(R"([(n.get("base"), n["changes"]) for n in j["nodes"][:3]])"),
                  "1 5000 3\nS..D" + std::string(4996, 'X') + '\n') ==
        "[(None, [[1, 1, '@']]), (0, [[1, 2, '@'], [1, 1, 'S']]), (1, [[1, 3, '@'], [1, 2, "
        "'o']])]\n");
}

TEST_CASE("a round that is not whole claims no bound, and the solution is in the last") {
  const std::string dot = output_of(
      "statewalk export rescue --graph search --engine idastar --max-nodes 3", "2 4\nrxxa\n.xx.\n");
  CHECK(contains(dot, "last round"));
  CHECK(contains(dot, "round 1: f ≤ 3"));
  CHECK_FALSE(contains(dot, "round 2: f"));
}

TEST_CASE("a board may hold numbers") {
  const std::string tolls = "2 2\n0 250\n17 1\n";
  for (const std::string graph : {"states", "board", "solution"}) {
    CHECK(contains(output_of(with_plugin + "toll --graph " + graph, tolls), ">250<"));
  }
  CHECK(contains(output_of("statewalk solve toll --show --plugin '" PICTURES_PLUGIN "'", tolls),
                 "250"));
}

TEST_CASE("the levels of a volume have names, and a wall that is cleared is marked") {
  for (const std::string graph : {"states", "board"}) {
    CHECK(contains(output_of(sample("dungeon-master") + "--graph " + graph, ""),
                   graph == "board" ? "\"level 2\"" : ">level 2<"));
  }
  CHECK(contains(output_of(sample("curling") + "--graph board", ""), "solution clears"));
  CHECK_FALSE(contains(output_of(sample("rescue") + "--graph board", ""), "clears"));
}

}  // namespace
}  // namespace statewalk::test
