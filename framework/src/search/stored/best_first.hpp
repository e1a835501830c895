#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

#include <statewalk/search/detail/store/expander.hpp>

#include "search/store/state_store.hpp"
#include "search/stored/open_list.hpp"

namespace statewalk::detail {

/// The last step of the cheapest known path to a state.
struct Link {
  StateNumber parent;  ///< no_state for a start.
  Choice choice;       ///< Or the place among the starts.
};

/// The way to `state`, by the link of each state.
inline Route route_to(StateNumber state, const Buffer<Link>& links) {
  Route route;
  Link link = links[state];
  for (; link.parent != no_state; link = links[link.parent]) route.choices.push_back(link.choice);
  std::ranges::reverse(route.choices);
  route.start = link.choice;
  return route;
}

template <class Cost>
struct BestFirstScratch : Scratch {
  // By state.
  Buffer<Cost> costs;
  Buffer<Link> links;
  Buffer<bool> is_open;

  OpenList open;
  Buffer<StateNumber> wave;
  Buffer<Record> records;
  Buffer<std::uint32_t> promising;
};

/// Uniform-cost search that heeds no goal, as far as the cost `bound`. States beyond that may be
/// stored too, with the greatest Cost. Null if the budget stopped it.
template <class Cost>
std::shared_ptr<BestFirstScratch<Cost>> reach_everything(Expander& expander, Depth bound, Job& job);

}  // namespace statewalk::detail
