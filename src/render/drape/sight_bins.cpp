#include "render/drape/sight_bins.h"

#include <map>

#include "render/drape/ring_bins.h"

namespace tellurion {
namespace {

using Patch = Quadratic<glm::dvec2>;

// One fit serves a block of cells, if it errs by no more than this.
constexpr int kBlock = 8;
constexpr double kPatchErrorTexels = 0.02;

}  // namespace

void binSight(const scene::Ring& ring, LatLon centre, const SightMap& map, const Paint& paint,
              const CellGrid& grid, Bins& bins) {
  const auto texelAt = [&](glm::dvec2 point) { return map.texelAt(grid.placeAt(point)); };
  const int block = std::min(kBlock, grid.side);
  std::map<int, std::optional<Patch>> patches;
  binRing(ring, centre, paint, grid, bins, [&](glm::ivec2 cell, const SamplePatch& stencil) {
    const glm::ivec2 corner = cell / block * block;
    const auto [entry, fresh] = patches.try_emplace(corner.y * grid.side + corner.x);
    if (fresh) entry->second = patchOver(texelAt, grid, corner, block, kPatchErrorTexels);
    const Patch fit = (entry->second ? *entry->second : Patch::fit(texelAt, stencil))
                          .about(glm::dvec2(cell) + 0.5);
    for (int axis = 0; axis < 2; ++axis) {
      addBound(bins,
               {fit.origin, fit.constant[axis], fit.x[axis], fit.y[axis], fit.xx[axis],
                fit.xy[axis], fit.yy[axis]},
               1);
    }
  });
}

}  // namespace tellurion
