#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <statewalk/core/detail/names.hpp>

#include "command.hpp"

namespace statewalk::driver {
namespace {

namespace po = boost::program_options;

/// Every value is taken as text and parsed here, because Boost.Program_options reads "-1" as a huge
/// unsigned number, and accepts "nan".
po::options_description description_of(const std::vector<Flag>& flags, const std::string& caption) {
  po::options_description description(caption, 100);
  for (const Flag& flag : flags) {
    const std::string name(flag.name);
    const std::string help(flag.help);
    if (flag.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(),
                                po::value<std::string>()->value_name(std::string(flag.value)),
                                help.c_str());
    }
  }
  return description;
}

std::vector<po::option> parse(const std::vector<std::string>& words,
                              const std::vector<Flag>& flags) {
  const po::options_description description = description_of(flags, "");
  try {
    return po::command_line_parser(words)
        .options(description)
        .style(po::command_line_style::unix_style & ~po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& unknown) {
    std::vector<std::string> names;
    names.reserve(flags.size());
    for (const Flag& flag : flags) names.push_back("--" + flag.long_name());
    detail::fail_unknown("flag", unknown.get_option_name(),
                         std::vector<std::string_view>(names.begin(), names.end()));
  } catch (const po::error& error) {
    throw UsageError(error.what());
  }
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<Flag>& flags) {
  const auto dashes = std::ranges::find(words, "--");
  if (dashes != words.end()) trailing_.assign(dashes + 1, words.end());
  for (const po::option& option : parse({words.begin(), dashes}, flags)) {
    const std::string value = option.value.empty() ? "" : option.value.front();
    if (option.position_key >= 0) {
      operands_.push_back(value);
      continue;
    }
    const std::string& name = option.string_key;
    if (value.starts_with("--")) {
      throw UsageError("--" + name + " needs a value, but is followed by " + value);
    }
    std::vector<std::string>& values = values_[name];
    if (!values.empty() && values.front() != value &&
        !std::ranges::find(flags, name, &Flag::long_name)->repeats) {
      throw UsageError("--" + name + " is given twice");
    }
    values.push_back(value);
  }
}

std::vector<std::string> Arguments::all(std::string_view flag) const {
  const auto found = values_.find(flag);
  return found == values_.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view flag) const {
  if (!has(flag)) return std::nullopt;
  return all(flag).front();
}

std::optional<std::int64_t> Arguments::integer(std::string_view flag, std::int64_t least,
                                               std::int64_t most) const {
  const std::optional<std::string> typed = text(flag);
  if (!typed) return std::nullopt;
  return detail::parse_integer("--" + std::string(flag), *typed, least, most);
}

std::optional<Seconds> Arguments::seconds(std::string_view flag) const {
  const std::optional<std::string> typed = text(flag);
  if (!typed) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(typed->c_str(), &end);
  if (*end != '\0' || !std::isfinite(value) || value <= 0) {
    throw UsageError("--" + std::string(flag) + " needs a positive number of seconds, not '" +
                     *typed + "'");
  }
  return Seconds(value);
}

std::string Arguments::choice(const Flag& flag) const {
  std::string typed = text(flag.name).value_or(std::string(flag.choices.front()));
  if (std::ranges::find(flag.choices, typed) == flag.choices.end()) {
    detail::fail_unknown(flag.name, typed, flag.choices);
  }
  return typed;
}

std::vector<std::string> Arguments::given() const {
  std::vector<std::string> names;
  names.reserve(values_.size());
  for (const auto& entry : values_) names.push_back(entry.first);
  return names;
}

std::string describe(const std::vector<Flag>& flags, const std::string& caption) {
  std::ostringstream table;
  table << description_of(flags, caption);
  return table.str();
}

}  // namespace statewalk::driver
