#pragma once

#include <charconv>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

namespace statewalk {

/// Joins text and whole numbers into a judge's line, with one allocation:
/// `judge_line("Escaped in ", minutes, " minute(s).")`.
template <class... Parts>
std::string judge_line(const Parts&... parts) {
  const auto room = []<class Part>(const Part& part) -> std::size_t {
    if constexpr (std::integral<Part>) {
      return 20;
    } else {
      return std::string_view(part).size();
    }
  };
  std::string text((room(parts) + ...), '\0');
  char* end = text.data();
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::same_as<Part, char>) {
      *end++ = part;
    } else if constexpr (std::integral<Part>) {
      end = std::to_chars(end, end + room(part), part).ptr;
    } else {
      end += std::string_view(part).copy(end, room(part));
    }
  };
  (append(parts), ...);
  text.erase(static_cast<std::size_t>(end - text.data()));
  return text;
}

}  // namespace statewalk
