// The part of scene/handles.h that moves things whole.
#include <glm/matrix.hpp>

#include "geo/ellipsoid.h"
#include "scene/handles.h"
#include "scene/paths.h"

namespace tellurion::scene {

Translation::Translation(LatLon from, LatLon to, const Ellipsoid& on)
    : on_(on),
      from_(from),
      to_(to),
      origin_(on_.toEcef({from})),
      target_(on_.toEcef({to})),
      rotation_(ecefFromLocal(to) * glm::transpose(ecefFromLocal(from))) {}

LatLon Translation::operator()(LatLon place) const {
  if (place == from_) return to_;
  if (from_ == to_) return place;
  return on_.toGeodetic(target_ + rotation_ * (on_.toEcef({place}) - origin_)).place;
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
