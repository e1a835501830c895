#pragma once

namespace statewalk::detail {

/// Whether a grid checks its index. Plugins are commonly built with -O2 and no NDEBUG, and a check
/// would slow their innermost loop, so it takes a build that is plainly for debugging.
#if defined(_GLIBCXX_ASSERTIONS) || \
    (!defined(NDEBUG) && (!defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__)))
constexpr bool checks_indices = true;
#elif defined(__has_feature) && !defined(NDEBUG)
constexpr bool checks_indices = __has_feature(address_sanitizer);
#else
constexpr bool checks_indices = false;
#endif

/// Throws std::out_of_range.
[[noreturn]] void fail_index(int row, int col, int rows, int cols);
[[noreturn]] void fail_level(int level, int levels);

}  // namespace statewalk::detail
