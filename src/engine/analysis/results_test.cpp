#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include <random>

#include "engine/analysis/result_key.h"
#include "engine/analysis/result_layer.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"
#include "io/zip_archive.h"
#include "render/text/owned.h"
#include "scene/scene_file.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

constexpr int kSide = 40;
constexpr Rgba kGreen{40, 200, 90, 255}, kBlue{20, 40, 220, 255};

struct TestGrid {
  const char* name;
  const char* crs;
  std::array<double, 6> transform;

  friend std::ostream& operator<<(std::ostream& out, const TestGrid& grid) {
    return out << grid.name;
  }
};

const TestGrid kBavaria{"Degrees", "EPSG:4326", {11, 0.001, 0, 48.2, 0, -0.001}};

class ResultTest : public InputTest {
 protected:
  // Cells of 0, 1 and 2 at random, which touch at their corners in every way.
  void make(const TestGrid& grid) {
    grid_ = grid;
    world = open({writeRaster(
        folder / "dem.tif",
        {.width = kSide, .height = kSide, .crs = grid.crs, .transform = grid.transform})});
    const Disc disc{placeOf(kSide / 2.0 + 0.5, kSide / 2.0 + 0.5), 100};
    Raster<std::uint8_t> cells(kSide, kSide);
    std::mt19937 random(5);
    for (std::uint8_t& value : cells.pixels)
      value = std::array<std::uint8_t, 6>{0, 1, 1, 1, 1, 2}[random() % 6];
    result = {.ground = valueOf(groundAround(world, {&disc, 1})),
              .window = {0, 0, kSide, kSide},
              .cells = cells,
              .title = "Test",
              .legend = {{0, {}, "Hidden"}, {1, kGreen, "One"}, {2, kBlue, "Two \"2\""}},
              .parameters = {{"OBSERVER", "<b>Fell</b> & co"}},
              .sites = {{"<img src=x>", disc.centre, MslHeight(500), MslHeight(502)}}};
  }

  // By GDAL, from the grid's corner.
  LatLon placeOf(double column, double row) {
    if (!toDegrees_) {
      const auto crsOf = [](const char* text) {
        OwnedHandle<void, OSRDestroySpatialReference> crs(OSRNewSpatialReference(nullptr));
        OSRSetFromUserInput(crs.get(), text);
        OSRSetAxisMappingStrategy(crs.get(), OAMS_TRADITIONAL_GIS_ORDER);
        return crs;
      };
      toDegrees_.reset(
          OCTNewCoordinateTransformation(crsOf(grid_.crs).get(), crsOf("EPSG:4326").get()));
    }
    double x = 0, y = 0;
    GDALApplyGeoTransform(grid_.transform.data(), column, row, &x, &y);
    OCTTransform(toDegrees_.get(), 1, &x, &y, nullptr);
    return latLon(y, std::remainder(x, 360));
  }

  struct Polygon {
    std::string label;
    OwnedHandle<void, OGR_G_DestroyGeometry> geometry;
    OGREnvelope box;
  };

  std::vector<Polygon> polygons() {
    EXPECT_TRUE(writeResult(world, result, folder / "out.geojson"));
    GDALDatasetH file =
        GDALOpenEx((folder / "out.geojson").c_str(), GDAL_OF_VECTOR, nullptr, nullptr, nullptr);
    std::vector<Polygon> all;
    while (OGRFeatureH feature = OGR_L_GetNextFeature(GDALDatasetGetLayer(file, 0))) {
      all.push_back({OGR_F_GetFieldAsString(feature, 0)});
      all.back().geometry.reset(OGR_F_StealGeometry(feature));
      OGR_G_GetEnvelope(all.back().geometry.get(), &all.back().box);
      OGR_F_Destroy(feature);
    }
    GDALClose(file);
    return all;
  }

  static std::string labelsAt(const std::vector<Polygon>& all, LatLon place) {
    const OwnedHandle<void, OGR_G_DestroyGeometry> point(OGR_G_CreateGeometry(wkbPoint));
    const double x = place.lon.degrees, y = place.lat.degrees;
    OGR_G_SetPoint_2D(point.get(), 0, x, y);
    std::string labels;
    for (const auto& [label, geometry, box] : all) {
      if (x >= box.MinX && x <= box.MaxX && y >= box.MinY && y <= box.MaxY &&
          OGR_G_Contains(geometry.get(), point.get()) != 0)
        labels += label;
    }
    return labels;
  }

  // As KML's LatLonBox places a picture.
  Rgba shownAt(const scene::Scene& scene, LatLon place) {
    for (const scene::ItemPtr& item : *scene.layers[0].items) {
      const auto* ground = item->as<scene::GroundImage>();
      if (ground == nullptr) continue;
      const LatLon low = ground->corners[0], high = ground->corners[2];
      const auto east = [&](LatLon to) {
        return std::fmod(to.lon.degrees - low.lon.degrees + 720, 360);
      };
      const double u = east(place) / east(high);
      const double v =
          (high.lat.degrees - place.lat.degrees) / (high.lat.degrees - low.lat.degrees);
      if (u >= 1 || v < 0 || v >= 1) continue;
      Image& image = decoded_[ground->image];
      if (image.empty()) image = valueOf(decodeImage(*scene.images.at(ground->image)));
      return image.at(static_cast<int>(u * image.width), static_cast<int>(v * image.height));
    }
    return {};
  }

  World world;
  ResultRaster result;

 private:
  TestGrid grid_{};
  OwnedHandle<void, OCTDestroyCoordinateTransformation> toDegrees_;
  std::map<std::string, Image> decoded_;
};

class ResultOnGrid : public ResultTest, public testing::WithParamInterface<TestGrid> {
 protected:
  ResultOnGrid() { make(GetParam()); }
};

INSTANTIATE_TEST_SUITE_P(
    All, ResultOnGrid,
    testing::Values(kBavaria, TestGrid{"ZoneEdge", "EPSG:32632", {720e3, 30, 0, 5340e3, 0, -30}},
                    TestGrid{"SouthUp", "EPSG:32632", {650e3, 30, 0, 5340e3, 0, 30}},
                    TestGrid{"Antimeridian", "EPSG:32660", {634e3, 100, 0, 7324e3, 0, -100}},
                    TestGrid{
                        "AntimeridianInDegrees", "EPSG:4326", {179.98, 0.001, 0, 67, 0, -0.001}},
                    TestGrid{"NearPole", "EPSG:3031", {-2030, 100, 0, -100e3, 0, -100}}),
    [](const auto& tested) { return tested.param.name; });

TEST_P(ResultOnGrid, PolygonsAreValidAndFollowTheCellsEdges) {
  const std::vector<Polygon> all = polygons();
  int holes = 0;
  for (const Polygon& polygon : all) {
    EXPECT_TRUE(OGR_G_IsValid(polygon.geometry.get()));
    EXPECT_GE(polygon.box.MinX, -180);
    EXPECT_LE(polygon.box.MaxX, 180);
    EXPECT_LT(polygon.box.MaxX - polygon.box.MinX, 10);
    holes += OGR_G_GetGeometryCount(polygon.geometry.get()) - 1;
  }
  EXPECT_GT(holes, 20);
  for (int i = 0; i < kSide * kSide; i += 3) {
    const int x = i % kSide, y = i / kSide;
    const LatLon nearCorner =
        placeOf(x + (i % 2 == 0 ? 0.01 : 0.99), y + (i % 4 < 2 ? 0.01 : 0.99));
    const float value = result.valueAt(x, y);
    ASSERT_EQ(labelsAt(all, nearCorner), value == 0 ? "" : result.entryOf(value)->label)
        << x << ' ' << y;
  }
}

TEST_P(ResultOnGrid, ALayerShowsEachCellInItsPlace) {
  const scene::Scene scene = valueOf(sceneOfResult(result));
  for (int i = 0; i < kSide * kSide; ++i) {
    const int x = i % kSide, y = i / kSide;
    Rgba expected = result.entryOf(result.valueAt(x, y))->colour;
    expected.a = expected.a > 0 ? 140 : 0;
    ASSERT_EQ(
        shownAt(scene, placeOf(x + (i % 2 == 0 ? 0.12 : 0.88), y + (i % 3 == 0 ? 0.12 : 0.88))),
        expected)
        << x << ' ' << y;
  }
}

TEST_F(ResultTest, GroundIsUnknownOnlyWithinRangeAndAlsoPastTheData) {
  make(kBavaria);
  Raster<std::uint8_t> cells(kSide, kSide, 255);
  cells.at(35, 20) = 1;
  result.cells = cells;
  const LatLon site = cell(35, 20);
  result.fields = {{site, 1000}};
  const std::vector<Polygon> all = polygons();
  const auto towards = [&](double metres, double bearing) {
    return destination(site, {metres, Degrees(bearing)});
  };
  EXPECT_EQ(labelsAt(all, site), "One");
  EXPECT_EQ(labelsAt(all, towards(900, 270)), "Unknown");
  EXPECT_EQ(labelsAt(all, towards(900, 90)), "Unknown");
  EXPECT_EQ(labelsAt(all, towards(1150, 315)), "");

  const scene::Scene scene = valueOf(sceneOfResult(result));
  std::set<int> alphas;
  for (int metres = 500; metres < 900; metres += 3)
    alphas.insert(shownAt(scene, towards(metres, 90)).a);
  EXPECT_EQ(alphas.size(), 2);
  EXPECT_FALSE(alphas.contains(0));
  EXPECT_EQ(shownAt(scene, towards(1150, 315)).a, 0);
  EXPECT_TRUE(ResultKey::in(scene.layers[0].items->front()->attributes).entries.back().hatched);
}

TEST_F(ResultTest, AKmzHasItsOverlayLegendAndSitesWithTextAsText) {
  make(kBavaria);
  ASSERT_OK(writeResult(world, result, folder / "out.kmz"));
  const auto zip = valueOf(ZipReader::open(folder / "out.kmz"));
  const std::string kml = valueOf(zip->read("doc.kml"));
  EXPECT_THAT(
      kml, HasSubstr("<north>48.2</north><south>48.16</south><east>11.04</east><west>11</west>"));
  EXPECT_THAT(kml, HasSubstr("<ScreenOverlay><name>Legend</name><Icon><href>legend.png"));
  EXPECT_THAT(kml, HasSubstr("OBSERVER: &amp;lt;b&amp;gt;Fell"));
  EXPECT_THAT(kml, HasSubstr("<Placemark><name>&amp;lt;img src=x&amp;gt;</name>"));
  const std::string legend = valueOf(zip->read("legend.png"));
  EXPECT_GT(valueOf(decodeImage(Bytes(legend.begin(), legend.end()))).height, 80);
}

TEST_F(ResultTest, ASceneFileKeepsTheLegend) {
  make(kBavaria);
  ASSERT_OK(writeResult(world, result, folder / "out.tellurion"));
  const scene::Scene scene = valueOf(scene::loadScene(folder / "out.tellurion"));
  const ResultKey key = ResultKey::in(scene.layers[0].items->front()->attributes);
  ASSERT_EQ(key.entries.size(), 3);
  EXPECT_EQ(key.entries[2], (ResultKey::Entry{{20, 40, 220, 140}, "Two \"2\""}));
}

TEST_F(ResultTest, AGeoTiffOfAnyTypeOpensAsATranslucentOverlay) {
  make(kBavaria);
  const auto check = [&]<class Cell>(Cell unknown) {
    Raster<Cell> cells(kSide, kSide, 1);
    for (int y = 0; y < kSide; ++y) {
      std::fill_n(&cells.at(0, y), 10, Cell(0));
      std::fill_n(&cells.at(30, y), 10, unknown);
    }
    result.cells = cells;
    const std::string path = folder / fmt::format("out{}.tif", sizeof(Cell));
    ASSERT_OK(writeResult(world, result, path));
    for (const bool forAnalysis : {false, true}) {
      options.forAnalysis = forAnalysis;
      const World shown = open({path});
      ASSERT_NE(shown.opened.back().imagery, nullptr);
      EXPECT_EQ(colourAt(shown, cell(20, 20)), (Rgba{40, 200, 90, 140}));
      EXPECT_EQ(colourAt(shown, cell(5, 20)).a, 0);
      EXPECT_EQ(colourAt(shown, cell(35, 20)).a, 0);
    }
  };
  check(std::uint8_t{255});
  check(std::uint16_t{65535});
  check(NAN);
}

}  // namespace
}  // namespace tellurion
