#include <GeographicLib/Geodesic.hpp>

#include <clocale>
#include <random>

#include "base/child_process.h"
#include "base/wire.h"
#include "io/exchange/test_exchange.h"
#include "io/zip_archive.h"
#include "scene/figures.h"
#include "scene/paths.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using scene::Drawing;
using scene::Item;
using scene::Ring;
using testing::HasSubstr;

constexpr scene::Style kRed{.stroke = {200, 16, 32, 255},
                            .fill = {0, 64, 128, 77},
                            .width = 3,
                            .dash = scene::Dash::kDashed};

scene::Path pathOf(std::initializer_list<std::pair<double, double>> places) {
  scene::Path path;
  for (const auto& [lat, lon] : places) path.push_back({latLon(lat, lon)});
  return path;
}

Item overlay(const char* name, scene::Shape shape, LatLon centre = {}) {
  return {.name = name, .position = {centre}, .style = kRed, .shape = std::move(shape)};
}

std::vector<Item> everyOverlay() {
  using Kind = Drawing::Kind;
  const scene::Figure line{.lines = {pathOf({{47, 11}, {47.02, 11.03}, {47.01, 11.06}})}};
  const scene::Path box = pathOf({{47.1, 11}, {47.1, 11.1}, {47, 11.1}, {47, 11}});
  const Ring sector{
      .innerMetres = 500, .outerMetres = 3000, .bearing = Degrees(80), .sweep = Degrees(100)};
  return {
      overlay("ring", Ring{.outerMetres = 2000}, latLon(47, 11)),
      overlay("sector", sector, latLon(47, 11)),
      overlay("cylinder",
              Ring{.form = Ring::Form::kCylinder, .ceiling = StatedHeight{900, Datum::kGround}},
              latLon(47, 11)),
      overlay("lookout", Ring{.sensor = scene::Sensor{12.5, {1, Datum::kGround}}}, latLon(47, 12)),
      overlay("radar",
              Ring{.sensor =
                       scene::Sensor{20, {900, Datum::kSeaLevel}, 0.25, Degrees(-2), Degrees(30)}},
              latLon(47, 13)),
      overlay("dateline", Ring{.innerMetres = 20'000, .outerMetres = 90'000}, latLon(-17, 179.9)),
      overlay("polar", Ring{.innerMetres = 50'000, .outerMetres = 400'000}, latLon(-89, 30)),
      overlay("line", Drawing{.figure = line}),
      overlay("pacific", Drawing{.figure = {.lines = {pathOf({{35, 170}, {40, -170}})}}}),
      overlay("route",
              Drawing{.kind = Kind::kRoute, .figure = line, .waypointNames = {"a", "", "c"}}),
      overlay("boundary", Drawing{.kind = Kind::kBoundary, .figure = line}),
      overlay("corridor", Drawing{.kind = Kind::kCorridor, .figure = line, .widthMetres = 300}),
      overlay("arrow", Drawing{.kind = Kind::kArrow, .figure = line, .widthMetres = 300}),
      overlay(
          "area",
          Drawing{
              .figure = {.areas = {{box,
                                    {pathOf({{47.05, 11.05}, {47.06, 11.05}, {47.05, 11.06}})}}}}}),
      overlay(
          "grid",
          Drawing{
              .kind = Kind::kSectorGrid, .figure = {.areas = {{box}}}, .rows = 2, .columns = 3})};
}

scene::Figure figureOf(const Item& item) {
  return item.as<Ring>() != nullptr ? scene::figureOf(*item.as<Ring>(), item.position.place)
                                    : scene::figureOf(*item.as<Drawing>());
}

class Export : public ExchangeTest {
 protected:
  // Into a folder of its own, so that GDAL can open all of a plan's Shapefiles at once.
  fs::path save(const scene::Scene& plan, const std::string& extension) {
    const fs::path place = folder / std::to_string(++saved_);
    fs::create_directory(place);
    if (const auto done = exportFile(plan, place / ("plan" + extension), {}, sink()); !done)
      throw std::runtime_error(done.error().message);
    return place / ("plan" + extension);
  }

  std::vector<Item> throughFile(const scene::Scene& plan, const std::string& extension) {
    return itemsOf(valueOf(import(save(plan, extension == ".shp" ? ".zip" : extension))));
  }

  OGRFeatureUniquePtr byGdal(const Item& item, const std::string& extension) {
    std::vector<OGRFeatureUniquePtr> features = featuresByGdal(save(sceneOf({item}), extension));
    // A GPX file has the labels of a grid's cells first.
    return std::move(extension == ".gpx" ? features.back() : features.at(0));
  }

 private:
  int saved_ = 0;
};

class EveryFormat : public Export, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(, EveryFormat,
                         testing::Values(".geojson", ".kml", ".kmz", ".gpx", ".csv", ".shp",
                                         ".gpkg"),
                         [](const auto& format) { return format.param.substr(1); });

struct Vertices : OGRDefaultConstGeometryVisitor {
  using OGRDefaultConstGeometryVisitor::visit;
  void visit(const OGRPoint* point) override { all.push_back(*point); }
  std::vector<OGRPoint> all;
};

std::vector<OGRPoint> verticesOf(const OGRFeature& feature) {
  Vertices vertices;
  feature.GetGeometryRef()->accept(&vertices);
  return vertices.all;
}

double metresBetween(const OGRPoint& point, LatLon place) {
  double metres = 0;
  GeographicLib::Geodesic::WGS84().Inverse(point.getY(), point.getX(), place.lat.degrees,
                                           place.lon.degrees, metres);
  return metres;
}

TEST_P(EveryFormat, GdalFindsEveryOverlaysOutline) {
  for (const Item& item : everyOverlay()) {
    SCOPED_TRACE(item.name);
    const OGRFeatureUniquePtr feature = byGdal(item, GetParam());
    EXPECT_EQ(feature->GetFieldAsString("name"), item.name);
    const OGRGeometry& geometry = *feature->GetGeometryRef();
    const scene::Figure figure = figureOf(item);
    const bool isArea = !figure.areas.empty() && GetParam() != ".gpx";
    EXPECT_EQ(geometry.getDimension(), isArea ? 2 : 1);
    const std::unique_ptr<OGRGeometry> parts(
        OGRGeometryFactory::forceToMultiLineString(geometry.clone()));
    for (const OGRLineString* part : *parts->toMultiLineString())
      EXPECT_EQ(part->get_IsClosed() != 0, !figure.areas.empty());
    // Cells share their edges, which the rules of validity forbid.
    if (isArea && item.name != "grid") {
      EXPECT_TRUE(geometry.IsValid());
    }
    std::size_t index = 0;
    forEachVertex(figure, [&](const scene::Position& at) {
      const OGRPoint point(at.place.lon.degrees, at.place.lat.degrees);
      if (index++ % 7 == 0) {
        EXPECT_LT(parts->Distance(&point), 2e-5);
      }
    });
    if (const Ring* ring = item.as<Ring>(); ring != nullptr && ring->sweep.degrees == 360) {
      for (const OGRPoint& point : verticesOf(*feature)) {
        if (point.getY() == -90) continue;  // Where it is closed over the pole.
        const double metres = metresBetween(point, item.position.place);
        ASSERT_LT(
            std::min(std::abs(metres - ring->outerMetres), std::abs(metres - ring->innerMetres)),
            1.5);
      }
    }
  }
}

TEST_P(EveryFormat, OurImportRestoresEveryOverlay) {
  const std::vector<Item> before = everyOverlay();
  const std::vector<Item> after = throughFile(sceneOf(before), GetParam());
  ASSERT_EQ(after.size(), before.size());
  for (const Item& item : before) {
    SCOPED_TRACE(item.name);
    const auto back = std::ranges::find(after, item.name, &Item::name);
    ASSERT_NE(back, after.end());
    EXPECT_EQ(back->style.stroke, item.style.stroke);
    EXPECT_EQ(back->style.width, item.style.width);
    EXPECT_EQ(back->style.dash, item.style.dash);
    EXPECT_TRUE(back->clamped);
    EXPECT_TRUE(figureOf(item).areas.empty() || back->style.fill == item.style.fill);
    EXPECT_EQ(back->position, item.position);
    // The direction of an area's loops is the format's to choose.
    if (item.name == "area") {
      const scene::Polygon& area = back->as<Drawing>()->figure.areas.at(0);
      EXPECT_THAT(area.outer, testing::UnorderedElementsAreArray(figureOf(item).areas[0].outer));
      EXPECT_THAT(area.holes.at(0),
                  testing::UnorderedElementsAreArray(figureOf(item).areas[0].holes[0]));
    } else {
      EXPECT_TRUE(back->shape == item.shape);
    }
  }
}

TEST_P(EveryFormat, EntitiesTracksAndLayersComeBack) {
  Item team{.name = "=Zoë <b>&amp; \"co\"</b>",
            .symbol = "SFGPUCI----D",
            .position = {latLon(-33.5, -70.25), {812.5, Datum::kSeaLevel}},
            .style = {.stroke = {1, 2, 3, 255}},
            .motion = scene::Motion{1.5, Degrees(45)}};
  team.attributes.set("a rather long key", {"007"});
  team.attributes.set("a rather long one too", {"-1+2"});
  const Item drone{.name = "drone",
                   .position = {latLon(1, 2), {120, Datum::kGround}},
                   .visible = false,
                   .clamped = false};
  const scene::Time start = *scene::timeIn("2025-06-01T09:00:00.250Z");
  const scene::Track track{
      {{{start, {latLon(1, 2)}}, {start + scene::Seconds(60), {latLon(1, 2.5)}}}}};
  const Item walk{.name = "walk", .track = track};
  const Item note{.name = "note", .shape = scene::Shape(Drawing{.kind = Drawing::Kind::kText})};
  const scene::Scene plan{
      .layers = {layerOf("Teams", {team, drone, note}), layerOf("Logs", {walk})}};

  const scene::Scene back = valueOf(import(save(plan, GetParam() == ".shp" ? ".zip" : GetParam())));
  const auto& layers = back.layers.at(0).children;
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].name + layers[1].name, "TeamsLogs");
  const Item& first = *layers[0].items->at(0);
  EXPECT_EQ(first.name, team.name);
  EXPECT_EQ(first.symbol, team.symbol);
  EXPECT_EQ(first.style.stroke, team.style.stroke);
  EXPECT_EQ(first.position.place, team.position.place);
  EXPECT_TRUE(first.motion == team.motion);
  EXPECT_EQ(attribute(first, "a rather long key"), "007");
  EXPECT_EQ(attribute(first, "a rather long one too"), "-1+2");
  const Item& second = *layers[0].items->at(1);
  EXPECT_EQ(second.position, drone.position);
  EXPECT_FALSE(second.clamped || second.visible);
  EXPECT_TRUE(layers[0].items->at(2)->shape == note.shape);
  EXPECT_TRUE(layers[1].items->at(0)->track == walk.track);
}

// NGA's check point for EGM96, where sea level is 31.628 m under the ellipsoid.
TEST_P(EveryFormat, HeightsAreInTheFormatsDatum) {
  const LatLon place = latLon(38.628155, -90.220845);
  const auto heightOf = [&](StatedHeight height) {
    const OGRFeatureUniquePtr feature =
        byGdal({.name = "A", .position = {place, height}}, GetParam());
    const int field = feature->GetFieldIndex(GetParam() == ".gpx" ? "ele" : "elevation_m");
    if (field >= 0) return feature->GetFieldAsDouble(field);
    return feature->GetGeometryRef() != nullptr ? verticesOf(*feature)[0].getZ() : 0;
  };
  const bool aboveEllipsoid = GetParam() == ".geojson";
  EXPECT_NEAR(heightOf({100, Datum::kSeaLevel}), aboveEllipsoid ? 68.372 : 100, 0.1);
  EXPECT_NEAR(heightOf({100, Datum::kEllipsoid}), aboveEllipsoid ? 100 : 131.628, 0.1);
  EXPECT_EQ(heightOf({100, Datum::kGround}), 0);
}

TEST_P(EveryFormat, NothingIsLeftOfAnExportThatFails) {
  std::stop_source stop;
  stop.request_stop();
  const fs::path file = folder / ("plan" + GetParam());
  EXPECT_EQ(
      errorOf(exportFile(sceneOf(everyOverlay()), file, {.stop = stop.get_token()}, sink())).kind,
      ErrorKind::kCancelled);
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_THAT(errorOf(exportFile({}, folder / "absent" / file.filename(), {}, sink())).message,
              HasSubstr("absent"));
  ASSERT_OK(exportFile({}, file, {}, sink()));
  EXPECT_TRUE(featuresByGdal(file).empty());
}

TEST_F(Export, BytesDependOnNeitherIdsNorTheLocale) {
  const auto bytes = [&] {
    std::vector<Bytes> all;
    for (const char* extension : {".geojson", ".kmz", ".gpx", ".csv", ".zip", ".gpkg"}) {
      const fs::path file = save(sceneOf(everyOverlay()), extension);
      all.push_back(valueOf(readFile(file)));
      all.push_back(valueOf(readFile(save(valueOf(import(file)), ".csv"))));
    }
    return all;
  };
  const std::vector<Bytes> plain = bytes();
  const auto localedef = valueOf(
      ChildProcess::start("localedef", {"-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"}));
  ASSERT_EQ(localedef->finish().fault, "");
  setenv("LOCPATH", folder.path().c_str(), 1);
  ASSERT_NE(std::setlocale(LC_ALL, "de_DE.UTF-8"), nullptr);
  EXPECT_STREQ(std::localeconv()->decimal_point, ",");
  const std::vector<Bytes> german = bytes();
  std::setlocale(LC_ALL, "C");
  unsetenv("LOCPATH");
  for (std::size_t i = 0; i < plain.size(); ++i) EXPECT_TRUE(plain[i] == german[i]) << i;
}

TEST_F(Export, RingsOfAnySizeCoverWhatIsInRange) {
  std::mt19937 random(5);
  const auto any = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  for (int i = 0; i < 12; ++i) {
    const LatLon centre = i < 2 ? latLon(90, 0) : latLon(any(-90, 90), any(120, 240));
    const double outer = i == 0 ? 12'500'000 : any(1e6, 1.6e7);
    const Ring ring{.innerMetres = i % 3 == 2 ? outer / 3 : 0,
                    .outerMetres = outer,
                    .sweep = Degrees(i == 1 ? 270 : 360)};
    const OGRFeatureUniquePtr feature = byGdal(overlay("R", ring, centre), ".geojson");
    const std::unique_ptr<OGRGeometry> parts(
        OGRGeometryFactory::forceToMultiPolygon(feature->GetGeometryRef()->clone()));
    for (int j = 0; j < 40; ++j) {
      const OGRPoint point(any(-180, 180), any(-90, 90));
      const double metres = metresBetween(point, centre);
      bool inside = false;
      for (const OGRPolygon* part : *parts->toMultiPolygon()) {
        bool inPart = false;
        for (const OGRLinearRing* loop : *part) inPart ^= loop->isPointInRing(&point) != 0;
        inside |= inPart;
      }
      // From the pole, the bearing 0 leads down the antimeridian.
      const bool swept = i != 1 || std::abs(point.getX()) > 45;
      ASSERT_EQ(inside, swept && metres > ring.innerMetres && metres < outer)
          << i << ": " << point.exportToWkt();
    }
  }
}

TEST_F(Export, DiscsPastAHemisphereAreValid) {
  for (const LatLon centre : {latLon(90, 0), latLon(0, 0), latLon(0, 180), latLon(-40, 100)}) {
    for (const double inner : {0.0, 2e6, 11e6}) {
      SCOPED_TRACE(fmt::format("{} {} {}", centre.lat.degrees, centre.lon.degrees, inner));
      const Item disc = overlay("R", Ring{.innerMetres = inner, .outerMetres = 12.5e6}, centre);
      const fs::path file = save(sceneOf({disc}), ".geojson");
      const std::vector<OGRFeatureUniquePtr> features = featuresByGdal(file);
      const OGRGeometry& shape = *features.at(0)->GetGeometryRef();
      EXPECT_TRUE(shape.IsValid());
      for (const double metres : {1e6, 5e6, 12e6, 13e6}) {
        const LatLon at = destination(centre, {metres, Degrees(70)});
        const OGRPoint point(at.lon.degrees, at.lat.degrees);
        EXPECT_EQ(shape.Contains(&point) != 0, metres > inner && metres < 12.5e6) << metres;
      }
      EXPECT_TRUE(itemsOf(valueOf(import(file))).at(0).shape == disc.shape);
    }
  }
}

TEST_F(Export, OnlyOurOwnSiblingShapefilesAreReplacedOrRemoved) {
  const scene::Scene both = sceneOf({{.name = "A"}, everyOverlay()[0]});
  const scene::Scene point = sceneOf({{.name = "A"}});
  const fs::path file = folder / "plan.shp";
  const fs::path areas = folder / "plan_areas.shp";
  ASSERT_OK(exportFile(both, file, {}, sink()));
  ASSERT_OK(exportFile(both, file, {}, sink()));
  ASSERT_OK(exportFile(point, file, {.inputs = filesOfImport(areas)}, sink()));
  EXPECT_THAT(warnings.back(), HasSubstr("plan_areas.shp is left"));
  ASSERT_OK(exportFile(point, file, {}, sink()));
  EXPECT_THAT(warnings.back(), HasSubstr("Removed plan_areas.shp"));
  for (const fs::path& part : filesOfImport(areas)) EXPECT_FALSE(fs::exists(part)) << part;

  ASSERT_OK(exportFile(sceneOf({{.name = "mine"}}), areas, {}, sink()));
  EXPECT_THAT(errorOf(exportFile(both, file, {}, sink())).message, HasSubstr("plan_areas"));
  ASSERT_OK(exportFile(point, file, {}, sink()));
  EXPECT_STREQ(featuresByGdal(areas).at(0)->GetFieldAsString("name"), "mine");
}

TEST_F(Export, MissingPartsOfShapefilesAreNamed) {
  const scene::Scene plan = sceneOf({{.name = "A"}});
  const fs::path file = save(plan, ".shp");
  fs::remove(file.parent_path() / "plan.dbf");
  EXPECT_EQ(itemsOf(valueOf(import(file))).size(), 1U);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("plan.dbf is missing")));
  fs::remove(file.parent_path() / "plan.shx");
  EXPECT_THAT(errorOf(import(file)).message, HasSubstr("its .shx file is missing"));

  const fs::path archive = save(plan, ".zip");
  for (const int bytes : {200, 0}) {
    fs::resize_file(archive, bytes);
    EXPECT_THAT(errorOf(import(archive)).message, HasSubstr("not a whole zip archive"));
  }
}

TEST_F(Export, AHoleInAHoleDoesNotTurnAnAreaInsideOut) {
  const auto box = [](double half) {
    return pathOf(
        {{-half, 180 - half}, {-half, half - 180}, {half, half - 180}, {half, 180 - half}});
  };
  const Item area = overlay("A", Drawing{.figure = {.areas = {{box(3), {box(2), box(1)}}}}});
  EXPECT_NEAR(byGdal(area, ".geojson")->GetGeometryRef()->toMultiPolygon()->get_Area(), 36 - 16,
              0.1);
}

TEST_F(Export, AnOutlineThatWasMovedStaysAnArea) {
  const OGRFeatureUniquePtr feature = byGdal(everyOverlay()[0], ".geojson");
  const auto afterMoving = [&](double degrees) {
    OGRLinearRing& loop = *feature->GetGeometryRef()->toPolygon()->getExteriorRing();
    loop.setPoint(5, loop.getX(5) + degrees, loop.getY(5));
    GDALDriver* driver = GetGDALDriverManager()->GetDriverByName("GeoJSON");
    const fs::path file = folder / fmt::format("{}.geojson", degrees);
    GDALDatasetUniquePtr dataset(driver->Create(file.c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    OGRLayer* layer = dataset->CreateLayer(
        "edited", nullptr, wkbUnknown, CPLStringList().AddString("COORDINATE_PRECISION=6").List());
    EXPECT_EQ(layer->CreateFeature(feature.get()), OGRERR_NONE);
    dataset.reset();
    return itemsOf(valueOf(import(file))).at(0);
  };
  EXPECT_NE(afterMoving(0).as<Ring>(), nullptr);
  EXPECT_NE(afterMoving(1e-4).as<Drawing>(), nullptr);
}

TEST_F(Export, TextStaysText) {
  Item item{.name = "=1+1", .position = {latLon(-1.5, -2.5)}};
  item.attributes.set("description", {"<img src='a.png'>\x01"});
  item.attributes.set("@key", {"'+49"});
  item.attributes.set("depth", {"-3", scene::Attributes::Kind::kJson});
  EXPECT_EQ(
      valueOf(readText(save(sceneOf({item}), ".csv"))),
      "name,lat,lon,description,'@key,depth\n'=1+1,-1.5,-2.5,<img src='a.png'>\x01,''+49,-3\n");
  EXPECT_STREQ(byGdal(item, ".kml")->GetFieldAsString("description"), "&lt;img src='a.png'&gt;");
  item.attributes.set("@key", {"'=A1"});
  EXPECT_EQ(attribute(throughFile(sceneOf({item}), ".csv")[0], "@key"), "'=A1");
}

TEST_F(Export, KmzHoldsSymbolsAndPictures) {
  scene::Images images;
  const std::string key =
      scene::addImage(images, valueOf(encodePng(Image(4, 4, {255, 0, 0, 255}))));
  const scene::GroundImage ground{
      key, {latLon(1, 1), latLon(1.5, 2), latLon(2.5, 2), latLon(2, 1)}, {255, 255, 255, 128}};
  scene::Scene plan = sceneOf(
      {{.symbol = "hospital"}, {.symbol = "image:" + key}, {.shape = scene::Shape(ground)}});
  plan.images = images;
  const auto archive = valueOf(ZipReader::open(save(plan, ".kmz")));
  ASSERT_THAT(archive->names(),
              testing::ElementsAre("doc.kml", "images/1.png", "tellurion-symbols/1.png"));
  EXPECT_GT(valueOf(decodeImage(bytesIn(valueOf(archive->read(archive->names()[2]))))).width, 40);
  for (const char* extension : {".kmz", ".kml"}) {
    const std::vector<Item> back = throughFile(plan, extension);
    EXPECT_EQ(back.at(0).symbol, "hospital");
    EXPECT_EQ(back.at(1).symbol, "image:" + key);
    EXPECT_EQ(*back.at(2).as<scene::GroundImage>(), ground);
  }
  save(plan, ".gpx");
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("Pictures")));
}

TEST_F(Export, ShapefilesAreOneForEachKindAndSpareTheInput) {
  const scene::Scene plan = sceneOf({{.name = "Zoë"}, everyOverlay()[0]});
  const fs::path file = save(plan, ".shp");
  EXPECT_STREQ(featuresByGdal(file).at(0)->GetFieldAsString("name"), "Zoë");
  const fs::path areas = file.parent_path() / "plan_areas.shp";
  EXPECT_STREQ(featuresByGdal(areas).at(0)->GetFieldAsString("stroke"), "#c81020");
  EXPECT_THAT(errorOf(exportFile(plan, file, {.inputs = filesOfImport(areas)}, sink())).message,
              HasSubstr("plan_areas"));
}

}  // namespace
}  // namespace tellurion
