// What is particular to the rasters of planets and moons.
#pragma once

#include <optional>

#include "io/rasters.h"
#include "io/rasters/survey.h"

namespace tellurion {

// Nothing for the Earth. `stated` is set if the file or its coordinate system says which it is.
[[nodiscard]] Result<std::optional<RasterBody>> bodyOf(const Piece& piece,
                                                       const RasterOptions& options, bool& stated);

// If the cells hold distances from the body's centre, it makes `decoder` count from the equator's
// radius, and returns true. `unit` is the one that the file or the user gave.
bool takeAsRadii(const std::vector<Swatch>& swatches, const Ellipsoid& body,
                 std::optional<double> unit, HeightDecoder& decoder);

// At a planetocentric latitude, above the sphere through the equator. It is not above 0.
double ellipsoidAboveSphere(const Ellipsoid& body, Latitude latitude);

}  // namespace tellurion
