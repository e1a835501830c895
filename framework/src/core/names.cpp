#include <charconv>
#include <memory>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>

namespace statewalk::detail {

std::string name_of(const Question& question) {
  std::string name(name_of(question.ask));
  if (question.bound < unbounded) name += "=" + std::to_string(question.bound);
  return name;
}

std::string name_of(const two_player::Value& value) {
  std::string name(name_of(value.verdict));
  if (value.verdict == two_player::Verdict::won || value.verdict == two_player::Verdict::lost)
    name += " in " + std::to_string(value.moves);
  return name;
}

std::string join(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list.empty() ? "none" : list;
}

void fail_unknown(std::string_view kind, std::string_view typed,
                  std::span<const std::string_view> valid) {
  throw UsageError("unknown " + std::string(kind) + " '" + std::string(typed) + "'; " +
                   (valid.empty() ? "there are none" : "choose from: " + join(valid)));
}

std::int64_t parse_integer(std::string_view what, std::string_view typed, std::int64_t least,
                           std::int64_t most) {
  std::int64_t value = 0;
  const char* const last = typed.data() + typed.size();
  const auto [end, error] = std::from_chars(std::to_address(typed.begin()), last, value);
  if (error != std::errc{} || end != last || value < least || value > most) {
    throw UsageError(std::string(what) + " needs a whole number from " + std::to_string(least) +
                     " to " + std::to_string(most) + ", not '" + std::string(typed) + "'");
  }
  return value;
}

}  // namespace statewalk::detail
