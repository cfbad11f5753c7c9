#include "engine/analysis/site.h"

#include "engine/analysis/site_view.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

// A height stated to the centimetre, from one that was printed so, is on the ground.
constexpr double kBuriedMetres = 0.006;

}  // namespace

Result<double> groundHeightAt(const Ground& ground, LatLon place) {
  glm::dvec2 cell;
  ground.locate({&place, 1}, {&cell, 1});
  if (!(glm::length(cell) < 1e9)) return std::nan("");
  return HeightWindow::read(ground, windowAround({&cell, 1}, 2), {})
      .map([&](const HeightWindow& heights) { return heights.heightAt(heights.pointOf(cell)); });
}

Result<LatLon> highestGroundNear(const WorldGround& ground, LatLon place, double metres) {
  if (metres <= 0) return place;
  const auto own = groundHeightAt(ground, place);
  if (!own) return failure(own);
  const auto field = placeOutlook(ground, place, {metres});
  if (!field) return std::isnan(*own) ? Result<LatLon>(place) : failure(field);
  const auto heights = HeightWindow::read(ground, field->window, {});
  if (!heights) return failure(heights);

  const Window& window = field->window;
  const glm::dvec2 origin = heights->pointOf(field->frame.siteCell());
  // Of centres that are equally high, the nearest.
  std::pair best(std::isnan(*own) ? -HUGE_VAL : *own, 0.0);
  std::optional<glm::dvec2> top;
  std::vector<Verdict> inField(window.width);
  for (int y = 0; y < window.height; ++y) {
    markField(*field, y, heights->row(y), inField);
    for (int x = 0; x < window.width; ++x) {
      if (inField[x] != Verdict::kHidden || heights->row(y)[x] < best.first) continue;
      const glm::dvec2 point(x, y);
      const std::pair rank(double{heights->row(y)[x]}, -glm::distance(point, origin));
      // From beside a void, much would be unknown.
      const double around = heights->heightAt(point + 0.5) + heights->heightAt(point - 0.5) +
                            heights->heightAt({x + 0.5, y - 0.5}) +
                            heights->heightAt({x - 0.5, y + 0.5});
      if (rank <= best || std::isnan(around)) continue;
      best = rank;
      top = point + glm::dvec2(window.x, window.y) + 0.5;
    }
  }
  return top ? ground.placesOf({&*top, 1})[0] : place;
}

MslHeight aboveSeaLevel(StatedHeight height, LatLon place, double groundMetres,
                        const Geoid& geoid) {
  if (height.datum == Datum::kEllipsoid) return geoid.toMsl(EllipsoidHeight(height.metres), place);
  return MslHeight(height.metres + (height.datum == Datum::kGround ? groundMetres : 0));
}

std::string textOf(StatedHeight height) {
  return fmt::format("{:g} m {}", height.metres,
                     height.datum == Datum::kGround      ? "agl"
                     : height.datum == Datum::kEllipsoid ? "hae"
                                                         : "msl");
}

Result<Site> resolveSite(const WorldGround& ground, const StatedSite& stated,
                         std::string_view role) {
  const auto place = highestGroundNear(ground, stated.place, stated.snapMetres);
  if (!place) return failure(place);
  const auto height = groundHeightAt(ground, *place);
  if (!height) return failure(height);
  const std::string who =
      fmt::format("{} at {:.6f},{:.6f}", stated.name.empty() ? role : stated.name,
                  place->lat.degrees, place->lon.degrees);
  if (std::isnan(*height) && !ground.covers(*place)) {
    return fail(ErrorKind::kInvalid,
                "{} is outside the data. Check that the latitude comes first, or give a DEM that "
                "covers it.",
                who);
  }
  if (std::isnan(*height)) {
    return fail(ErrorKind::kInvalid,
                "{} is on a void, where the data has no height. Move it, snap it to known ground "
                "with --snap, or add a DEM that fills the void.",
                who);
  }
  const MslHeight eye = aboveSeaLevel(stated.height, *place, *height, ground.geoid());
  if (eye.metres < *height - kBuriedMetres) {
    return fail(
        ErrorKind::kInvalid,
        "{} is {:.2f} m under the ground, which is at {:.2f} m msl there. Raise it, or give "
        "its height above the ground, such as 2agl.",
        who, *height - eye.metres, *height);
  }
  return Site{
      stated.name, *place, MslHeight(*height), std::max(eye, MslHeight(*height)),
      *place == stated.place ? 0 : courseBetween(stated.place, *place, ground.ellipsoid()).metres};
}

}  // namespace tellurion
