// What one site sees.
#pragma once

#include "analysis/viewshed.h"
#include "engine/analysis/site.h"

namespace tellurion {

// Where a site looks, and for what.
struct Outlook {
  double outerMetres = 0, innerMetres = 0;
  Degrees bearing, sweep{360};
  Degrees lowestElevation{-90}, highestElevation{90};
  StatedHeight target{2, Datum::kGround};
  double refraction = kOpticalRefraction;
  bool leastHeights = false;
};

// Fails if it makes no sense, or is past the limits.
[[nodiscard]] Result<> checkOutlook(const Outlook& outlook);

// Of a viewshed, or of a result for several.
[[nodiscard]] Result<> checkCellCount(Window window, double cellMetres);

// Fails if it has more cells than a viewshed may.
[[nodiscard]] Result<PlacedField> placeOutlook(const WorldGround& ground, LatLon site,
                                               const Outlook& outlook);

// Keeps the ground last read, for a site that moves a little at a time. For one thread at a time.
class ReliefKeeper {
 public:
  // It reads `margin` times a window's size more on each side.
  explicit ReliefKeeper(double margin = 0.25) : margin_(margin) {}

  [[nodiscard]] Result<std::shared_ptr<const Relief>> reliefOver(const SharedGround& ground,
                                                                 Window window, int threads,
                                                                 const std::stop_token& stop);

 private:
  double margin_;
  SharedGround ground_;
  std::shared_ptr<const Relief> relief_;
};

struct SiteView {
  SharedGround ground;
  Site site;
  PlacedField field;
  Viewshed viewshed;
};

// For a coarse answer at once, set `options.cellMetres`, and give that its own keeper.
[[nodiscard]] Result<SiteView> viewFrom(const World& world, const StatedSite& site,
                                        const Outlook& outlook, const GroundOptions& options = {},
                                        ReliefKeeper* keeper = nullptr,
                                        const std::stop_token& stop = {});

// Its last step. `relief` holds the field's window.
[[nodiscard]] Result<Viewshed> viewshedOf(const WorldGround& ground, const Relief& relief,
                                          const Site& site, const PlacedField& field,
                                          const Outlook& outlook, int threads,
                                          const std::stop_token& stop);

}  // namespace tellurion
