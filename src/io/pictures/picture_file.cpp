#include "io/pictures/picture_file.h"

#include "io/geotiff.h"
#include "io/pictures/encoders.h"
#include "io/plugin_entry.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// GDAL reads only a file that starts with its own element.
constexpr std::string_view kAuxStart = "<PAMDataset>\n  <!-- Written by Tellurion. -->\n";

Result<> writeText(const fs::path& path, const std::string& text) {
  return writeFileAtomically(path, Bytes(text.begin(), text.end()));
}

Result<> writeSidecars(const std::vector<fs::path>& paths, const GridMapping& mapping) {
  const Affine& a = mapping.affine.value();
  // A world file tells where the centre of the first pixel is.
  const std::string world = fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n", a[1], a[4], a[2], a[5],
                                        a[0] + (a[1] + a[2]) / 2, a[3] + (a[4] + a[5]) / 2);
  const std::string aux = fmt::format(
      "{}  <SRS>{}</SRS>\n  <GeoTransform>{}, {}, {}, {}, {}, {}</GeoTransform>\n</PAMDataset>\n",
      kAuxStart, mapping.crs, a[0], a[1], a[2], a[3], a[4], a[5]);
  return writeText(paths[1], aux).and_then([&] { return writeText(paths[0], world); });
}

// They would place the new picture where the old one was. Other programs' files are left alone.
void removeOwnSidecars(const std::vector<fs::path>& paths) {
  const Bytes aux = readFile(paths[1]).value_or(Bytes());
  if (!std::string(aux.begin(), aux.end()).starts_with(kAuxStart)) return;
  std::error_code ignored;
  for (const fs::path& path : paths) fs::remove(path, ignored);
}

Result<> writeWithSidecars(const PictureFile& file, const RowSource& next,
                           decltype(&streamPng) stream) {
  const std::vector<fs::path> sidecars = sidecarsOf(file.path);
  bool drawn = false;
  Result<> written = replaceFile(file.path, [&](NewFile& output) {
    return stream(file, next, output).and_then([&] {
      drawn = true;
      return file.mapping ? writeSidecars(sidecars, *file.mapping) : Result<>();
    });
  });
  if (file.mapping ? drawn && !written : written.has_value()) removeOwnSidecars(sidecars);
  return written;
}

Result<> writeWithPlugin(const PictureFile& file, const RowSource& next) {
  const fs::path partial = partialBeside(file.path);
  const auto exr = [&] {
    return fromPlugin<decltype(streamExr)>("tellurionStreamExr", "exr").and_then([&](auto stream) {
      return stream(file, next, partial);
    });
  };
  const auto tiff = [&](const Bytes& crsFile) {
    return fromPlugin<decltype(streamTiff)>("tellurionStreamTiff", "tiff")
        .and_then([&](auto stream) { return stream(file, next, partial, crsFile); });
  };
  Result<> written = holdsLight(file.path) ? exr()
                     : file.mapping        ? geoTiffOfCrs(file.mapping->crs).and_then(tiff)
                                           : tiff({});
  if (written) written = moveIntoPlace(partial, file.path);
  std::error_code ignored;
  if (!written) fs::remove(partial, ignored);
  return written;
}

}  // namespace

bool holdsLight(const fs::path& path) {
  return extensionOf(path) == ".hdr" || extensionOf(path) == ".exr";
}

std::vector<fs::path> sidecarsOf(const fs::path& path) {
  const std::string extension = extensionOf(path);
  const char* world = extension == ".png"    ? ".pgw"
                      : extension == ".jpg"  ? ".jgw"
                      : extension == ".jpeg" ? ".jpegw"
                                             : nullptr;
  if (world == nullptr) return {};
  return {fs::path(path).replace_extension(world), path.string() + ".aux.xml"};
}

Result<> writePicture(const PictureFile& file, const RowSource& next) {
  const std::string extension = extensionOf(file.path);
  if (!sidecarsOf(file.path).empty())
    return writeWithSidecars(file, next, extension == ".png" ? streamPng : streamJpeg);
  if (extension != ".hdr") return writeWithPlugin(file, next);
  return replaceFile(file.path,
                     [&](NewFile& output) { return streamRadiance(file, next, output); });
}

}  // namespace tellurion
