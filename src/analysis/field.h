#pragma once

#include "analysis/local_frame.h"
#include "analysis/sight.h"

namespace tellurion {

// Where a site looks.
struct SightField {
  LatLon site;
  double outerMetres = 0, innerMetres = 0;  // Along the ellipsoid.
  Degrees bearing;                          // Of the sector's middle.
  Degrees sweep{360};
};

// A field on a ground's grid.
struct PlacedField {
  SightField field;
  LocalFrame frame;
  Window window;  // Around it, within the ground's extent.
  Ellipsoid on = kWgs84;

  // On the site's plane, of a place this far along the ellipsoid.
  double reachAt(double metres) const;
  // Of the cell around a point, counted from the window's corner.
  double squareMetresAt(glm::dvec2 cell) const;
};

// Nothing if the grid bends too much over the field; the ground must then be resampled.
std::optional<PlacedField> placeField(const Ground& ground, const SightField& field);

// Makes one row of the window kHidden where the ground is known and in the field, or else kUnknown.
void markField(const PlacedField& placed, int row, const float* heights, std::span<Verdict> cells);

}  // namespace tellurion
