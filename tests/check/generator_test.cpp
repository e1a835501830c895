#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>

#include <doctest/doctest.h>

#include <statewalk/check/detail/shrink.hpp>
#include <statewalk/generator.hpp>
#include <statewalk/judge/reader.hpp>

namespace statewalk::detail {
namespace {

const Settings no_settings({}, {});
const Limits no_limits;

void maze(Draft& draft) {
  const int rows = draft.extent(2, 12);
  const int cols = draft.extent(2, 12);
  auto map = draft.grid(rows, cols, '.', "#");
  draft.place(map, "SG");
  draft << rows << ' ' << cols << '\n' << map;
}

void queries(Draft& draft) {
  const int most = draft.between(10, 1000);
  draft << most << '\n';
  draft.end_opening();
  draft << draft.between(1, most);
}

void list(Draft& draft) {
  const int length = draft.extent(0, 30);
  draft << length;
  for (int i = 0; i < length; ++i) draft << ' ' << draft.between(0, 99);
}

Sample first_where(Sampler& sampler, const std::function<bool(const Sample&)>& holds) {
  Sample sample = sampler.next();
  while (!holds(sample)) sample = sampler.next();
  return sample;
}

/// Whether the text is a maze with a wall straight below its start.
bool has_wall_below_start(const std::string& text) {
  try {
    judge::Reader in(text);
    if (!in.next_case()) return false;
    const auto map = in.grid(in.size(), "#.", judge::once("SG"));
    const grid::Cell below = map.find('S') + grid::south;
    return !in.next_case() && map.contains(below) && map[below] == '#';
  } catch (const judge::InputError&) {
    return false;
  }
}

TEST_CASE("a seed gives the same case on every platform") {
  CHECK(Sampler(maze, no_settings, 7, 4).next().text == "4 2\n##\n.S\nG.\n..\n");
}

TEST_CASE("a table is written with blanks between its cells") {
  const auto table = [](Draft& draft) { draft << grid::Grid<std::string>(2, 2, "10"); };
  CHECK(Sampler(table, no_settings, 7, 4).next().text == "10 10\n10 10\n");
}

TEST_CASE("extents cover the judge's range and no more, unless a size is given") {
  const auto sides = [](std::optional<int> size, int scale) {
    Sampler sampler(maze, no_settings, 1, size);
    std::set<int> seen;
    for (int i = 0; i < 500; ++i) seen.insert(std::stoi(sampler.next(scale).text));
    return seen;
  };
  CHECK(sides({}, 100) == std::set{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
  CHECK(sides({}, 1) == std::set{2, 3, 4});
  CHECK(*sides(20, 100).rbegin() == 20);
  CHECK(sides(1, 100) == std::set{2});
}

TEST_CASE("a case's picks make it again, and any picks make a valid case") {
  Sampler sampler(maze, no_settings, 2, {});
  for (int i = 0; i < 100; ++i) {
    Sample sample = sampler.next();
    REQUIRE(sampler.replay(sample.picks).text == sample.text);
    std::ranges::reverse(sample.picks);
    const std::string text = sampler.replay(sample.picks).text;
    judge::Reader in(text);
    REQUIRE(in.next_case());
    CHECK_NOTHROW(in.grid(in.size({2, 12}, {2, 12}), "#.", judge::once("SG")));
  }
}

TEST_CASE("the cases of one file share its opening") {
  Sampler sampler(queries, no_settings, 3, {});
  const Sample first = sampler.next();
  std::set<std::string> texts;
  for (int i = 0; i < 20; ++i) {
    const Sample sibling = sampler.next(100, &first);
    CHECK(sibling.opening == first.opening);
    texts.insert(sibling.text);
  }
  CHECK(texts.size() > 5);
}

TEST_CASE("a file is framed as its format says") {
  const std::vector<Sample> two{{.opening = "map\n", .text = "a\n"}, {.text = "b\n"}};
  CHECK(frame({}, two) == "map\na\nb\n");
  CHECK(frame({.framing = judge::terminator(3)}, two) == "map\na\nb\n0 0 0\n");
  CHECK(frame({.framing = judge::leading_count}, two) == "map\n2\na\nb\n");
  CHECK(frame({.framing = judge::blocks("ab", 'a')}, two) == "map\na\n\nb\n");

  Sampler bare([](Draft& draft) { draft << draft.grid(1, 2, "x"); }, no_settings, 1, {});
  CHECK(frame({}, std::vector{bare.next(), bare.next()}) == "xx\n\nxx\n");
}

TEST_CASE("a generator that asks for the impossible is told so") {
  const auto run = [](void (*write)(Draft&)) { Sampler(write, no_settings, 1, {}).next(); };
  CHECK_THROWS_AS(run([](Draft& draft) { draft.between(2, 1); }), std::invalid_argument);
  CHECK_THROWS_AS(run([](Draft& draft) { draft.pick(""); }), std::invalid_argument);
  const auto crowd = [](Draft& draft) {
    auto map = draft.grid(1, 1, ".");
    draft.place(map, "SG");
  };
  CHECK_THROWS_AS(run(crowd), std::invalid_argument);
}

TEST_CASE("shrinking ends at the smallest grid: the generator's by picks, the reader's by text") {
  const auto fails = [](const Sample& sample) { return has_wall_below_start(sample.text); };
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Sampler sampler(maze, no_settings, seed, {});
    const Sample sample = first_where(sampler, fails);
    INFO("seed ", seed, "\n", sample.text);
    Budget budget(no_limits);

    const std::string by_picks = shrink_sample(sampler, sample, fails, budget).text;
    CHECK_MESSAGE(by_picks.starts_with("2 2\n"), by_picks);
    CHECK(has_wall_below_start(by_picks));

    const std::string by_text = shrink_text(sample.text, has_wall_below_start, budget);
    CHECK_MESSAGE((by_text.starts_with("2 2\n") || by_text.starts_with("3 1\n") ||
                   by_text.starts_with("3 2\n")),
                  by_text);
    CHECK(has_wall_below_start(by_text));
  }
}

TEST_CASE("a list shrinks to the one item that matters") {
  const auto fails = [](const Sample& sample) {
    return sample.text.find(" 77") != std::string::npos;
  };
  Sampler sampler(list, no_settings, 1, {});
  Budget budget(no_limits);
  CHECK(shrink_sample(sampler, first_where(sampler, fails), fails, budget).text == "1 77\n");
}

TEST_CASE("a table of numbers loses its rows and columns, and its numbers are lowered") {
  const auto has_large_number = [](const std::string& text) {
    try {
      judge::Reader in(text);
      if (!in.next_case()) return false;
      const auto table = in.table(in.size(), [&] { return in.integer<int>("a number"); });
      return !in.next_case() && std::ranges::max(table) >= 40;
    } catch (const judge::InputError&) {
      return false;
    }
  };
  Budget budget(no_limits);
  CHECK(shrink_text("2 3\r\n1 20 3\r\n4 95 6\r\n", has_large_number, budget) == "1 1\n40\n");
}

}  // namespace
}  // namespace statewalk::detail
