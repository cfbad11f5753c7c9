// The part of scene/handles.h that moves things whole.
#include <glm/matrix.hpp>

#include "geo/ellipsoid.h"
#include "scene/handles.h"
#include "scene/paths.h"

namespace tellurion::scene {

Translation::Translation(LatLon from, LatLon to)
    : from_(from),
      to_(to),
      origin_(kWgs84.toEcef({from})),
      target_(kWgs84.toEcef({to})),
      rotation_(ecefFromLocal(to) * glm::transpose(ecefFromLocal(from))) {}

LatLon Translation::operator()(LatLon place) const {
  if (place == from_) return to_;
  if (from_ == to_) return place;
  return kWgs84.toGeodetic(target_ + rotation_ * (kWgs84.toEcef({place}) - origin_)).place;
}

void Translation::operator()(Item& item) const {
  const auto move = [this](Position& position) { position.place = (*this)(position.place); };
  const auto* drawing = item.as<Drawing>();
  if (drawing && drawing->figure != Figure()) {
    Drawing moved = *drawing;
    forEachVertex(moved.figure, move);
    item.shape = Shape(std::move(moved));
  } else if (const auto* image = item.as<GroundImage>()) {
    GroundImage moved = *image;
    for (LatLon& corner : moved.corners) corner = (*this)(corner);
    item.shape = Shape(std::move(moved));
  } else {
    move(item.position);
  }
  if (!item.track) return;
  Track track = *item.track;
  for (std::vector<Fix>& fixes : track.segments) {
    for (Fix& fix : fixes) move(fix.position);
  }
  item.track = std::move(track);
}

}  // namespace tellurion::scene
