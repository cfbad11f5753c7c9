#include <gdal_priv.h>
#include <ogr_spatialref.h>

#include "engine/area.h"
#include "engine/map_export_job.h"
#include "engine/map_sheet.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

constexpr Rgba kRed{255, 0, 0, 255};

scene::Item dotAt(LatLon place, std::string name = {}) {
  return {.id = scene::newId(),
          .name = std::move(name),
          .position = {place},
          .style = {.stroke = kRed}};
}

Picture pictureOf(const std::vector<scene::Item>& items) {
  auto list = std::make_shared<std::vector<scene::ItemPtr>>();
  for (const scene::Item& item : items) list->push_back(std::make_shared<scene::Item>(item));
  return {.light = Light::kFlat,
          .scene = std::make_shared<scene::Scene>(
              scene::Scene{.layers = {{.id = scene::newId(), .items = list}}})};
}

// An MBTiles file at one level, as GDAL reads it.
class ReadBack {
 public:
  ReadBack(const std::filesystem::path& file, std::uint32_t level) {
    GDALAllRegister();
    const std::string zoom = fmt::format("ZOOM_LEVEL={}", level);
    const std::array<const char*, 3> options{zoom.c_str(), "USE_BOUNDS=NO", nullptr};
    dataset_.reset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER, nullptr, options.data()));
    if (!dataset_) throw std::runtime_error("GDAL cannot open the file");
  }

  // By PROJ.
  glm::dvec2 pixelOf(LatLon place) const {
    const OGRSpatialReference degrees(SRS_WKT_WGS84_LAT_LONG);
    const std::unique_ptr<OGRCoordinateTransformation> project(
        OGRCreateCoordinateTransformation(&degrees, dataset_->GetSpatialRef()));
    glm::dvec2 point(place.lat.degrees, place.lon.degrees);
    EXPECT_TRUE(project->Transform(1, &point.x, &point.y));
    std::array<double, 6> grid{};
    dataset_->GetGeoTransform(grid.data());
    return (point - glm::dvec2(grid[0], grid[3])) / glm::dvec2(grid[1], grid[5]);
  }

  // The centre of what `weight` finds around a pixel.
  glm::dvec2 centreNear(glm::dvec2 pixel, glm::ivec2 reach, double (*weight)(Rgba)) const {
    const glm::ivec2 whole(dataset_->GetRasterXSize(), dataset_->GetRasterYSize());
    const glm::ivec2 corner = glm::max(glm::ivec2(pixel) - reach, 0);
    const glm::ivec2 size = glm::min(glm::ivec2(pixel) + reach + 1, whole) - corner;
    Image part(size.x, size.y);
    EXPECT_EQ(
        dataset_->RasterIO(GF_Read, corner.x, corner.y, part.width, part.height, part.pixels.data(),
                           part.width, part.height, GDT_Byte, 4, nullptr, 4, 0, 1, nullptr),
        CE_None);
    glm::dvec3 sum(0);
    for (int y = 0; y < part.height; ++y) {
      for (int x = 0; x < part.width; ++x)
        sum += glm::dvec3(x + 0.5, y + 0.5, 1) * weight(part.at(x, y));
    }
    return glm::dvec2(corner) + glm::dvec2(sum) / sum.z;
  }

  std::string metadata(const char* name) const { return dataset_->GetMetadataItem(name); }

 private:
  GDALDatasetUniquePtr dataset_;
};

class MapExport : public InputTest {
 protected:
  // White all over the world.
  World blank() {
    const TestRaster white{.width = 36,
                           .height = 18,
                           .bands = 3,
                           .type = "Byte",
                           .transform = {{-180, 10, 0, 90, 0, -10}},
                           .value = [](int, int, int) { return 254; }};
    return open({"credit=Smith & <Sons>:" + writeRaster(folder / "white.tif", white)});
  }

  std::filesystem::path output = folder / "plan.mbtiles";
};

TEST_F(MapExport, GdalFindsAMarkedPointInItsPixelAtEveryLevel) {
  // At no level is it so near a tile's edge that the map would end within its dot.
  const LatLon spot = latLon(63.7516, -18.5293);
  const MapExportRequest request{.picture = pictureOf({dotAt(spot)}),
                                 .output = output,
                                 .bounds = areaAround(spot, 40),
                                 .minLevel = 0,
                                 .maxLevel = 17};
  Progress last;
  const auto report =
      valueOf(exportMap(blank(), request, [&](const Progress& now) { last = now; }));
  EXPECT_EQ(last.done, report.plan.tiles);
  EXPECT_EQ(report.bytes, std::filesystem::file_size(output));
  for (std::uint32_t level = 0; level <= 17; ++level) {
    const ReadBack map(output, level);
    const glm::dvec2 exact = map.pixelOf(spot);
    const glm::dvec2 found =
        map.centreNear(exact, {8, 8}, [](Rgba c) { return c == kRed ? 1.0 : 0.0; });
    // A symbol stands on whole pixels.
    EXPECT_NEAR(found.x, exact.x, 0.51) << level;
    EXPECT_NEAR(found.y, exact.y, 0.51) << level;
  }
  EXPECT_EQ(ReadBack(output, 17).metadata("attribution"), "Smith &amp; &lt;Sons&gt;");
  EXPECT_THAT(open({output}).inputs[0].credit, "Smith & <Sons>");
}

TEST_F(MapExport, TheGroundIsTrueWebMercatorFromTheWholeWorldToAHouse) {
  const World world = blank();
  const LatLon crossing = latLon(60, -150);
  for (const std::uint32_t level : {1, 3, 6, 12, 20}) {
    MapExportRequest request{
        .picture = pictureOf({}), .output = output, .minLevel = level, .maxLevel = level};
    request.bounds = areaAround(crossing, std::ldexp(2e6, -static_cast<int>(level)));
    request.picture.aids.grid = scene::GridKind::kLatLon;
    ASSERT_OK(exportMap(world, request));
    const ReadBack map(output, level);
    const glm::dvec2 exact = map.pixelOf(crossing);
    const auto ink = [](Rgba c) { return std::max(0.0, 254.0 - c.r); };
    EXPECT_NEAR(map.centreNear(exact + glm::dvec2(0, 4), {3, 0}, ink).x, exact.x, 0.2) << level;
    EXPECT_NEAR(map.centreNear(exact + glm::dvec2(4, 0), {0, 3}, ink).y, exact.y, 0.2) << level;
  }
}

TEST_F(MapExport, CuttingASheetChangesNoSymbolOrLabel) {
  const World world = blank();
  const MercatorWindow window{std::ldexp(kTileSize, 14), {2226176, 1471488}, {512, 512}};
  std::vector<scene::Item> items;
  items.reserve(90);
  for (int i = 0; i < 90; ++i) {
    items.push_back(
        dotAt(window.placeAt({i * 97 % 500 + 6, i * 61 % 500 + 6}), fmt::format("Team {}", i)));
  }
  Picture picture = pictureOf(items);
  picture.aids.grid = scene::GridKind::kLatLon;
  const auto sheet = valueOf(MapSheet::layOut(window, picture, world.body));
  const auto globe = valueOf(Globe::create(world, {}));
  const Image whole = valueOf(sheet->draw(*globe, {0, 0}, window.size));
  EXPECT_GT(std::ranges::count_if(whole.pixels, [](Rgba c) { return c.r < 60; }), 10'000);
  for (int i = 0; i < 16; ++i) {
    const glm::ivec2 corner = glm::ivec2(i % 4, i / 4) * 128;
    const Image part = valueOf(sheet->draw(*globe, corner, {128, 128}));
    for (int y = 0; y < 128; ++y) {
      ASSERT_TRUE(std::ranges::equal(part.row(y), whole.row(corner.y + y).subspan(corner.x, 128)))
          << i;
    }
  }
}

TEST_F(MapExport, ARingIsAGeodesicCircleOnTheMercatorMap) {
  const World world = blank();
  for (const auto& [level, metres] : {std::pair(2U, 2e6), {14U, 3e3}}) {
    scene::Item ring = dotAt(latLon(55, 10));
    ring.style.fill.a = 0;
    ring.shape = scene::Shape(scene::Ring{.outerMetres = metres});
    ASSERT_OK(exportMap(
        world,
        {.picture = pictureOf({ring}), .output = output, .minLevel = level, .maxLevel = level}));
    const ReadBack map(output, level);
    for (const double bearing : {0, 180}) {
      const glm::dvec2 exact = map.pixelOf(destination(latLon(55, 10), {metres, Degrees(bearing)}));
      const auto red = [](Rgba c) { return std::max(0.0, 1.0 * c.r - c.g); };
      EXPECT_NEAR(map.centreNear(exact, {0, 5}, red).y, exact.y, 0.5) << level << " " << bearing;
    }
  }
}

TEST_F(MapExport, AnAreaMayCrossTheAntimeridian) {
  const LatLon east = latLon(-17, -179.9), west = latLon(-17.05, 179.9);
  const MapExportRequest request{.picture = pictureOf({dotAt(east), dotAt(west)}),
                                 .output = output,
                                 .minLevel = 9,
                                 .maxLevel = 9};
  const auto report = valueOf(exportMap(blank(), request));
  EXPECT_LE(report.plan.tiles, 4);
  const ReadBack map(output, 9);
  for (const LatLon spot : {east, west}) {
    const glm::dvec2 exact = map.pixelOf(spot);
    const glm::dvec2 found =
        map.centreNear(exact, {8, 8}, [](Rgba c) { return c == kRed ? 1.0 : 0.0; });
    EXPECT_LT(glm::distance(found, exact), 0.75);
  }
}

TEST_F(MapExport, DefaultsSuitThePlanAndLimitsAreNamed) {
  const World world = open({writeRaster(folder / "dem.tif")});
  MapExportRequest request{.output = output};
  const MapExportPlan ofInputs = valueOf(planMapExport(world, request));
  EXPECT_EQ(ofInputs.bounds, world.inputs[0].bounds);
  EXPECT_EQ(ofInputs.levels, (LevelRange{12, 16}));

  request.picture = pictureOf({dotAt(latLon(47, 11)), dotAt(latLon(48, 12))});
  const MapExportPlan ofItems = valueOf(planMapExport(world, request));
  EXPECT_TRUE(ofItems.bounds.contains(latLon(46.95, 10.95)));
  EXPECT_THAT(ofItems.tiles, testing::AllOf(testing::Gt(500), testing::Le(2000)));

  const auto refused = [&] { return errorOf(planMapExport(world, request)).message; };
  request.maxLevel = 19;
  EXPECT_THAT(refused(), HasSubstr("past the limit of 100,000"));
  request.minLevel = 20;
  EXPECT_THAT(refused(), HasSubstr("no levels from 20 to 19"));
  request.bounds = Bounds{0, 86, 10, 88};
  EXPECT_THAT(refused(), HasSubstr("85°"));
  request.output = folder / "dem.tif";
  EXPECT_THAT(refused(), HasSubstr("over an input"));
}

TEST_F(MapExport, ACancelledExportLeavesTheEarlierFileAndNothingElse) {
  const World world = blank();
  writeText(output, "earlier");
  std::stop_source stop;
  const auto stopSoon = [&](const Progress& now) {
    if (now.done > 0) stop.request_stop();
  };
  const MapExportRequest request{.output = output, .bounds = Bounds{11, 47, 11.1, 47.1}};
  EXPECT_EQ(errorOf(exportMap(world, request, stopSoon, stop.get_token())).kind,
            ErrorKind::kCancelled);
  EXPECT_EQ(readText(output), "earlier");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

}  // namespace
}  // namespace tellurion
