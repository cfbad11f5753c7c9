// The Shapefiles and GeoPackages that we write, as GDAL and SQLite find them.
#include <random>

#include "io/exchange/test_exchange.h"
#include "tiles/connection.h"

namespace tellurion {
namespace {

using scene::Item;
using testing::HasSubstr;

constexpr auto kJson = scene::Attributes::Kind::kJson;

class Tables : public ExchangeTest {
 protected:
  std::filesystem::path save(std::vector<Item> items, const std::string& name) {
    EXPECT_TRUE(exportFile(sceneOf(std::move(items)), folder / name, {}, sink()));
    return folder / name;
  }
};

class EitherTable : public Tables, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, EitherTable, testing::Values("shp", "gpkg"),
                         [](const auto& format) { return format.param; });

TEST_P(EitherTable, KeepsEachTypeOfValueAndBlanks) {
  const std::pair<const char*, std::array<const char*, 2>> columns[] = {
      {"count", {"-7", "120"}},        {"serial", {"123456789012345678", "1"}},
      {"depth", {"-0.125", "30"}},     {"extreme", {"1e300", "2.5e-30"}},
      {"searched", {"true", "false"}}, {"a\"; --", {"1", "[2]"}}};
  std::vector<Item> items(3);
  for (const auto& [key, values] : columns) {
    for (const int row : {0, 2}) items[row].attributes.set(key, {values[row / 2], kJson});
  }
  const auto rows = featuresByGdal(save(items, "plan." + GetParam()));
  ASSERT_EQ(rows.size(), 3);
  ASSERT_EQ(rows[0]->GetFieldCount(), 7);
  for (int field = 0; field < 7; ++field) EXPECT_FALSE(rows[1]->IsFieldSetAndNotNull(field));
  EXPECT_EQ(rows[0]->GetFieldDefnRef(1)->GetType(), OFTInteger);
  EXPECT_EQ(rows[0]->GetFieldAsInteger("count"), -7);
  EXPECT_EQ(rows[0]->GetFieldAsInteger64("serial"), 123456789012345678);
  EXPECT_EQ(rows[0]->GetFieldAsDouble("depth"), -0.125);
  EXPECT_EQ(rows[2]->GetFieldAsDouble("depth"), 30);
  EXPECT_DOUBLE_EQ(rows[0]->GetFieldAsDouble("extreme"), 1e300);
  EXPECT_DOUBLE_EQ(rows[2]->GetFieldAsDouble("extreme"), 2.5e-30);
  EXPECT_EQ(rows[0]->GetFieldAsInteger("searched"), 1);
  EXPECT_EQ(rows[2]->GetFieldAsInteger("searched"), 0);
  EXPECT_STREQ(rows[2]->GetFieldAsString(6), "[2]");
  EXPECT_THAT(rows[2]->GetFieldDefnRef(6)->GetNameRef(), testing::StartsWith("a\";"));
}

TEST_P(EitherTable, StatesItsSystemAndExtent) {
  const auto file = save({{.position = {latLon(-1.5, 170.25)}}, {.position = {latLon(48, -3)}}},
                         "plan." + GetParam());
  GDALAllRegister();
  const GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR));
  OGRLayer& layer = *dataset->GetLayer(0);
  EXPECT_STREQ(layer.GetSpatialRef()->GetAuthorityCode(nullptr), "4326");
  OGREnvelope box;
  ASSERT_EQ(layer.GetExtent(&box, FALSE), OGRERR_NONE);
  EXPECT_THAT((std::array{box.MinX, box.MinY, box.MaxX, box.MaxY}),
              testing::ElementsAre(-3, -1.5, 170.25, 48));
}

TEST_P(EitherTable, RefusesMoreAttributesThanItHolds) {
  Item item;
  for (int i = 0; i < 2100; ++i) item.attributes.set(fmt::format("k{}", i), {"x"});
  EXPECT_THAT(
      errorOf(exportFile(sceneOf({item}), folder / ("a." + GetParam()), {}, sink())).message,
      HasSubstr("attributes"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Tables, AShapefilesOuterLoopsRunClockwise) {
  const auto triangle = [](double from, double to) {
    return scene::Path{{latLon(from, from)}, {latLon(from, to)}, {latLon(to, from)}};
  };
  const scene::Figure figure{
      .areas = {{triangle(1, 1.009), {triangle(1.001, 1.002)}}, {triangle(2.001, 2)}}};
  const Item item{.shape = scene::Shape(scene::Drawing{.figure = figure})};
  const auto rows = featuresByGdal(save({item}, "a.shp"));
  const OGRMultiPolygon& areas = *rows.at(0)->GetGeometryRef()->toMultiPolygon();
  ASSERT_EQ(areas.getNumGeometries(), 2);
  for (const OGRPolygon* area : areas) EXPECT_TRUE(area->getExteriorRing()->isClockwise());
  EXPECT_FALSE(areas.getGeometryRef(0)->getInteriorRing(0)->isClockwise());
}

TEST_F(Tables, AnAreaOfTwoVerticesGoesAmongAShapefilesLines) {
  const scene::Path pair{{latLon(1, 1)}, {latLon(1, 1.001)}};
  const scene::Figure figure{.areas = {{pair}, {{pair[0], pair[1], {latLon(1.001, 1)}}}}};
  const Item item{.shape = scene::Shape(scene::Drawing{.figure = figure})};
  EXPECT_EQ(featuresByGdal(save({item}, "a.shp")).at(0)->GetGeometryRef()->getGeometryType(),
            wkbLineString);
  EXPECT_EQ(featuresByGdal(folder / "a_areas.shp").size(), 1);
}

// A node holds 51 boxes, so these make trees of one, two and three tiers.
TEST_F(Tables, AGeoPackagesIndexFindsAllAndSurvivesEditing) {
  std::mt19937 random(5);
  std::uniform_real_distribution degrees(-60.0, 60.0);
  GDALAllRegister();
  for (const int count : {1, 51, 52, 2602}) {
    std::vector<Item> items(count);
    for (Item& item : items) item.position.place = latLon(degrees(random), degrees(random));
    const auto file = save(items, fmt::format("{}.gpkg", count));
    const auto verdict = [&] {
      std::string text;
      EXPECT_TRUE(Connection(file, Connection::Access::kRead, "")
                      .run("SELECT rtreecheck('rtree_points_geom')", {},
                           [&](const Row& row) { text = row.text(0); }));
      return text;
    };
    EXPECT_EQ(verdict(), "ok") << count;

    GDALDatasetUniquePtr dataset(GDALDataset::Open(file.c_str(), GDAL_OF_VECTOR | GDAL_OF_UPDATE));
    OGRLayer& layer = *dataset->GetLayer(0);
    ASSERT_TRUE(layer.TestCapability(OLCFastSpatialFilter));
    const auto idsAt = [&](LatLon place) {
      const double x = place.lon.degrees, y = place.lat.degrees;
      layer.SetSpatialFilterRect(x - 1e-9, y - 1e-9, x + 1e-9, y + 1e-9);
      std::vector<GIntBig> ids;
      for (const OGRFeatureUniquePtr& row : layer) ids.push_back(row->GetFID());
      return ids;
    };
    for (int i = 0; i < count; i += 17)
      EXPECT_THAT(idsAt(items[i].position.place), testing::ElementsAre(i + 1));

    OGRFeature added(layer.GetLayerDefn());
    added.SetGeometryDirectly(new OGRPoint(70, 80));
    ASSERT_EQ(layer.CreateFeature(&added), OGRERR_NONE);
    EXPECT_THAT(idsAt(latLon(80, 70)), testing::ElementsAre(count + 1));
    added.SetGeometryDirectly(new OGRPoint(71, 81));
    ASSERT_EQ(layer.SetFeature(&added), OGRERR_NONE);
    ASSERT_EQ(layer.DeleteFeature(1), OGRERR_NONE);
    EXPECT_THAT(idsAt(latLon(81, 71)), testing::ElementsAre(count + 1));
    EXPECT_THAT(idsAt(items[0].position.place), testing::IsEmpty());
    dataset.reset();
    EXPECT_EQ(verdict(), "ok") << count;
  }
}

}  // namespace
}  // namespace tellurion
