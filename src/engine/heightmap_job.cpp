#include "engine/heightmap_job.h"

#include <algorithm>
#include <atomic>
#include <bit>

#include "base/in_parallel.h"
#include "base/new_file.h"
#include "base/system.h"
#include "engine/body_crs.h"
#include "engine/graticule_heights.h"
#include "engine/invented_worlds.h"
#include "engine/output_path.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kUsualSide = 1025, kRowsAtOnce = 64, kColumnsAtOnce = 256;
constexpr double kHighestNumber = 65535;

Result<HeightmapFormat> formatOf(const World& world, const HeightmapRequest& request) {
  const auto usable =
      checkOutputPath(world, request.output, "a heightmap", {".r16", ".r32", ".f32", ".raw"});
  if (!usable) return failure(usable);
  const std::string extension = extensionOf(request.output);
  if (extension == ".raw") return request.format.value_or(HeightmapFormat::kRaw16);
  const auto named = extension == ".r16" ? HeightmapFormat::kRaw16 : HeightmapFormat::kFloat32;
  if (request.format.value_or(named) == named) return named;
  return fail(ErrorKind::kUsage, "{}: its extension and --format disagree. End its name in .raw.",
              request.output.string());
}

glm::dvec2 sidesOf(const Bounds& box, const Ellipsoid& on) {
  const LatLon middle = box.centre();
  const Ecef point = on.toEcef({middle});
  return {std::hypot(point.x, point.y) * (box.east - box.west) * kRadiansPerDegree,
          courseBetween(latLon(box.south, 0), latLon(box.north, 0), on).metres};
}

std::vector<InputSummary> elevationOf(const World& world) {
  std::vector<InputSummary> inputs;
  for (const OpenedLayer& layer : world.opened) {
    if (layer.elevation) inputs.push_back(layer.summary);
  }
  return inputs;
}

Result<HeightmapReport> planOf(const World& world, const HeightmapRequest& request) {
  const std::string name = request.output.string();
  const auto format = formatOf(world, request);
  if (!format) return failure(format);
  HeightmapReport plan{.format = *format, .header = name + ".hdr"};
  if (const auto free = checkOutputPath(world, plan.header, "a header", {".hdr"}); !free)
    return failure(free);
  if (request.range && *format != HeightmapFormat::kRaw16) {
    return fail(ErrorKind::kUsage, "{}: floats are metres, and have no range. Leave out --range.",
                name);
  }
  const std::vector<InputSummary> inputs = elevationOf(world);
  if (inputs.empty() && !hasProceduralGround(world)) {
    return fail(ErrorKind::kInvalid,
                "No input has heights on {}. Give a DEM, a pack with one, or a solid planet:SEED.",
                world.body.name);
  }
  plan.bounds = request.bounds.value_or(boundsOf(inputs));
  const auto reached = [&](const InputSummary& input) {
    return input.bounds.intersects(plan.bounds);
  };
  if (!hasProceduralGround(world) && std::ranges::none_of(inputs, reached)) {
    return fail(ErrorKind::kInvalid,
                "{}: no input has heights in that area. See where they lie with tellurion info.",
                name);
  }
  const glm::dvec2 sides = sidesOf(plan.bounds, world.body.ellipsoid);
  if (sides.x <= 0 || sides.y <= 0) {
    return fail(ErrorKind::kUsage, "{}: the area is empty. Give a larger one.", name);
  }
  const glm::dvec2 cells = sides / std::max(sides.x, sides.y) * (kUsualSide - 1.0);
  // The box round a circle is not quite square.
  const bool square = std::min(cells.x, cells.y) > 0.99 * kUsualSide;
  plan.size =
      request.size.value_or(square ? glm::ivec2(kUsualSide) : glm::max(glm::ivec2(cells + 1.5), 2));
  if (std::min(plan.size.x, plan.size.y) < 2 ||
      std::max(plan.size.x, plan.size.y) > kMaxHeightmapSide) {
    return fail(ErrorKind::kUsage,
                "{}: a heightmap has 2 to {} samples a side. Give another --size.", name,
                kMaxHeightmapSide);
  }
  plan.cellMetres = sides / glm::dvec2(plan.size - 1);
  return plan;
}

// ENVI's, which GDAL reads. Its last three lines are for people.
std::string headerOf(const HeightmapReport& map, const Body& body) {
  const Bounds& box = map.bounds;
  const glm::dvec2 step =
      glm::dvec2(box.east - box.west, box.north - box.south) / glm::dvec2(map.size - 1);
  const bool whole = map.format == HeightmapFormat::kRaw16;
  const HeightmapRange range =
      whole ? HeightmapRange{map.offset, map.offset + kHighestNumber * map.scale} : map.ground;
  return fmt::format(
      "ENVI\nsamples = {}\nlines = {}\nbands = 1\nheader offset = 0\nfile type = ENVI Standard\n"
      "data type = {}\ninterleave = bsq\nbyte order = 0\n"
      "map info = {{Geographic Lat/Lon, 1, 1, {}, {}, {}, {}{}}}\n"
      "coordinate system string = {{{}}}\ndata gain values = {{{}}}\ndata offset values = {{{}}}\n"
      "height range in metres = {{{:.3f}, {:.3f}}}\ncell size in metres = {{{:.4f}, {:.4f}}}\n"
      "terrain size in metres = {{{:.1f}, {:.1f}}}\n",
      map.size.x, map.size.y, whole ? 12 : 4, box.west - step.x / 2, box.north + step.y / 2, step.x,
      step.y, body.isEarth() ? ", WGS-84" : "", geographicCrsOf(body), map.scale, map.offset,
      range.lowest, range.highest, map.cellMetres.x, map.cellMetres.y,
      map.cellMetres.x * (map.size.x - 1), map.cellMetres.y * (map.size.y - 1));
}

template <class Value>
ByteSpan bytesOfValues(std::span<const Value> values) {
  return {reinterpret_cast<const ByteSpan::value_type*>(values.data()), values.size_bytes()};
}

// Reads the grid from the north, some rows at a time.
struct Sweep {
  Result<> run(const std::function<Result<>(std::span<const float>)>& take) {
    guessed = 0;
    for (int top = 0; top < size.y; top += kRowsAtOnce) {
      Raster<float> rows(size.x, std::min(kRowsAtOnce, size.y - top));
      const auto readPart = [&](std::size_t part, const std::stop_token& abandon) -> Result<> {
        const int left = static_cast<int>(part) * kColumnsAtOnce;
        const int count = std::min(kColumnsAtOnce, size.x - left);
        for (int y = 0; y < rows.height; ++y) {
          guessed +=
              heights.read(top + y, left, rows.row(y).subspan(left, count), guesses, abandon);
        }
        return {};
      };
      const int parts = (size.x + kColumnsAtOnce - 1) / kColumnsAtOnce;
      auto done = inParallel(parts, usableProcessors(), stop, readPart).and_then([&] {
        return take(rows.pixels);
      });
      if (!done) return done;
      const auto [lowest, highest] = std::ranges::minmax(rows.pixels);
      range = {std::min<double>(range.lowest, lowest), std::max<double>(range.highest, highest)};
      meter.advance(rows.height);
    }
    return {};
  }

  const GraticuleHeights& heights;
  glm::ivec2 size;
  std::uint8_t guesses;  // The flags of ground that no input has measured.
  ProgressMeter& meter;
  const std::stop_token& stop;
  HeightmapRange range{HUGE_VAL, -HUGE_VAL};
  std::atomic<std::size_t> guessed = 0;
};

}  // namespace

Result<HeightmapReport> writeHeightmap(const World& world, const HeightmapRequest& request,
                                       const WarningSink& warn, const ProgressSink& progress,
                                       const std::stop_token& stop) {
  auto map = planOf(world, request);
  if (!map) return map;
  double finest = HUGE_VAL;
  for (const OpenedLayer& layer : world.opened) {
    if (layer.elevation && layer.bulkBan) return tl::unexpected(*layer.bulkBan);
    if (layer.elevation) finest = std::min(finest, layer.elevation->resolutionMetres());
  }
  const GraticuleHeights heights(*world.layers, map->bounds, map->size,
                                 std::isinf(finest) ? 0 : finest);
  const bool whole = map->format == HeightmapFormat::kRaw16, twice = whole && !request.range;
  ProgressMeter meter(progress, static_cast<std::uint64_t>(map->size.y) * (twice ? 2 : 1));
  meter.setStage("Sampling heights");
  const std::uint8_t guesses = hasProceduralGround(world) ? 0 : kUnknownGround | kBuiltInGround;
  Sweep sweep{heights, map->size, guesses, meter, stop};
  if (twice) {
    const auto ranged = sweep.run([](std::span<const float>) { return Result<>(); });
    if (!ranged) return failure(ranged);
  }
  if (whole) {
    const HeightmapRange range = request.range.value_or(sweep.range);
    map->offset = range.lowest;
    map->scale = (range.highest > range.lowest ? range.highest - range.lowest : 1) / kHighestNumber;
  }

  const auto written = replaceFile(request.output, [&](NewFile& file) {
    std::vector<std::uint16_t> numbers;
    const auto writeRows = [&](std::span<const float> rows) {
      if (!whole) return file.write(bytesOfValues(rows));
      numbers.resize(rows.size());
      std::ranges::transform(rows, numbers.begin(), [&](float height) {
        return static_cast<std::uint16_t>(
            std::lround(std::clamp((height - map->offset) / map->scale, 0.0, kHighestNumber)));
      });
      return file.write(bytesOfValues<std::uint16_t>(numbers));
    };
    // Before the heights are moved into place, so that they never stand without their header.
    return sweep.run(writeRows).and_then([&] {
      map->ground = sweep.range;
      return writeFileAtomically(map->header, bytesOfValues<char>(headerOf(*map, world.body)));
    });
  });
  if (!written) return failure(written);

  if (warn && sweep.guessed > 0) {
    warn(fmt::format(
        "{}: {} of its {} samples lie in voids or outside the inputs, and are estimates.",
        request.output.string(), sweep.guessed.load(), std::int64_t{map->size.x} * map->size.y));
  }
  if (warn && request.range &&
      (map->ground.lowest < request.range->lowest ||
       map->ground.highest > request.range->highest)) {
    warn(fmt::format("{}: the ground runs from {:.1f} to {:.1f} m, and is cut off at --range.",
                     request.output.string(), map->ground.lowest, map->ground.highest));
  }
  return map;
}

}  // namespace tellurion
