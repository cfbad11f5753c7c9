#include "engine/analysis/bare_grid.h"

#include "engine/analysis/grid_view.h"
#include "engine/analysis/height_sources.h"

namespace tellurion {
namespace {

class BareGrid : public WorldGround {
 public:
  BareGrid(LatLon place, double cellMetres)
      : source_(emptyGridAround(place, cellMetres)),
        grid_(source_.grid, place),
        facts_{.sources = {source_.mapping.crs + " without heights"},
               .cellMetres = cellMetres,
               .coarsestMetres = cellMetres} {}

  Window extent() const override { return {}; }
  double cellMetres() const override { return facts_.cellMetres; }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    grid_.locate(places, cells);
  }
  Result<> read(Window, std::span<float>, const std::stop_token&) const override { return {}; }

  const GroundFacts& facts() const override { return facts_; }
  const Geoid& geoid() const override { return geoid_; }
  GridMapping mapping() const override { return source_.mapping; }
  std::vector<LatLon> placesOf(std::span<const glm::dvec2> cells) const override {
    return grid_.placesOf(cells);
  }
  bool covers(LatLon) const override { return false; }
  bool hasSameCells(const WorldGround& other) const override { return this == &other; }

 private:
  HeightSource source_;
  GridView grid_;
  GroundFacts facts_;
  Geoid geoid_;
};

}  // namespace

SharedGround bareGridAround(LatLon place, double cellMetres) {
  return std::make_shared<BareGrid>(place, cellMetres);
}

}  // namespace tellurion
