#include "io/rasters/raw_heightmap.h"

#include <cpl_string.h>
#include <cpl_vsi.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <set>

#include "base/files.h"
#include "base/text.h"

namespace tellurion {
namespace {

struct NumberType {
  std::string_view name, inGdal;
  std::uint64_t bytes;
};

// Where the type is not given, the first of the first two that fits the length.
constexpr NumberType kTypes[] = {
    {"u16", "UInt16", 2}, {"f32", "Float32", 4}, {"i16", "Int16", 2}, {"u8", "Byte", 1}};

struct Shape {
  NumberType type;
  std::uint64_t width, height;
};

std::optional<Shape> shapeOf(std::uint64_t bytes, const RawLayout& given) {
  for (const NumberType& type : kTypes) {
    if (given.type.empty() ? &type > &kTypes[1] : given.type != type.name) continue;
    const std::uint64_t cells = bytes / type.bytes;
    const std::uint64_t side = std::llround(std::sqrt(cells));
    const Shape shape{type, given.size ? (*given.size)[0] : side,
                      given.size ? (*given.size)[1] : side};
    if (shape.width * shape.height * type.bytes == bytes) return shape;
  }
  return std::nullopt;
}

// Some rows from the middle.
Bytes sampleOf(const Candidate& file, std::uint64_t size) {
  Bytes bytes(std::min<std::uint64_t>(size, 1 << 16));
  const std::unique_ptr<VSILFILE, decltype(&VSIFCloseL)> in(VSIFOpenL(file.path.c_str(), "rb"),
                                                            VSIFCloseL);
  if (!in) return {};
  VSIFSeekL(in.get(), (size - bytes.size()) / 8 * 4, SEEK_SET);
  bytes.resize(VSIFReadL(bytes.data(), 1, bytes.size(), in.get()));
  return bytes;
}

// Whether the sample reads as big-endian. From cell to cell, the high byte of a height changes far
// less than the low one. Floats that hold whole numbers end in zeros, which never change either.
bool looksBigEndian(const Bytes& sample, std::size_t width) {
  std::size_t first = 0, last = 0, firstSet = 0, lastSet = 0;
  for (std::size_t i = width; i + width <= sample.size(); i += width) {
    first += sample[i] != sample[i - width] ? 1 : 0;
    last += sample[i + width - 1] != sample[i - 1] ? 1 : 0;
    firstSet += sample[i] != 0 ? 1 : 0;
    lastSet += sample[i + width - 1] != 0 ? 1 : 0;
  }
  if (width == 4 && (firstSet == 0) != (lastSet == 0)) return lastSet == 0;
  return last > 4 * first + 16 && (firstSet > 0 || width == 2);
}

// Whether 16-bit numbers pass any height, even in feet. One alone may be a stray.
bool passesEverest(const Bytes& sample, bool bigEndian) {
  int count = 0;
  for (std::size_t i = bigEndian ? 0 : 1; i < sample.size(); i += 2) {
    count += sample[i] * 256 > 32'000 ? 1 : 0;
  }
  return count > 1;
}

}  // namespace

bool isRawHeightmap(const Candidate& file) {
  const std::set<std::string> extensions{".raw", ".r16", ".r32", ".f32", ".bil", ".bin", ".flt"};
  if (!extensions.contains(extensionOf(file.name))) return false;
  return std::ranges::none_of(std::array{".hdr", ".HDR"}, [&](const char* header) {
    VSIStatBufL status;
    const auto beside = std::filesystem::path(file.path).replace_extension(header);
    return VSIStatL(beside.c_str(), &status) == 0 ||
           VSIStatL((file.path + header).c_str(), &status) == 0;
  });
}

Result<Candidate> describeRaw(Candidate file, const RawLayout& given, bool hasCrs) {
  const auto refuse = [&](const std::string& why) {
    return fail(ErrorKind::kInvalid, "{}: {}", file.name, why);
  };
  VSIStatBufL status{};
  const std::uint64_t size = VSIStatL(file.path.c_str(), &status) == 0 ? status.st_size : 0;
  const std::optional<Shape> shape = shapeOf(size, given);
  if (!shape && given.size) {
    return refuse(fmt::format(
        "its {} bytes are not {} × {} heights of {}. Check --raw-size and --raw-type.", size,
        (*given.size)[0], (*given.size)[1], given.type.empty() ? "2 or 4 bytes" : given.type));
  }
  if (!shape || !given.edges) {
    return refuse(fmt::format(
        "a RAW heightmap records neither its size nor its position. Give {}--raw-bounds "
        "WEST,SOUTH,EAST,NORTH, in degrees or with --crs, or put its .hdr file beside it.",
        shape ? "" : "--raw-size WIDTHxHEIGHT, as it is not square, and "));
  }
  const auto [west, south, east, north] = *given.edges;
  if (!hasCrs && (south < -91 || north > 91 || west < -360 || east > 360)) {
    return refuse("--raw-bounds are not degrees. Give their coordinate system with --crs.");
  }
  const Bytes sample = sampleOf(file, size);
  if (!given.bigEndian && shape->type.bytes > 1 && looksBigEndian(sample, shape->type.bytes)) {
    return refuse(
        "its numbers look big-endian. Add --byte-order big, or else --byte-order little.");
  }
  const bool bigEndian = given.bigEndian.value_or(false);
  if (given.type.empty() && !given.scale && shape->type.bytes == 2 &&
      passesEverest(sample, bigEndian)) {
    return refuse(
        "its numbers are too great to be heights. If they are signed, add --raw-type i16; if they "
        "are steps, give the height of one with --raw-scale.");
  }

  char* escaped = CPLEscapeString(file.path.c_str(), -1, CPLES_XML);
  file.path = fmt::format(
      R"(<VRTDataset rasterXSize="{}" rasterYSize="{}">{}
           <GeoTransform>{}, {}, 0, {}, 0, {}</GeoTransform>
           <VRTRasterBand dataType="{}" band="1" subClass="VRTRawRasterBand">
             <SourceFilename relativeToVRT="0">{}</SourceFilename><ByteOrder>{}</ByteOrder>
             <Scale>{}</Scale><Offset>{}</Offset>
           </VRTRasterBand></VRTDataset>)",
      shape->width, shape->height, hasCrs ? "" : "<SRS>EPSG:4326</SRS>", west,
      (east - west) / static_cast<double>(shape->width), north,
      (south - north) / static_cast<double>(shape->height), shape->type.inGdal, escaped,
      bigEndian ? "MSB" : "LSB", given.scale.value_or(1), given.offset);
  CPLFree(escaped);
  file.raw = true;
  return file;
}

}  // namespace tellurion
