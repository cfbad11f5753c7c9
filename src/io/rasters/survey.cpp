#include "io/rasters/survey.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/rasters/collar_map.h"
#include "io/rasters/gdal_setup.h"
#include "io/rasters/mosaic_reader.h"

namespace tellurion {
namespace {

constexpr std::size_t kFilesSurveyed = 6;

// The last swatch holds the last cell, which a file that is cut short lacks.
Result<> surveyPiece(const Piece& piece, int across, DatasetPool& pool,
                     std::vector<Swatch>& swatches) {
  const RasterFile& file = piece.file;
  takeNetworkRefusal();
  const DatasetPool::Lease dataset = pool.lease(file.source.path);
  if (!dataset) return tl::unexpected(unreadable(file));
  // From a server, a small overview costs far less than blocks from all over the file.
  std::optional<int> overview;
  for (int i = 0; file.source.remote && i < std::ssize(file.overviews); ++i) {
    if (std::max(file.overviews[i].x, file.overviews[i].y) >= 256) overview = i;
  }
  glm::ivec2 reach = overview ? file.overviews[*overview] : file.size;
  const glm::dvec2 scale = glm::dvec2(file.size) / glm::dvec2(reach);
  if (file.sequential && file.cells() > kSmallGridCells) {
    reach.y = std::max(1, static_cast<int>(kQuickCells / file.size.x));
  }
  if (file.cells() > kSmallGridCells && 1.0 * file.blockSize.x * file.blockSize.y > 1 << 17) {
    across = std::min(across, 4);
  }
  std::vector<int> bands = file.bands.values;
  if (file.bands.alpha != 0) bands.push_back(file.bands.alpha);
  const glm::ivec2 size = glm::min(reach, glm::ivec2(64, 8));
  for (int i = 0; i <= across * across; ++i) {
    const glm::dvec2 at = i < across * across
                              ? (glm::dvec2(i % across, i / across) + 0.5) / (1.0 * across)
                              : glm::dvec2(1);
    const glm::ivec2 corner(at * glm::dvec2(reach - size));
    Swatch swatch{&piece, piece.corner + glm::ivec2(glm::dvec2(corner) * scale)};
    for (const int band : bands) {
      auto values =
          readValues({*dataset, file, {corner.x, corner.y, size.x, size.y}, overview}, band);
      if (!values) return failure(values);
      swatch.values.push_back(std::move(*values));
    }
    swatches.push_back(std::move(swatch));
  }
  return {};
}

std::vector<float> sortedValues(const std::vector<Swatch>& swatches, std::size_t band) {
  std::vector<float> values;
  for (const Swatch& swatch : swatches) {
    const std::vector<float>& pixels = swatch.values[band].pixels;
    std::copy_if(pixels.begin(), pixels.end(), std::back_inserter(values),
                 [](float value) { return !std::isnan(value) && !isCustomaryVoid(value); });
  }
  std::sort(values.begin(), values.end());
  return values;
}

float percentile(std::span<const float> sorted, double percent) {
  if (sorted.empty()) return 0;
  return sorted[std::lround(percent / 100 * static_cast<double>(sorted.size() - 1))];
}

// Mean first and second differences along the rows.
struct Texture {
  double step = 0, bend = 0;
};

Texture textureOf(const std::vector<Swatch>& swatches) {
  Texture total;
  double count = 0;
  for (const Swatch& swatch : swatches) {
    const Raster<float>& values = swatch.values[0];
    for (int y = 0; y < values.height; ++y) {
      for (int x = 2; x < values.width; ++x) {
        const float step = values.at(x, y) - values.at(x - 1, y);
        const float bend = step - (values.at(x - 1, y) - values.at(x - 2, y));
        if (std::isnan(bend)) continue;
        total = {total.step + std::abs(step), total.bend + std::abs(bend)};
        ++count;
      }
    }
  }
  return count > 0 ? Texture{total.step / count, total.bend / count} : total;
}

// Satellite scenes lie tilted in a collar of 0 or 1, which they often fail to declare.
std::optional<float> collarOf(const std::vector<Swatch>& swatches) {
  if (swatches.empty() || swatches.back().piece->file.nodata) return std::nullopt;
  const Swatch& corner = swatches.back();
  const float first = corner.values[0].pixels[0];
  const auto isCollar = [&](const Raster<float>& band) {
    return std::ranges::all_of(band.pixels, [&](float value) { return value == first; });
  };
  if (first <= 1 && std::ranges::all_of(corner.values, isCollar)) return first;
  return std::nullopt;
}

float customaryWhite(SampleType type, float brightest) {
  if (brightest > 255) return 65535;
  return type == SampleType::kOther && brightest <= 1 ? 1 : 255;
}

// Aerial photos often have their infrared band tagged as alpha. Real alpha is mostly clear,
// opaque or one value.
bool isInfrared(const std::vector<float>& sorted) {
  return percentile(sorted, 25) > 0 && percentile(sorted, 90) < 255 &&
         std::set<float>(sorted.begin(), sorted.end()).size() > 32;
}

}  // namespace

Result<std::vector<Swatch>> survey(const Mosaic& mosaic, DatasetPool& pool) {
  const std::size_t files = std::min(mosaic.pieces.size(), kFilesSurveyed);
  std::vector<Swatch> swatches;
  for (std::size_t i = 0; i < files; ++i) {
    const Piece& piece = mosaic.pieces[(2 * i + 1) * mosaic.pieces.size() / (2 * files)];
    const auto surveyed = surveyPiece(piece, files == 1 ? 6 : 3, pool, swatches);
    if (!surveyed && files == 1) return failure(surveyed);
  }
  return swatches;
}

LayerKind detectKind(const Piece& piece, const std::vector<Swatch>& swatches, double cellMetres) {
  const RasterFile& file = piece.file;
  if (file.source.raw) return LayerKind::kElevation;
  if (file.bands.values.size() > 1 || file.bands.paletted) return LayerKind::kImagery;
  if (file.metresPerUnit || piece.crs->vertical().datum) return LayerKind::kElevation;
  // Reflectance is scaled by 0.0001 or less.
  if (file.scale != 1 || file.offset != 0) {
    return std::abs(file.scale) > 2e-4 ? LayerKind::kElevation : LayerKind::kImagery;
  }
  if (file.bands.type == SampleType::kByte) return LayerKind::kImagery;
  if (file.bands.type == SampleType::kOther) return LayerKind::kElevation;

  // Satellite bands and DEMs both come as unsigned 16 bits. Ground is lower than Everest and
  // seldom steeper than 45°. In any unit it is smooth: a slope carries on to the next cell.
  const auto [step, bend] = textureOf(swatches);
  const bool likeMetres = percentile(sortedValues(swatches, 0), 98) < 9000 && step < cellMetres;
  const bool smooth = bend < step;
  return likeMetres || smooth ? LayerKind::kElevation : LayerKind::kImagery;
}

ColourDecoder colourDecoderFor(const RasterFile& file, const std::vector<Swatch>& swatches,
                               const RasterSettings& settings) {
  ColourDecoder decoder;
  const std::size_t channels = file.bands.values.size();
  if (file.bands.alpha != 0 && channels == 3 && file.format == "GeoTIFF") {
    decoder.useAlpha = !isInfrared(sortedValues(swatches, channels));
  }
  if (settings.collar) decoder.collars = std::make_shared<CollarMap>(*settings.collar);
  decoder.gamma = static_cast<float>(settings.gamma);
  const bool bytes = file.bands.type == SampleType::kByte;
  decoder.stretched = !bytes || settings.stretch || settings.gamma != 1;
  if (!decoder.stretched) return decoder;
  const Stretch stretch = settings.stretch.value_or(bytes ? Stretch{0, 255, false} : Stretch{});
  if (file.bands.type == SampleType::kUnsigned16) decoder.collar = collarOf(swatches);
  for (std::size_t c = 0; c < channels; ++c) {
    const std::vector<float> all = sortedValues(swatches, c);
    // The lowest value is often a collar around the scene.
    const std::span<const float> scene(std::upper_bound(all.begin(), all.end(), percentile(all, 0)),
                                       all.end());
    decoder.black[c] =
        stretch.percentiles ? percentile(scene, stretch.black) : static_cast<float>(stretch.black);
    decoder.white[c] =
        stretch.percentiles ? percentile(scene, stretch.white) : static_cast<float>(stretch.white);
    if (decoder.white[c] > decoder.black[c]) continue;
    // With nothing to stretch, the numbers are taken to fill their customary range.
    decoder.black[c] = 0;
    decoder.white[c] = customaryWhite(file.bands.type, percentile(all, 100));
  }
  return decoder;
}

bool reachesTrenches(const std::vector<Swatch>& swatches) {
  const std::vector<float> values = sortedValues(swatches, 0);
  return std::any_of(values.begin(), values.end(),
                     [](float value) { return value < kTrenchMetres && value != kVoidOrTrench; });
}

}  // namespace tellurion
