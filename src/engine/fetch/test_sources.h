// Generated data, laid out on a mirror as each source publishes it.
#pragma once

#include "engine/fetch/test_mirror.h"
#include "geo/bounds.h"
#include "tiles/raster.h"

namespace tellurion {

// The ground of every source of heights: a slope, which interpolation reproduces exactly.
double mirroredHeight(LatLon place);

// Each tile of imagery has one colour, which tells its column and row.
Rgba mirroredColour(const TileKey& key);

// Cells are 10″, or 30″ for GLO-90, in blocks of 128. They are wider north of 50°.
void serveCopernicus(TestMirror& mirror, const std::vector<Cell>& fine,
                     const std::vector<Cell>& coarse = {});
void serveSentinel(TestMirror& mirror, Cell cell);
void serveTerrainTiles(TestMirror& mirror, const Bounds& area, std::uint32_t zoom);
void serveBlueMarble(TestMirror& mirror, const Bounds& area);
// The planet ends at zoom 9, and one region has zoom 10, 1,000 m higher.
void serveMapterhorn(TestMirror& mirror, const Bounds& area);
void serveProtomaps(TestMirror& mirror, const Bounds& area, std::uint32_t lastZoom);
// Sion, Visp, the Matterhorn and Suva.
void serveGeoNames(TestMirror& mirror);

}  // namespace tellurion
