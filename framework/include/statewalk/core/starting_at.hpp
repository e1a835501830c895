#pragma once

#include <type_traits>
#include <utility>

#include <statewalk/core/detail/view.hpp>

namespace statewalk {

/// The same rules from another start: a Problem for any search, and for `replay`. It refers to
/// `rules` and does not copy them, unless they are a temporary. They need no `initial`.
template <class Rules>
  requires detail::System<std::remove_cvref_t<Rules>>
auto starting_at(Rules&& rules, typename std::remove_cvref_t<Rules>::State start) {
  auto view = detail::view_of(std::forward<Rules>(rules));
  view.start_at(std::move(start));
  return view;
}

}  // namespace statewalk
