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

  /// The head of this binary's list.
  static const Registration* first();

  const Puzzle& (*const puzzle)() = nullptr;
  const Generator generator{};
  const Registration* const next;
};

}  // namespace statewalk::detail

#define STATEWALK_DETAIL_PASTE(a, b) a##b
#define STATEWALK_DETAIL_UNIQUE(name, line) STATEWALK_DETAIL_PASTE(name, line)
