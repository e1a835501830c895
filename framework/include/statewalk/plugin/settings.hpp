#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace statewalk {

/// One `--set KEY=VALUE` that a puzzle understands.
struct Setting {
  std::string_view key;
  std::string_view fallback;  ///< The value if it is not set; may be empty.
  std::string_view help;
};

/// The values of a puzzle's settings for one run. A bad value throws UsageError.
class Settings {
 public:
  using Values = std::map<std::string, std::string, std::less<>>;

  /// Throws UsageError if `given` has a key that is not `known`.
  Settings(std::span<const Setting> known, const Values& given);

  [[nodiscard]] const std::string& text(std::string_view key) const;
  /// Whether the run gave a value, even one that equals the fallback.
  [[nodiscard]] bool is_given(std::string_view key) const { return given_.contains(key); }
  /// The value, which must be one of `choices`.
  [[nodiscard]] const std::string& choice(std::string_view key,
                                          std::initializer_list<std::string_view> choices) const;
  /// The value as a whole number in the range; empty if it is not set and has no fallback.
  [[nodiscard]] std::optional<std::int64_t> integer(std::string_view key, std::int64_t least,
                                                    std::int64_t most) const;

 private:
  Values given_;
  Values values_;
};

}  // namespace statewalk
