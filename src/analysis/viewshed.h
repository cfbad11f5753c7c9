// What can be seen from a site: for each cell's centre, the answer of its own sight line.
#pragma once

#include "analysis/field.h"
#include "analysis/lattice.h"
#include "analysis/relief.h"

namespace tellurion {

inline constexpr double kMaxViewshedMetres = 500e3;
inline constexpr std::uint64_t kMaxViewshedCells = 2'000'000'000;

struct ViewshedRequest {
  MslHeight eye;  // Not below the ground.
  // Targets stand this far above the ground, unless they are at one altitude.
  double targetMetres = 2;
  std::optional<MslHeight> targetAltitude;
  // If given, it is added to that altitude: for one above the ellipsoid. Over the field's window.
  std::optional<Lattice<double>> altitudeShift;
  double refraction = kOpticalRefraction;
  Degrees lowestElevation{-90}, highestElevation{90};  // What lies outside them is hidden.
  bool leastHeights = false;
  int threads = 1;
};

struct Viewshed {
  Window window;
  Raster<Verdict> cells;  // Those outside the field are kUnknown.
  // If asked for: how far above the ground a target would clear it. NaN where that is unknown.
  Raster<float> leastHeights;
  double visibleSquareMetres = 0, hiddenSquareMetres = 0;
  bool hasUnknownLines = false;  // To known ground within the field.
};

// `relief` holds the field's window. Fails only if it is stopped.
[[nodiscard]] Result<Viewshed> computeViewshed(const Relief& relief, const PlacedField& placed,
                                               const ViewshedRequest& request,
                                               const std::stop_token& stop = {});

}  // namespace tellurion
