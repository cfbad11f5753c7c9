#include <libdeflate.h>

#include "base/in_parallel.h"
#include "base/text.h"
#include "io/tiff/tiff_file.h"
#include "io/tiff/tiff_plugin.h"

namespace tellurion {
namespace {

using Type = GeoTiffContents::Type;

constexpr std::size_t kStripBytes = std::size_t{256} << 10;

std::string escaped(std::string_view text) {
  std::string xml;
  for (const char letter : text) {
    if (letter == '&') {
      xml += "&amp;";
    } else if (letter == '<') {
      xml += "&lt;";
    } else if (letter == '>') {
      xml += "&gt;";
    } else {
      xml += letter >= 0 && letter < ' ' ? ' ' : letter;
    }
  }
  return xml;
}

// GDAL escapes each value before it makes XML of them, and so undoes that twice.
std::string metadataOf(const GeoTiffContents& contents) {
  std::string xml = "<GDALMetadata>\n";
  const auto add = [&](std::string_view name, std::string_view more, const std::string& value) {
    if (value.empty()) return;
    xml += fmt::format("  <Item name=\"{}\"{}>{}</Item>\n", name, more, escaped(escaped(value)));
  };
  for (const auto& [name, value] : contents.metadata) add(name, "", value);
  add("DESCRIPTION", R"( sample="0" role="description")", contents.description);
  add("UNITTYPE", R"( sample="0" role="unittype")", contents.unit);
  return xml + "</GDALMetadata>\n";
}

template <class Value>
void setValues(TIFF* tiff, std::uint32_t tag, const std::vector<Value>& values) {
  if (!values.empty()) TIFFSetField(tiff, tag, static_cast<int>(values.size()), values.data());
}

void setPosition(TIFF* tiff, const GridMapping& mapping) {
  if (!mapping.affine) {
    std::vector<double> ties;
    for (const auto& [cell, map] : mapping.controlPoints)
      ties.insert(ties.end(), {cell.x, cell.y, 0, map.x, map.y, 0});
    setValues(tiff, kTiePointsTag, ties);
  } else if (const Affine& a = *mapping.affine; a[2] == 0 && a[4] == 0 && a[1] > 0 && a[5] < 0) {
    setValues<double>(tiff, kPixelScaleTag, {a[1], -a[5], 0});
    setValues<double>(tiff, kTiePointsTag, {0, 0, 0, a[0], a[3], 0});
  } else {
    setValues<double>(tiff, kTransformationTag,
                      {a[1], a[2], 0, a[0], a[4], a[5], 0, a[3], 0, 0, 0, 0, 0, 0, 0, 1});
  }
}

bool setCrs(TIFF* tiff, const std::string& crs, Bytes crsFile) {
  if (crsFile.empty()) {
    const auto code = numberIn<std::uint16_t>(crs.substr(crs.find(':') + 1));
    if (!code) return false;
    const bool degrees = *code == kWgs84Code;
    // A header, and then each key with where its value is, their count and the value.
    setValues<std::uint16_t>(tiff, kGeoKeysTag,
                             {1, 1, 0, 3,                                                     //
                              kModelKey, 0, 1, degrees ? kGeographicModel : kProjectedModel,  //
                              kRasterKey, 0, 1, kPixelIsArea,                                 //
                              degrees ? kGeographicKey : kProjectedKey, 0, 1, *code});
    return true;
  }
  const auto model = TiffFile::inMemory(crsFile, "rm");
  if (!model || model->shorts(kGeoKeysTag).empty()) return false;
  setValues(tiff, kGeoKeysTag, model->shorts(kGeoKeysTag));
  setValues(tiff, kGeoNumbersTag, model->doubles(kGeoNumbersTag));
  if (const std::string text = model->text(kGeoTextTag); !text.empty())
    TIFFSetField(tiff, kGeoTextTag, text.c_str());
  return true;
}

void setPalette(TIFF* tiff, const std::vector<Rgba>& palette, int bits) {
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
               palette.empty() ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_PALETTE);
  if (palette.empty()) return;
  std::vector<std::uint16_t> red(std::size_t{1} << bits), green = red, blue = red;
  const auto wide = [](std::uint8_t level) { return static_cast<std::uint16_t>(level * 257); };
  for (std::size_t i = 0; i < std::min(palette.size(), red.size()); ++i) {
    red[i] = wide(palette[i].r);
    green[i] = wide(palette[i].g);
    blue[i] = wide(palette[i].b);
  }
  TIFFSetField(tiff, TIFFTAG_COLORMAP, red.data(), green.data(), blue.data());
}

Result<Bytes> deflated(ByteSpan bytes) {
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(1), libdeflate_free_compressor);
  if (!compressor) return fail(ErrorKind::kUnavailable, "there is not enough memory");
  thread_local Bytes room;
  room.resize(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()));
  const std::size_t size = libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                                    room.data(), room.size());
  return Bytes(room.data(), room.data() + size);
}

}  // namespace

bool setMapping(TIFF* tiff, const GridMapping& mapping, const Bytes& crsFile) {
  setPosition(tiff, mapping);
  return setCrs(tiff, mapping.crs, crsFile);
}

Result<Bytes> encodeWithLibtiff(const GeoTiffContents& contents, const Bytes& crsFile,
                                int threads) {
  const int bits = contents.type == Type::kByte ? 8 : contents.type == Type::kFloat ? 32 : 16;
  const std::size_t rowBytes = static_cast<std::size_t>(contents.size.x) * bits / 8;
  const std::size_t rows = std::max<std::size_t>(kStripBytes / rowBytes, 1);
  std::vector<Bytes> strips((contents.size.y + rows - 1) / rows);
  const auto compressed = inParallel(strips.size(), threads, {}, [&](std::size_t i, const auto&) {
    const ByteSpan rest = contents.cells.subspan(i * rows * rowBytes);
    return deflated(rest.first(std::min(rest.size(), rows * rowBytes))).map([&](Bytes strip) {
      strips[i] = std::move(strip);
    });
  });
  if (!compressed) return failure(compressed);
  std::size_t total = 0;
  for (const Bytes& strip : strips) total += strip.size();

  Bytes bytes;
  bytes.reserve(total + kStripBytes);
  auto file = TiffFile::inMemory(bytes, total > kMostClassicBytes ? "w8" : "w");
  if (!file) return fail(ErrorKind::kUnavailable, "libtiff cannot write it");
  TIFF* tiff = file->get();
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, contents.size.x);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, contents.size.y);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
  TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField(tiff, TIFFTAG_SOFTWARE, "Tellurion " TELLURION_VERSION);
  if (!contents.credit.empty()) TIFFSetField(tiff, TIFFTAG_COPYRIGHT, contents.credit.c_str());
  TIFFSetField(tiff, kNodataTag, bits == 8 ? "255" : bits == 16 ? "65535" : "nan");
  TIFFSetField(tiff, kMetadataTag, metadataOf(contents).c_str());
  setPalette(tiff, contents.palette, bits);
  if (!setMapping(tiff, contents.mapping, crsFile)) {
    return fail(ErrorKind::kInvalid,
                "a GeoTIFF cannot hold the DEM's coordinate system. Write another format");
  }
  bool written = true;
  for (std::uint32_t i = 0; i < strips.size() && written; ++i) {
    written = TIFFWriteRawStrip(tiff, i, strips[i].data(), std::ssize(strips[i])) >= 0;
    strips[i] = Bytes();
  }
  if (!written || TIFFFlush(tiff) == 0)
    return fail(ErrorKind::kUnavailable, "libtiff cannot write it");
  file = nullptr;
  return bytes;
}

}  // namespace tellurion
