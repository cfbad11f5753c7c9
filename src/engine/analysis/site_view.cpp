#include "engine/analysis/site_view.h"

namespace tellurion {

Result<> checkOutlook(const Outlook& outlook) {
  if (!(outlook.outerMetres > 0)) {
    return fail(ErrorKind::kUsage, "A viewshed needs a radius above 0, such as --radius 10km.");
  }
  if (outlook.outerMetres > kMaxViewshedMetres) {
    return fail(
        ErrorKind::kInvalid,
        "A radius of {:g} km is past the limit of {:g} km for a viewshed. Give a smaller one.",
        outlook.outerMetres / 1e3, kMaxViewshedMetres / 1e3);
  }
  if (!(outlook.innerMetres >= 0 && outlook.innerMetres < outlook.outerMetres)) {
    return fail(ErrorKind::kUsage, "The inner radius must be less than the radius, {:g} m.",
                outlook.outerMetres);
  }
  if (!(outlook.sweep.degrees > 0))
    return fail(ErrorKind::kUsage, "The sweep must be more than 0 degrees.");
  if (outlook.lowestElevation > outlook.highestElevation)
    return fail(ErrorKind::kUsage, "The lowest elevation is above the highest. Swap them.");
  if (outlook.target.datum == Datum::kGround && outlook.target.metres < 0) {
    return fail(ErrorKind::kUsage, "A target at {} is under the ground. Give 0 or more.",
                textOf(outlook.target));
  }
  return {};
}

Result<> checkCellCount(Window window, double cellMetres) {
  if (cellCount(window) <= kMaxViewshedCells) return {};
  return fail(ErrorKind::kInvalid,
              "The area has {} × {} cells of {:.3g} m, past the limit of 2 billion cells for a "
              "viewshed. Give a smaller radius, or wider cells with --resolution.",
              window.width, window.height, cellMetres);
}

Result<PlacedField> placeOutlook(const WorldGround& ground, LatLon site, const Outlook& outlook) {
  if (const double most = farthestSightOn(ground.ellipsoid()); outlook.outerMetres > most) {
    return fail(ErrorKind::kInvalid,
                "On a body of this size, a site can look {:.4g} km at most. Give a smaller radius.",
                most / 1e3);
  }
  const auto field = placeField(
      ground, {site, outlook.outerMetres, outlook.innerMetres, outlook.bearing, outlook.sweep});
  if (!field) {
    return fail(
        ErrorKind::kInvalid,
        "The grid bends too much within {:g} km of {:.6f},{:.6f}. Give a smaller radius, or "
        "sites that are nearer to each other.",
        outlook.outerMetres / 1e3, site.lat.degrees, site.lon.degrees);
  }
  return checkCellCount(field->window, ground.cellMetres()).map([&] { return *field; });
}

Result<std::shared_ptr<const Relief>> ReliefKeeper::reliefOver(const SharedGround& ground,
                                                               Window window, int threads,
                                                               const std::stop_token& stop) {
  if (relief_ && ground->hasSameCells(*ground_) &&
      cellCount(common(window, relief_->heights().window())) == cellCount(window))
    return relief_;
  relief_ = nullptr;
  const auto margin = static_cast<int>(margin_ * std::max(window.width, window.height));
  auto relief = Relief::read(*ground, widened(window, margin), threads, stop);
  if (!relief) return failure(relief);
  ground_ = ground;
  return relief_ = std::make_shared<const Relief>(std::move(*relief));
}

Result<Viewshed> viewshedOf(const WorldGround& ground, const Relief& relief, const Site& site,
                            const PlacedField& field, const Outlook& outlook, int threads,
                            const std::stop_token& stop) {
  ViewshedRequest request{.eye = site.eye,
                          .targetMetres = outlook.target.metres,
                          .refraction = outlook.refraction,
                          .lowestElevation = outlook.lowestElevation,
                          .highestElevation = outlook.highestElevation,
                          .leastHeights = outlook.leastHeights,
                          .threads = threads};
  if (outlook.target.datum != Datum::kGround)
    request.targetAltitude = MslHeight(outlook.target.metres);
  if (outlook.target.datum == Datum::kEllipsoid) {
    request.altitudeShift.emplace(field.window, 2000 / ground.cellMetres(), [&](const auto& cells) {
      std::vector<double> shifts;
      for (const LatLon place : ground.placesOf(cells))
        shifts.push_back(std::isnan(place.lat.degrees) ? 0
                                                       : -ground.geoid().seaLevel(place).metres);
      return shifts;
    });
  }
  return computeViewshed(relief, field, request, stop);
}

Result<SiteView> viewFrom(const World& world, const StatedSite& site, const Outlook& outlook,
                          const GroundOptions& options, ReliefKeeper* keeper,
                          const std::stop_token& stop) {
  if (const auto checked = checkOutlook(outlook); !checked) return failure(checked);
  const Disc disc{site.place, outlook.outerMetres + site.snapMetres};
  const auto ground = groundAround(world, {&disc, 1}, options);
  if (!ground) return failure(ground);
  const auto resolved = resolveSite(**ground, site);
  if (!resolved) return failure(resolved);
  const auto field = placeOutlook(**ground, resolved->place, outlook);
  if (!field) return failure(field);
  ReliefKeeper once(0);
  const int threads = options.usableThreads();
  const auto relief =
      (keeper != nullptr ? *keeper : once).reliefOver(*ground, field->window, threads, stop);
  if (!relief) return failure(relief);
  auto viewshed = viewshedOf(**ground, **relief, *resolved, *field, outlook, threads, stop);
  if (!viewshed) return failure(viewshed);
  return SiteView{*ground, *resolved, *field, std::move(*viewshed)};
}

}  // namespace tellurion
