#include "engine/place_names.h"

#include <bit>

#include "terrain/ground_index.h"
#include "terrain/view_culler.h"

namespace tellurion {
namespace {

// A square is this wide in the picture, or up to twice that.
constexpr double kSquarePixels = 160;
constexpr std::uint32_t kFinestZoom = 19;
constexpr double kHighestGround = 9000;
constexpr std::size_t kNamesPerSquare = 3;

Caption captionOf(const Place& place) {
  Caption caption{.text = place.name,
                  .place = place.position,
                  .colour = {244, 244, 238, 255},
                  .halo = {24, 28, 32, 190},
                  .pixelsPerEm = place.importance >= 0.7    ? 13
                                 : place.importance >= 0.45 ? 12
                                                            : 11,
                  .bold = place.importance >= 0.7,
                  .priority = 0.3 + 0.7 * std::clamp(place.importance, 0.0, 1.0),
                  .key = std::bit_cast<std::uint64_t>(place.position.lat.degrees),
                  .movable = place.importance >= 0.55};
  const auto isOneOf = [&](std::initializer_list<std::string_view> kinds) {
    return std::ranges::find(kinds, place.kind) != kinds.end();
  };
  if (isOneOf({"peak", "volcano", "hill", "mountain", "saddle", "pass"}))
    caption.colour = {255, 226, 180, 255};
  if (isOneOf({"lake", "water", "river", "stream", "reservoir", "bay", "sea", "ocean", "glacier"}))
    caption.colour = {184, 224, 255, 255};
  return caption;
}

// The squares of ground in a view, by their size in the picture. The drawn tiles would not do, as
// their size follows the data.
class Squares {
 public:
  Squares(const Snapshot& snapshot, double pixelRatio)
      : snapshot_(snapshot),
        ground_(snapshot),
        culler_(snapshot.view(), snapshot.body().ellipsoid, 0, EllipsoidHeight(-500)),
        widest_(2 * kSquarePixels * pixelRatio) {
    for (const TileKey& root : kRootTiles) cover(root);
  }

  std::vector<TileKey> keys;

 private:
  void cover(const TileKey& key) {
    const View& view = snapshot_.view();
    const Ellipsoid& ellipsoid = snapshot_.body().ellipsoid;
    const double width = widthInRadians(key) * ellipsoid.equatorialRadius;
    const glm::dvec3 up = upAt(placeInTile(key, {0.5, 0.5}));
    const Ecef level = ellipsoid.pointWithNormal(up);
    const std::optional<Ecef> drawn = ground_.place(up, {0, Datum::kGround});
    const double height = drawn ? glm::dot(*drawn - level, up) : 0;
    const double relief =
        (drawn ? std::min(width, kHighestGround) : kHighestGround) * snapshot_.exaggeration();
    const EllipsoidHeight top(height + relief + 200);
    const TileBox box = boxAround(key, EllipsoidHeight(height - relief - 200), top, ellipsoid);
    if (culler_.test(box, box.distanceTo(view.eye), top) == Visibility::kHidden) return;

    const glm::dvec3 toEye = view.eye - drawn.value_or(level);
    const double distance = std::max(glm::length(toEye) - width / 4, width / 4);
    // Ground that is seen at a slant has less room.
    const double slant =
        view.orthographic ? 1 : std::clamp(glm::dot(toEye, up) / distance, 0.1, 1.0);
    if (key.zoom() < 2 || (key.zoom() < kFinestZoom &&
                           width * std::sqrt(slant) > widest_ * view.pixelMetres(distance))) {
      for (std::uint32_t quadrant = 0; quadrant < 4; ++quadrant) cover(key.child(quadrant));
    } else {
      keys.push_back(key);
    }
  }

  const Snapshot& snapshot_;
  GroundIndex ground_;
  ViewCuller culler_;
  double widest_;
};

}  // namespace

std::vector<Caption> PlaceNames::in(const Snapshot& snapshot, double pixelRatio) {
  return in(Squares(snapshot, pixelRatio).keys);
}

std::vector<Caption> PlaceNames::in(const std::vector<TileKey>& squares) {
  auto earlier = std::exchange(ofSquare_, {});
  std::vector<Caption> captions;
  for (const TileKey& key : squares) {
    const bool known = ofSquare_.insert(earlier.extract(key)).inserted;
    std::vector<Caption>& own = ofSquare_[key];
    if (!known) {
      for (const Place& place : places_->prominentIn(key, kNamesPerSquare))
        own.push_back(captionOf(place));
    }
    captions.insert(captions.end(), own.begin(), own.end());
  }
  return captions;
}

}  // namespace tellurion
