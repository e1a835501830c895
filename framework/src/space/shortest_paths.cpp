#include "space/shortest_paths.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <utility>

namespace statewalk::detail {

ShortestPaths::ShortestPaths(std::size_t vertices, std::span<const Arc> arcs,
                             std::span<const Vertex> sources)
    : links_(vertices) {
  // A counting sort. The arcs out of vertex v are those from sorted[first[v]] up to first[v + 1].
  std::vector<std::size_t> first(vertices + 1);
  for (const Arc& arc : arcs) ++first[arc.from];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<const Arc*> sorted(arcs.size());
  for (std::size_t i = arcs.size(); i-- != 0;) sorted[--first[arcs[i].from]] = &arcs[i];

  using Entry = std::pair<double, Vertex>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  const auto improve = [&](Vertex at, const Link& link) {
    if (!(link.cost < links_[at].cost)) return;
    links_[at] = link;
    frontier.emplace(link.cost, at);
  };
  Choice place = 0;
  for (const Vertex source : sources) improve(source, {0, 0, source, place++});
  while (!frontier.empty()) {
    const auto [cost, at] = frontier.top();
    frontier.pop();
    if (cost > links_[at].cost) continue;
    for (std::size_t i = first[at]; i != first[at + 1]; ++i) {
      const Arc& arc = *sorted[i];
      improve(arc.to, {cost + arc.cost, links_[at].steps + 1, at, arc.choice});
    }
  }
}

Route ShortestPaths::route_to(Vertex at) const {
  Route route;
  for (; links_[at].steps > 0; at = links_[at].previous) route.choices.push_back(links_[at].choice);
  route.start = links_[at].choice;
  std::ranges::reverse(route.choices);
  return route;
}

Route ShortestPaths::continued(Route route, Vertex at) const {
  for (; links_[at].steps > 0; at = links_[at].previous) route.choices.push_back(links_[at].choice);
  return route;
}

}  // namespace statewalk::detail
