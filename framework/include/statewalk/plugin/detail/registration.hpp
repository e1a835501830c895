#pragma once

#include <string_view>

namespace statewalk {
class Draft;
}

namespace statewalk::detail {

struct Puzzle;

struct Generator {
  std::string_view puzzle;
  void (*write)(Draft&);
};

/// A static object that enters a puzzle or a generator in the list of its own binary. The driver
/// reads its own list and each plugin's in the same way.
class Registration {
 public:
  explicit Registration(const Puzzle& (*get_puzzle)()) noexcept;
  explicit Registration(Generator its_generator) noexcept;

  const Puzzle& (*const puzzle)() = nullptr;
  const Generator generator{};
  const Registration* const next;
};

}  // namespace statewalk::detail

// What a plugin exports. The driver compares the first two with its own before it lets any C++ type
// cross, so their names and signatures must never change.
extern "C" {

[[gnu::visibility("default")]] const char* statewalk_version();

/// Defined here, since the flags that the puzzle itself is compiled with decide it.
[[gnu::visibility("default"), gnu::used]] inline const char* statewalk_standard_library() {
#if defined(_LIBCPP_VERSION)
  return "libc++";
#elif defined(_GLIBCXX_DEBUG)
  return "libstdc++ with _GLIBCXX_DEBUG";
#elif !_GLIBCXX_USE_CXX11_ABI
  return "libstdc++ with its old ABI";
#else
  return "libstdc++";
#endif
}

/// The head of this binary's list.
[[gnu::visibility("default")]] const statewalk::detail::Registration* statewalk_registrations();
}

#define STATEWALK_DETAIL_PASTE(a, b) a##b
#define STATEWALK_DETAIL_UNIQUE(name, line) STATEWALK_DETAIL_PASTE(name, line)
