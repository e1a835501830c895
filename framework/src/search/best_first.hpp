#pragma once

#include <cstdint>
#include <memory>

#include <statewalk/search/detail/expander.hpp>

#include "search/open_list.hpp"
#include "search/state_store.hpp"

namespace statewalk::detail {

/// The last step of the cheapest known path to a state.
struct Link {
  StateNumber parent;  ///< no_state for a start.
  Choice choice;       ///< Or the place among the starts.
};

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
