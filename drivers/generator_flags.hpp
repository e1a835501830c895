#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "command.hpp"

namespace statewalk::driver {

/// What --seed, --cases and --size ask for.
struct Generation {
  std::uint64_t seed;
  std::uint64_t cases;
  std::optional<int> size;
};

/// Those three flags, and then `others`.
std::vector<Flag> generator_flags(std::string_view cases_help,
                                  const std::vector<Flag>& others = {});

/// `others`, and then those search flags that set limits and are not among them.
std::vector<Flag> with_limit_flags(std::vector<Flag> others);

Generation generation(const Arguments& arguments, std::uint64_t default_cases);

/// The puzzle's generator. Throws a UsageError that says what to add if it has none, after
/// `other_way`, which tells how the command can do without.
const detail::Generator& generator_of(const Invocation& invocation,
                                      const std::string& other_way = "");

}  // namespace statewalk::driver
