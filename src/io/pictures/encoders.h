// One function for each format. Errors name PictureFile::path.
#pragma once

#include "base/new_file.h"
#include "io/pictures/picture_file.h"

namespace tellurion {

Result<> streamPng(const PictureFile& file, const RowSource& next, NewFile& output);
Result<> streamJpeg(const PictureFile& file, const RowSource& next, NewFile& output);
Result<> streamRadiance(const PictureFile& file, const RowSource& next, NewFile& output);

// These are in plug-ins. They seek, and so make the file `partial` themselves. `crsFile` is from
// geoTiffOfCrs, if there is a mapping.
Result<> streamTiff(const PictureFile& file, const RowSource& next,
                    const std::filesystem::path& partial, const Bytes& crsFile);
Result<> streamExr(const PictureFile& file, const RowSource& next,
                   const std::filesystem::path& partial);

// Calls `write` with each row of one kind, until that or the source fails.
template <class Pixel, class Write>
Result<> eachRow(const PictureFile& file, const RowSource& next, Raster<Pixel> PictureRows::*kind,
                 Write write) {
  for (int done = 0; done < file.size.y;) {
    const Result<PictureRows> rows = next();
    if (!rows) return failure(rows);
    const Raster<Pixel>& strip = (*rows).*kind;
    for (int y = 0; y < strip.height; ++y, ++done) {
      if (Result<> written = write(strip.row(y)); !written) return written;
    }
  }
  return {};
}

// The same with three bytes for each pixel, which `write` may spoil.
template <class Write>
Result<> eachRgbRow(const PictureFile& file, const RowSource& next, Write write) {
  Bytes bytes(std::size_t{3} * file.size.x);
  return eachRow(file, next, &PictureRows::colours, [&](std::span<const Rgba> row) {
    for (std::uint8_t* to = bytes.data(); const Rgba pixel : row) {
      *to++ = pixel.r;
      *to++ = pixel.g;
      *to++ = pixel.b;
    }
    return write(bytes);
  });
}

}  // namespace tellurion
