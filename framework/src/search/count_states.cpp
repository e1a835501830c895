#include <new>

#include <statewalk/search/count_states.hpp>

#include "search/expansion.hpp"

namespace statewalk::detail {

std::vector<std::uint64_t> count_layers(Expander& expander, Depth bound, Job& job) {
  std::vector<std::uint64_t> layers;
  try {
    Lease<Scratch> scratch(&job.workspace, expander.traits().type);
    StateStore& store = scratch->store;
    Expansion expansion(expander, *scratch, Recall::presence, job);
    bool alive = job.budget.spend(expansion.insert_starts().size);
    for (Parents layer{0, store.size()}; alive && layer.count != 0 && bound >= 0; --bound) {
      // A long chain has millions of depths. Leave room for twice as many, and for their text.
      constexpr std::size_t bytes_per_depth = 64;
      if (layers.size() == layers.capacity())
        require_memory(job.budget, layers.size() * bytes_per_depth);
      layers.push_back(layer.count);
      job.budget.publish_depth(layer.count);
      alive = bound > 0 && expansion.run(layer, [&](const Successors& successors) {
        store.drop_before(layer.number(successors.first_parent));
        return job.budget.spend(successors.batch.size);
      });
      layer.first += layer.count;
      layer.count = store.size() - layer.first;
    }
    scratch.give_back();
  } catch (const std::bad_alloc&) {
    job.budget.stop(Stop::memory);
  }
  return layers;
}

}  // namespace statewalk::detail
