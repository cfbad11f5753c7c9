#include "io/rasters/other_bodies.h"

#include <cmath>

namespace tellurion {

Result<std::optional<RasterBody>> bodyOf(const Piece& piece, const RasterOptions& options,
                                         bool& stated) {
  const std::optional<Ellipsoid>& figure = piece.crs->otherFigure();
  stated = figure || !(piece.file.crs.empty() || piece.file.source.raw);
  if (options.bodyIsForced || !stated) return options.body;
  if (!figure) return std::nullopt;
  auto found = options.identify ? options.identify(piece.crs->allNames(), *figure) : std::nullopt;
  if (found) return found;
  return fail(ErrorKind::kInvalid,
              "{}: its coordinate system, {}, is for a body with a radius of {:.6g} km, and none "
              "such is known. Name the body with a prefix such as body=Moon:, or give a file that "
              "adds it before this one.",
              piece.file.source.name, piece.crs->name(), figure->equatorialRadius / 1000);
}

bool takeAsRadii(const std::vector<Swatch>& swatches, const Ellipsoid& body,
                 std::optional<double> unit, HeightDecoder& decoder) {
  const double radius = body.equatorialRadius;
  int known = 0, radii = 0;
  HeightDecoder trial = decoder;
  for (const Swatch& swatch : swatches) {
    const RasterFile& file = swatch.piece->file;
    // Such a label's unit is seldom passed on, but its offset tells.
    if (!unit && std::abs(1000 * file.offset / radius - 1) < 0.01) trial.metresPerUnit = 1000;
    for (const float value : swatch.values[0].pixels) {
      if (std::isnan(value)) continue;
      ++known;
      radii += std::abs(trial.metres(file, value) / radius - 1) < 0.4 ? 1 : 0;
    }
  }
  if (2 * radii <= known) return false;
  decoder = trial;
  decoder.zeroMetres = radius;
  return true;
}

double ellipsoidAboveSphere(const Ellipsoid& body, Latitude latitude) {
  const double equator = body.equatorialRadius, pole = body.polarRadius();
  return equator * pole /
             std::hypot(pole * std::cos(latitude.radians()),
                        equator * std::sin(latitude.radians())) -
         equator;
}

}  // namespace tellurion
