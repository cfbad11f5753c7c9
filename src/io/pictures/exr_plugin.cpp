#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <Iex.h>
#include <fstream>

#include "io/pictures/encoders.h"

namespace tellurion {
namespace {

Result<> writeRows(const PictureFile& file, const RowSource& next, Imf::OStream& stream) {
  Imf::Header header(file.size.x, file.size.y);
  header.compression() = Imf::ZIP_COMPRESSION;
  if (file.whiteNits) Imf::addWhiteLuminance(header, static_cast<float>(*file.whiteNits));
  Imf::RgbaOutputFile exr(stream, header, Imf::WRITE_RGB);
  std::vector<Imf::Rgba> halves(file.size.x);
  exr.setFrameBuffer(halves.data(), 1, 0);
  return eachRow(file, next, &PictureRows::light, [&](std::span<const glm::vec3> row) -> Result<> {
    const auto half = [](float value) { return std::min(value, static_cast<float>(HALF_MAX)); };
    for (std::size_t x = 0; x < row.size(); ++x)
      halves[x] = {half(row[x].r), half(row[x].g), half(row[x].b)};
    exr.writePixels(1);
    return {};
  });
}

}  // namespace

Result<> streamExr(const PictureFile& file, const RowSource& next,
                   const std::filesystem::path& partial) {
  // The library finishes a file in a destructor, which keeps quiet about failures. The stream
  // remembers them.
  std::ofstream output(partial, std::ios::binary);
  try {
    Imf::StdOFStream stream(output, partial.c_str());
    if (Result<> written = writeRows(file, next, stream); !written) return written;
    output.close();
    if (output) return {};
  } catch (const Iex::BaseExc&) {  // NOLINT(bugprone-empty-catch)
    // errno has the cause.
  }
  return cannotWrite(file.path, {errno, std::generic_category()});
}

extern "C" {
[[gnu::visibility("default")]] decltype(&streamExr) tellurionStreamExr = streamExr;
}

}  // namespace tellurion
