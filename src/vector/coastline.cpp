#include "vector/coastline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "vector/clipping.h"

namespace tellurion {
namespace {

using Key = std::pair<int, int>;

Key keyOf(Vertex vertex) {
  return {vertex.x, vertex.y};
}

// Joins pieces end to start. Chains with a beginning are followed first; the rest are rings.
std::vector<Path> joined(const std::vector<Path>& pieces) {
  std::multimap<Key, const Path*> unused;
  std::set<Key> ends;
  for (const Path& piece : pieces) {
    unused.emplace(keyOf(piece.front()), &piece);
    ends.insert(keyOf(piece.back()));
  }
  std::vector<Path> chains;
  for (const bool rings : {false, true}) {
    for (const Path& piece : pieces) {
      if (ends.contains(keyOf(piece.front())) != rings) continue;
      Path chain{piece.front()};
      for (auto next = unused.find(keyOf(chain.back())); next != unused.end();
           next = unused.find(keyOf(chain.back()))) {
        chain.insert(chain.end(), next->second->begin() + 1, next->second->end());
        unused.erase(next);
      }
      if (chain.size() > 1) chains.push_back(std::move(chain));
    }
  }
  return chains;
}

// A place on a box's edge. `turn` runs clockwise from the top left corner, 1 for each side.
struct OnEdge {
  double turn;
  Vertex vertex;
};

OnEdge nearestOnEdge(Vertex v, const Envelope& box) {
  const glm::dvec2 share = glm::dvec2(v - box.low) / box.size();
  const std::array<OnEdge, 4> sides{{{share.x, {v.x, box.low.y}},
                                     {1 + share.y, {box.high.x, v.y}},
                                     {3 - share.x, {v.x, box.high.y}},
                                     {4 - share.y, {box.low.x, v.y}}}};
  return std::ranges::min(sides, {}, [&](const OnEdge& side) {
    return std::abs(side.vertex.x - v.x) + std::abs(side.vertex.y - v.y);
  });
}

}  // namespace

std::vector<Path> seaOf(std::vector<Path> coasts, const Envelope& box) {
  std::vector<Path> pieces, closed, sea;
  for (Path& coast : coasts) clip(Shape::kLines, std::move(coast), box, pieces);
  std::multimap<double, Path> entering;
  for (Path& chain : joined(pieces)) {
    if (chain.front() == chain.back()) {
      chain.pop_back();
      if (areaOf(chain) != 0) closed.push_back(std::move(chain));
      continue;
    }
    const OnEdge entry = nearestOnEdge(chain.front(), box);
    chain.insert(chain.begin(), entry.vertex);
    entering.emplace(entry.turn, std::move(chain));
  }

  // From where a coast leaves, the sea's edge follows the box clockwise to where one enters.
  const Path corners = box.ring();
  while (!entering.empty()) {
    const auto first = entering.begin();
    Path& ring = sea.emplace_back(std::move(first->second));
    for (;;) {
      const OnEdge exit = nearestOnEdge(ring.back(), box);
      ring.push_back(exit.vertex);
      auto next = entering.lower_bound(exit.turn);
      const double turn = next == entering.end() ? (next = first)->first + 4 : next->first;
      for (int corner = static_cast<int>(exit.turn) + 1; corner <= turn; ++corner) {
        ring.push_back(corners[corner % 4]);
      }
      if (next == first) break;
      ring.insert(ring.end(), next->second.begin(), next->second.end());
      entering.erase(next);
    }
    entering.erase(first);
  }
  std::ranges::sort(closed, std::greater(), [](const Path& ring) { return areaOf(ring); });
  if (sea.empty() && !closed.empty() && areaOf(closed.front()) < 0) sea.push_back(corners);
  sea.insert(sea.end(), closed.begin(), closed.end());
  return sea;
}

}  // namespace tellurion
