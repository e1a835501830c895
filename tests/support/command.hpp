#pragma once

#include <string>
#include <string_view>

namespace statewalk::test {

/// Sanitizers reserve terabytes of addresses and use memory of their own, so a test of `ulimit -v`
/// or of memory use is declared with `* doctest::skip(sanitized)`.
#ifdef STATEWALK_SANITIZED
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

/// What a shell command did.
struct Ran {
  int exit_code = 0;
  std::string out;
  std::string err;
};

/// Runs `command` with bash in a fresh, empty folder, with `input` as its standard input. The
/// built `statewalk` is first on the PATH; $SOURCE and $BUILD name the checkout and the build tree.
Ran shell(const std::string& command, std::string_view input = {});

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace statewalk::test
