#pragma once

#include "terrain/drawn_tile.h"
#include "terrain/surface.h"

namespace tellurion {

// One frame's view and tiles. The renderer draws it, and picking intersects the same triangles.
class Snapshot : public Surface {
 public:
  // The tiles of a SideView. Those for a shadow have no imagery.
  struct Beside {
    SideView::Purpose purpose;
    std::shared_ptr<const Snapshot> snapshot;
  };

  // `nearby` holds the other resident heights around the view.
  Snapshot(const View& view, Body body, double exaggeration, std::vector<DrawnTile> tiles,
           std::vector<std::shared_ptr<const HeightTile>> nearby, std::vector<Beside> sides = {});

  const View& view() const override { return view_; }
  const Body& body() const { return body_; }
  double exaggeration() const { return exaggeration_; }
  const std::vector<DrawnTile>& tiles() const { return tiles_; }  // Near to far.
  int triangles() const;
  const std::vector<Beside>& sides() const { return sides_; }  // In the request's order.

  std::optional<SurfaceHit> cast(const Ray& ray) const override;
  EllipsoidHeight groundAt(LatLon place) const override;
  EllipsoidHeight floorAt(LatLon place) const override;
  double waterDepthAt(LatLon place) const;  // 0 on land.
  // At true scale, from the finest data at hand.
  MslHeight heightAt(LatLon place) const;

 private:
  struct Crossing {
    double metres;
    glm::dvec2 uv;
    double height;
  };
  const HeightTile* finestAt(LatLon place) const;  // May be null.
  std::optional<Crossing> firstCrossing(const DrawnTile& tile, const Ray& ray) const;

  View view_;
  Body body_;
  double exaggeration_;
  std::vector<DrawnTile> tiles_;
  std::vector<std::shared_ptr<const HeightTile>> nearby_;
  std::vector<Beside> sides_;
};

}  // namespace tellurion
