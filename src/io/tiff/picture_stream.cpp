#include <cerrno>

#include "io/pictures/encoders.h"
#include "io/tiff/tiff_file.h"

namespace tellurion {
namespace {

constexpr std::int64_t kStripBytes = 512 << 10;

}  // namespace

Result<> streamTiff(const PictureFile& file, const RowSource& next,
                    const std::filesystem::path& partial, const Bytes& crsFile) {
  const auto checked = [&](bool succeeded) -> Result<> {
    if (succeeded) return {};
    return cannotWrite(file.path, {errno, std::generic_category()});
  };
  // How well it compresses is not known until it is too late.
  const std::int64_t rowBytes = std::int64_t{3} * file.size.x;
  const auto output = TiffFile::create(partial, rowBytes * file.size.y);
  if (!output) return checked(false);
  TIFF* tiff = output->get();
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, file.size.x);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, file.size.y);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 3);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(kStripBytes / rowBytes));
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, 3);
  TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  TIFFSetField(tiff, TIFFTAG_SOFTWARE, "Tellurion " TELLURION_VERSION);
  if (!file.xmp.empty()) {
    TIFFSetField(tiff, TIFFTAG_XMLPACKET, static_cast<std::uint32_t>(file.xmp.size()),
                 file.xmp.data());
  }
  if (file.mapping && !setMapping(tiff, *file.mapping, crsFile)) {
    return fail(ErrorKind::kInvalid,
                "{}: a GeoTIFF cannot hold the picture's coordinate system. Write a PNG instead.",
                file.path.string());
  }
  std::uint32_t y = 0;
  const auto write = [&](Bytes& row) {
    return checked(TIFFWriteScanline(tiff, row.data(), y++, 0) == 1);
  };
  return eachRgbRow(file, next, write).and_then([&] { return checked(TIFFFlush(tiff) == 1); });
}

extern "C" {
[[gnu::visibility("default")]] decltype(&streamTiff) tellurionStreamTiff = streamTiff;
}

}  // namespace tellurion
