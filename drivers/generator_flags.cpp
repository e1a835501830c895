#include "generator_flags.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include "search_flags.hpp"

namespace statewalk::driver {

std::vector<Flag> generator_flags(std::string_view cases_help, const std::vector<Flag>& others) {
  std::vector<Flag> flags{{"seed", "N", "the same seed gives the same cases (default 1)"},
                          {"cases", "N", cases_help},
                          {"size", "N", "the longest side, in place of the judge's limit"}};
  flags.insert(flags.end(), others.begin(), others.end());
  return flags;
}

std::vector<Flag> with_limit_flags(std::vector<Flag> others) {
  for (const Flag& flag : search_flags()) {
    if (std::ranges::find(others, flag.name, &Flag::name) != others.end()) continue;
    if (flag.name.ends_with("-limit") || flag.name == "threads") others.push_back(flag);
  }
  return others;
}

Generation generation(const Arguments& arguments, std::uint64_t default_cases) {
  constexpr std::int64_t most_cases = 1'000'000'000'000;
  constexpr std::int64_t most_size = 10'000;
  const auto seed = arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max());
  Generation asked{static_cast<std::uint64_t>(seed.value_or(1)), default_cases, {}};
  if (const auto cases = arguments.integer("cases", 1, most_cases)) asked.cases = *cases;
  if (const auto size = arguments.integer("size", 1, most_size)) {
    asked.size = static_cast<int>(*size);
  }
  return asked;
}

const detail::Generator& generator_of(const Invocation& invocation, const std::string& other_way) {
  const std::string name(invocation.puzzle().name);
  if (const detail::Generator* generator = invocation.registry.generator(name)) return *generator;
  throw UsageError("'" + name + "' has no generator; " + other_way +
                   "include <statewalk/generator.hpp>, write `void "
                   "generate(statewalk::Draft&)` and add STATEWALK_GENERATOR(\"" +
                   name + "\", generate)");
}

}  // namespace statewalk::driver
