#include "io/rasters/decoding.h"

#include <gdal_priv.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "io/rasters/collar_map.h"

namespace tellurion {
namespace {

GDALRasterBand* bandOf(const FileWindow& from, int number) {
  GDALRasterBand* band = from.dataset.GetRasterBand(number);
  return band != nullptr && from.overview ? band->GetOverview(*from.overview) : band;
}

// Asked for a row past the end of a short file, GDAL 3.6's readers of ASCII grids take time that
// doubles with each missing row. So rows are approached in small steps, and the handle keeps a note
// of how far it has come.
bool approachRow(const FileWindow& from, GDALRasterBand& band) {
  constexpr int kStep = 8;
  const std::string_view driver = from.dataset.GetDriverName();
  if (from.overview || (driver != "AAIGrid" && driver != "GRASSASCIIGrid" && driver != "ISG")) {
    return true;
  }
  const char* note = from.dataset.GetMetadataItem("ROW_REACHED", "TELLURION");
  int row = note != nullptr ? numberIn<int>(note).value_or(0) : 0;
  float cell = 0;
  while (row + kStep < from.window.y) {
    row += kStep;
    if (band.RasterIO(GF_Read, 0, row, 1, 1, &cell, 1, 1, GDT_Float32, 0, 0, nullptr) != CE_None) {
      return false;
    }
    from.dataset.SetMetadataItem("ROW_REACHED", std::to_string(row).c_str(), "TELLURION");
  }
  return true;
}

Result<> readInto(const FileWindow& from, GDALRasterBand* band, void* first, GDALDataType type,
                  GSpacing stride) {
  const auto [x, y, width, height] = from.window;
  if (band == nullptr || !approachRow(from, *band) ||
      band->RasterIO(GF_Read, x, y, width, height, first, width, height, type, stride,
                     stride * width, nullptr) != CE_None) {
    return tl::unexpected(unreadable(from.file));
  }
  return {};
}

// Sets the cells that `mask` has as zero to `hidden`.
template <class Pixel>
Result<> hide(const FileWindow& from, GDALRasterBand* mask, Raster<Pixel>& cells, Pixel hidden) {
  std::vector<std::uint8_t> shown(cells.pixels.size());
  if (auto read = readInto(from, mask, shown.data(), GDT_Byte, 1); !read) return read;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (shown[i] == 0) cells.pixels[i] = hidden;
  }
  return {};
}

template <class Pixel>
Result<> applyMask(const FileWindow& from, Raster<Pixel>& cells, Pixel hidden) {
  if (!from.file.masked) return {};
  return hide(from, bandOf(from, from.file.bands.values[0])->GetMaskBand(), cells, hidden);
}

std::uint8_t& channel(Rgba& colour, std::size_t index) {
  return index == 0 ? colour.r : index == 1 ? colour.g : colour.b;
}

Result<> readPaletted(const FileWindow& from, Image& image) {
  const auto indices = readValues(from, from.file.bands.values[0]);
  if (!indices) return failure(indices);
  const std::vector<Rgba>& palette = from.file.palette;
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    const float index = indices->pixels[i];
    if (!from.file.overlay.empty()) {
      image.pixels[i] = colourOf(index, from.file.overlay);
    } else if (index >= 0 && index < static_cast<float>(palette.size())) {
      image.pixels[i] = palette[static_cast<std::size_t>(index)];
    }
  }
  return {};
}

// A pixel is void only if all its bands are: a dark colour may have one band at nodata.
Result<> readBytes(const FileWindow& from, Image& image) {
  const std::vector<int>& bands = from.file.bands.values;
  for (std::size_t c = 0; c < bands.size(); ++c) {
    auto read = readInto(from, bandOf(from, bands[c]), &channel(image.pixels[0], c), GDT_Byte,
                         sizeof(Rgba));
    if (!read) return read;
  }
  const float nodata = from.file.nodata.value_or(-1);
  const int empty = nodata >= 0 && nodata <= 255 ? static_cast<int>(nodata) : -1;
  const bool grey = bands.size() == 1;
  for (Rgba& pixel : image.pixels) {
    if (grey) pixel.g = pixel.b = pixel.r;
    pixel.a = pixel.r == empty && pixel.g == empty && pixel.b == empty ? 0 : 255;
  }
  return applyMask(from, image, Rgba{});
}

Result<> readStretched(const FileWindow& from, const ColourDecoder& stretch, Image& image) {
  const std::vector<int>& bands = from.file.bands.values;
  for (std::size_t c = 0; c < bands.size(); ++c) {
    const auto values = readValues(from, bands[c]);
    if (!values) return failure(values);
    const float gain = 255 / (stretch.white[c] - stretch.black[c]);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      float level = (values->pixels[i] - stretch.black[c]) * gain;
      if (std::isnan(level) || values->pixels[i] == stretch.collar) continue;
      if (stretch.gamma != 1 && level > 0) level = 255 * std::pow(level / 255, 1 / stretch.gamma);
      channel(image.pixels[i], c) = static_cast<std::uint8_t>(std::clamp(level + .5F, 0.F, 255.F));
      image.pixels[i].a = 255;
    }
  }
  if (bands.size() == 1) {
    for (Rgba& pixel : image.pixels) pixel.g = pixel.b = pixel.r;
  }
  return {};
}

Result<> applyAlpha(const FileWindow& from, Image& image) {
  GDALRasterBand* band = bandOf(from, from.file.bands.alpha);
  std::vector<std::uint16_t> alpha(image.pixels.size());
  if (auto read = readInto(from, band, alpha.data(), GDT_UInt16, 2); !read) return read;
  const bool wide = band->GetRasterDataType() == GDT_UInt16;
  for (std::size_t i = 0; i < alpha.size(); ++i) {
    // Sixteen-bit files use either 255 or 65535 for opaque.
    const int opacity = wide && alpha[i] > 255 ? alpha[i] >> 8 : std::min<int>(alpha[i], 255);
    image.pixels[i].a = static_cast<std::uint8_t>(image.pixels[i].a * opacity / 255);
  }
  return {};
}

Result<Image> coloursOf(const FileWindow& from, const ColourDecoder& decoder) {
  const BandLayout& bands = from.file.bands;
  Image image(from.window.width, from.window.height);
  Result<> read = bands.paletted      ? readPaletted(from, image)
                  : decoder.stretched ? readStretched(from, decoder, image)
                                      : readBytes(from, image);
  if (read && decoder.useAlpha && bands.alpha != 0) read = applyAlpha(from, image);
  if (!read) return failure(read);
  return image;
}

}  // namespace

Result<Raster<float>> readValues(const FileWindow& from, int band) {
  Raster<float> values(from.window.width, from.window.height);
  const auto read =
      readInto(from, bandOf(from, band), values.pixels.data(), GDT_Float32, 4).and_then([&] {
        return applyMask(from, values, NAN);
      });
  if (!read) return failure(read);
  const float nodata = from.file.nodata.value_or(NAN);
  for (float& value : values.pixels) {
    value = value == nodata || std::abs(value) > 1e30F ? NAN : value;
  }
  return values;
}

double HeightDecoder::metres(const RasterFile& file, double value) const {
  return (value * file.scale + file.offset) * file.metresPerUnit.value_or(metresPerUnit) *
             (depths ? -1 : 1) -
         zeroMetres;
}

Result<Raster<float>> HeightDecoder::operator()(const FileWindow& from) const {
  const RasterFile& file = from.file;
  auto heights = readValues(from, file.bands.values[0]);
  if (!heights) return heights;
  if (file.bands.alpha != 0) {
    const auto hidden = hide(from, bandOf(from, file.bands.alpha), *heights, NAN);
    if (!hidden) return failure(hidden);
  }
  const double zero = metres(file, 0);
  const double step = metres(file, 1) - zero;
  // Scaled integers use their whole range.
  if (!file.nodata && file.scale == 1) {
    const float alsoVoid = trenches ? NAN : kVoidOrTrench;
    for (float& value : heights->pixels) {
      value = isCustomaryVoid(value) || value == alsoVoid ? NAN : value;
    }
  }
  if (zero != 0 || step != 1) {
    for (float& value : heights->pixels) value = static_cast<float>(zero + step * value);
  }
  return heights;
}

Result<Image> ColourDecoder::operator()(const FileWindow& from) const {
  const auto decode = [&](const FileWindow& window) { return coloursOf(window, *this); };
  Result<Image> image = decode(from);
  if (!image || !collars) return image;
  if (const auto hidden = collars->hide(from, decode, *image); !hidden) return failure(hidden);
  return image;
}

}  // namespace tellurion
