#include "io/exchange/feature_table.h"

namespace tellurion {

void TableVertices::assign(const Geometry& geometry) {
  all.clear();
  pathEnds.clear();
  extent = {};
  auto time = geometry.times.begin();
  const auto add = [&](const scene::Position& at) {
    const double seconds = time == geometry.times.end() ? 0 : (time++)->time_since_epoch().count();
    const TableVertex vertex(at.place.lon.degrees, at.place.lat.degrees, at.height.metres, seconds);
    all.push_back(vertex);
    extent.add({vertex, vertex});
  };
  std::ranges::for_each(geometry.figure.points, add);
  forEachPath(geometry.figure, [&](const scene::Path& path, bool closed) {
    std::ranges::for_each(path, add);
    if (closed || path.size() == 1) all.push_back(all[all.size() - path.size()]);
    pathEnds.push_back(all.size());
  });
}

}  // namespace tellurion
