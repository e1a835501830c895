#include <algorithm>
#include <vector>

#include <statewalk/core/detail/names.hpp>
#include <statewalk/core/usage_error.hpp>
#include <statewalk/plugin/settings.hpp>

namespace statewalk {

Settings::Settings(std::span<const Setting> known, const Values& given) : given_(given) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : known) {
    values_.emplace(setting.key, setting.fallback);
    keys.push_back(setting.key);
  }
  for (const auto& [key, value] : given) {
    if (!values_.contains(key)) detail::fail_unknown("setting", key, keys);
    values_[key] = value;
  }
}

const std::string& Settings::text(std::string_view key) const {
  const auto found = values_.find(key);
  if (found == values_.end()) {
    throw UsageError("the puzzle reads the setting '" + std::string(key) +
                     "', which is not among its `settings`");
  }
  return found->second;
}

const std::string& Settings::choice(std::string_view key,
                                    std::initializer_list<std::string_view> choices) const {
  const std::string& value = text(key);
  if (std::ranges::find(choices, value) == choices.end()) {
    detail::fail_unknown(key, value, {choices.begin(), choices.size()});
  }
  return value;
}

std::optional<std::int64_t> Settings::integer(std::string_view key, std::int64_t least,
                                              std::int64_t most) const {
  const std::string& value = text(key);
  if (value.empty()) return std::nullopt;
  return detail::parse_integer("--set " + std::string(key), value, least, most);
}

}  // namespace statewalk
