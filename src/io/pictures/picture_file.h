// Pictures of any size, written a few rows at a time.
#pragma once

#include <glm/vec3.hpp>

#include "base/files.h"
#include "io/grid_mapping.h"
#include "tiles/raster.h"

namespace tellurion {

// Whole rows, of one kind.
struct PictureRows {
  Image colours;            // Opaque.
  Raster<glm::vec3> light;  // Linear, finite and not negative, with 1 for white.
};

// Gives the next rows, from the top.
using RowSource = std::function<Result<PictureRows>()>;

struct PictureFile {
  std::filesystem::path path;
  glm::ivec2 size;
  std::optional<GridMapping> mapping;  // With WKT and an affine. Not for light.
  std::string xmp;                     // A packet, or empty. Not for light.
  std::optional<double> whiteNits;     // The luminance of a light of 1, in cd/m².
};

inline const std::vector<std::string_view> kPictureExtensions{".png",  ".jpg", ".jpeg", ".tif",
                                                              ".tiff", ".hdr", ".exr"};

// Whether its rows must be of light.
bool holdsLight(const std::filesystem::path& path);

// The files that place a PNG or a JPEG: its world file, and GDAL's .aux.xml.
std::vector<std::filesystem::path> sidecarsOf(const std::filesystem::path& path);

// The path ends in one of kPictureExtensions. The file appears whole or not at all, and the
// sidecars of a picture that it replaces go with that.
[[nodiscard]] Result<> writePicture(const PictureFile& file, const RowSource& next);

}  // namespace tellurion
