#include <string>

#include "support/output.hpp"

namespace statewalk::test {
namespace {

const std::string with_plugin = "statewalk export --plugin '" PICTURES_PLUGIN "' ";
const std::string rush_hour =
    "statewalk export rush-hour \"$SOURCE/docs/examples/rush_hour.in\" --plugin "
    "\"$BUILD/examples/rush_hour.so\" ";
const std::string torus = "statewalk export torus --plugin \"$BUILD/examples/torus.so\" ";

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
    for (const std::string graph : {"states", "search", "board", "solution", "map",
                                    "solution --animate", "board --animate"}) {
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

TEST_CASE("every picture has the legend's colours, glyphs and names, as text") {
  for (const std::string flags : {"--graph states", "--graph search", "--graph solution",
                                  "--graph solution --format svg", "--animate"}) {
    CAPTURE(flags);
    const std::string picture = output_of(with_plugin + "styled " + flags, "#12c\n");
    for (const std::string part : {"#1122cc", "♥", "▲", "&lt;fruit&gt;", "spikes"})
      CHECK(contains(picture, part));
    CHECK_FALSE(contains(picture, "absent"));
  }
  for (const std::string flags : {"--graph board", "--graph board --engine ucs --animate"}) {
    const std::string picture = output_of(torus + flags, "S~#\n..G\n");
    for (const std::string part : {"#bae6fd", "≈", "water", "#166534", "♣", "forest"})
      CHECK(contains(picture, part));
  }
}

TEST_CASE("a fault in a legend is an error that names its character") {
  const Ran ran = shell(with_plugin + "styled", "reddish\n");
  CHECK(ran.exit_code == 2);
  CHECK(contains(ran.err, "'*' the colour 'reddish'"));
  CHECK(contains(shell(with_plugin + "styled", "twice\n").err, "'*' two entries"));
}

TEST_CASE("the mark of a change has no piece's colour, and uncovered ground has not changed") {
  const std::string command = with_plugin + "styled --graph solution";
  const auto marked = [&](const std::string& piece, const std::string& mark) {
    return output_of(command + R"( | grep -o 'border="2" color=")" + mark + "' | wc -l", piece);
  };
  CHECK(marked("red\n", "#000000") == "2\n");
  CHECK(marked("black\n", "#ff00ff") == "2\n");
}

TEST_CASE("a title replaces the heading in every format") {
  for (const std::string flags : {"--format dot", "--format svg", "--format html", "--format json",
                                  "--format graphml", "--animate"}) {
    CAPTURE(flags);
    const std::string text = output_of(sample("rescue") + "--title 'Angel <b>' " + flags, "");
    CHECK(contains(text, "Angel "));
    CHECK(contains(text, "Angel <b>") == (flags == "--format json"));
    CHECK_FALSE(contains(text, "case 1"));
  }
}

TEST_CASE("a caption gives the path's length, and says when it has only part of a search") {
  CHECK(contains(output_of("statewalk export rescue", "1 3\nr.a\n"),
                 "shortest path: 2 moves · 3 states, 4 edges"));
  CHECK(contains(output_of("statewalk export rescue", "1 3\nrxa\n"), "shortest path: 3 (2 moves)"));
  const std::string command = "statewalk export rescue --graph search --engine ucs";
  CHECK(contains(output_of(command + " --max-nodes 9", prison(3, 3)), "only part of the search"));
  CHECK_FALSE(contains(output_of(command, prison(3, 3)), "only part"));
  CHECK(contains(shell(command + " --max-nodes 9 --ghost", prison(3, 3)).err, "--ghost"));
}

TEST_CASE("a solution that is not proved best is drawn, and never called the shortest") {
  // A beam of one state goes through the guards, where the way round is cheaper.
  const std::string guarded = "2 5\nrxxxa\n.....\n";
  const std::string command = "statewalk export rescue --engine beam --beam-width 1 ";
  for (const std::string graph : {"states", "search", "board", "solution", "map"}) {
    CAPTURE(graph);
    CHECK(shell(command + "--format json --graph " + graph +
                    python(R"(j["status"], sum(e["on_solution"] for e in j["edges"]))"),
                guarded)
              .out == "unknown 4\n");
  }
  for (const std::string flags : {"--graph search", "--graph board", "--graph solution",
                                  "--animate", "--graph board --animate", "--format html"}) {
    CAPTURE(flags);
    const Ran ran = shell(command + flags, guarded);
    CHECK(ran.exit_code == 3);
    CHECK(contains(ran.out, "best found, not proved: 7 (4 moves)"));
    CHECK_FALSE(contains(ran.out, "shortest path"));
    CHECK_FALSE(contains(ran.out, "only part of the search"));
  }
}

TEST_CASE("on a map no point lies over the solution") {
  const std::string svg =
      output_of("statewalk export rescue --graph map --format svg", prison(9, 9));
  CHECK(svg.find(R"(stroke="#15803d" stroke-width="3.5")") > svg.rfind(R"(class="node")"));
  CHECK(contains(svg, R"(stroke="#15803d" stroke-width="3.5")"));
}

TEST_CASE("a move that wraps round the board is no line across it") {
  const std::string dot = output_of(torus + "--graph board", "S...G\n#####\n");
  CHECK(contains(dot, "0 -> 4 [ style=invis]"));
  CHECK(output_of(R"(grep -c 'label="⬅" fontsize="32"')", dot) == "2\n");
  CHECK(contains(dot, "wraps round"));
  const std::string unnamed = output_of(with_plugin + "ring --graph board", "-\n");
  CHECK(contains(unnamed, "0 -> 4 [ style=dotted"));
  CHECK_FALSE(contains(output_of(sample("curling") + "--graph board", ""), "dotted"));
}

TEST_CASE("a search is played only on a board, by an engine that expands nodes") {
  CHECK(contains(shell(sample("rescue") + "--graph board --animate").err, "--engine"));
  CHECK(shell(sample("tempter") + "--graph board --animate --engine frontier").exit_code == 2);
}

}  // namespace
}  // namespace statewalk::test
