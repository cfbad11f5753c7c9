#include "io/vectors.h"

#include <gdal_priv.h>
#include <gdal_utils.h>
#include <gmock/gmock.h>

#include <fstream>

#include "net/test_server.h"
#include "testing/support.h"
#include "tiles/blend.h"
#include "tiles/mbtiles_store.h"
#include "vector/places.h"
#include "vector/style.h"
#include "vector/test_tiles.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// A square of 1 km, whose south-west corner is 45° N on the central meridian of UTM zone 32.
constexpr std::string_view kPlot = R"({"type": "FeatureCollection", "features": [{"type": "Feature",
  "properties": {"NAME": "Plot", "fill": "#204060"},
  "geometry": {"type": "Polygon", "coordinates": [[[500000, 4982950.4], [501000, 4982950.4],
    [501000, 4983950.4], [500000, 4983950.4], [500000, 4982950.4]]]}}]})";

// A lake with an island, a street and a village, and the sea to the east of 10.03°.
constexpr std::string_view kOsm = R"(<?xml version="1.0"?>
<osm version="0.6"><bounds minlat="50" minlon="10" maxlat="50.04" maxlon="10.04"/>
<node id="1" lat="50.01" lon="10.005"/><node id="2" lat="50.01" lon="10.02"/>
<node id="3" lat="50.025" lon="10.02"/><node id="4" lat="50.025" lon="10.005"/>
<node id="5" lat="50.015" lon="10.01"/><node id="6" lat="50.015" lon="10.015"/>
<node id="7" lat="50.02" lon="10.0125"/>
<node id="8" lat="50.03" lon="9.9"/><node id="9" lat="50.03" lon="10.025"/>
<node id="10" lat="49.9" lon="10.03"/><node id="11" lat="50.1" lon="10.03"/>
<node id="12" lat="50.035" lon="10.01"><tag k="place" v="village"/>
  <tag k="name" v="Au &quot;am&quot; See"/><tag k="name:fr" v="Eau"/></node>
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/></way>
<way id="2"><nd ref="1"/><nd ref="4"/><nd ref="3"/></way>
<way id="3"><nd ref="5"/><nd ref="6"/><nd ref="7"/><nd ref="5"/></way>
<way id="4"><nd ref="8"/><nd ref="9"/><tag k="highway" v="residential"/><tag k="name" v="Weg"/></way>
<way id="5"><nd ref="10"/><nd ref="11"/><tag k="natural" v="coastline"/></way>
<relation id="1"><member type="way" ref="1" role="outer"/><member type="way" ref="2" role="outer"/>
  <member type="way" ref="3" role="inner"/><tag k="type" v="multipolygon"/>
  <tag k="natural" v="water"/><tag k="water" v="lake"/><tag k="name" v="See"/></relation>
</osm>)";

class VectorFileTest : public testing::Test {
 protected:
  fs::path write(const std::string& name, std::string_view text) {
    std::ofstream(folder / name) << text;
    return folder / name;
  }

  fs::path plotAs(const std::string& name, const char* driver) {
    // Opening anything settles which drivers there are.
    EXPECT_TRUE(open(write("plot.json", kPlot), "EPSG:32632"));
    GDALAllRegister();
    const GDALDatasetUniquePtr source(GDALDataset::Open((folder / "plot.json").c_str()));
    CPLStringList arguments;
    for (const char* word : {"-a_srs", "EPSG:32632", "-f", driver}) arguments.AddString(word);
    GDALVectorTranslateOptions* options = GDALVectorTranslateOptionsNew(arguments.List(), nullptr);
    GDALDatasetH handle = source.get();
    GDALClose(GDALVectorTranslate((folder / name).c_str(), nullptr, 1, &handle, options, nullptr));
    GDALVectorTranslateOptionsFree(options);
    return folder / name;
  }

  Result<VectorFile> open(const fs::path& path, const std::string& crs = {}) {
    return openVectors(path, crs, [&](const std::string& text) { warnings.push_back(text); });
  }

  static auto mapOf(const VectorFile& file) {
    return streetMapOf(file.tiles, MapStyle::kLight, {});
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
};

TEST_F(VectorFileTest, PlacesAProjectedPlotFromEachFormat) {
  for (const fs::path& path :
       {plotAs("a.shp", "ESRI Shapefile"), plotAs("b.gpkg", "GPKG"), plotAs("c.geojson", "GeoJSON"),
        plotAs("d.fgb", "FlatGeobuf"), plotAs("e.shp.zip", "ESRI Shapefile"), folder.path()}) {
    SCOPED_TRACE(path);
    EXPECT_TRUE(holdsVectors(path));
    const VectorFile file = valueOf(open(path, "EPSG:27700"));
    EXPECT_THAT(file.crs, HasSubstr("32N"));
    EXPECT_EQ(file.features, 1U);
    const auto map = mapOf(file);
    // Half a metre inside and outside.
    EXPECT_NEAR(colourAt(*map, latLon(45.000005, 9.000007), 22).b, 0x60, 1);
    EXPECT_EQ(colourAt(*map, latLon(44.999995, 9.000007), 22).a, 0);
    EXPECT_EQ(colourAt(*map, latLon(45.000005, 8.999993), 22).a, 0);
    const std::vector<Place> places = placesIn(*file.tiles, {});
    ASSERT_EQ(places.size(), 1U);
    EXPECT_EQ(places[0].name, "Plot");
    EXPECT_NEAR(places[0].position.lat.degrees, 45.0045, 1e-4);
  }
}

TEST_F(VectorFileTest, AsksForAMissingCoordinateSystem) {
  const fs::path shapefile = plotAs("plot.shp", "ESRI Shapefile");
  fs::remove(folder / "plot.prj");
  for (const fs::path& path : {shapefile, folder / "plot.json"}) {
    EXPECT_THAT(errorOf(open(path)).message, AllOf(HasSubstr(path.string()), HasSubstr("--crs")));
    EXPECT_NEAR(valueOf(open(path, "32632")).tiles->bounds().west, 9, 1e-6);
    EXPECT_EQ(errorOf(open(path, "nonsense")).kind, ErrorKind::kUsage);
  }
}

TEST_F(VectorFileTest, RefusesWhatIsMissingCutShortOrEmpty) {
  EXPECT_EQ(errorOf(open(folder / "none.shp")).kind, ErrorKind::kMissing);
  const fs::path shapefile = plotAs("plot.shp", "ESRI Shapefile");
  fs::resize_file(shapefile, 150);
  for (const fs::path& path : {shapefile, write("cut.geojson", kPlot.substr(0, 200)),
                               write("cut.osm", kOsm.substr(0, 900)), write("a.osm.pbf", "text")}) {
    const Error error = errorOf(open(path));
    EXPECT_EQ(error.kind, ErrorKind::kCorrupt) << error.message;
    EXPECT_THAT(error.message, HasSubstr(path.string()));
  }
  const fs::path empty = write("empty.geojson", R"({"type": "FeatureCollection", "features": []})");
  EXPECT_THAT(errorOf(open(empty)).message, HasSubstr("nothing to draw"));
}

TEST_F(VectorFileTest, WarnsOfSwappedCoordinatesAndFollowsNoLinks) {
  const fs::path points =
      write("a.geojson", R"({"type": "MultiPoint", "coordinates": [[139, 35], [35, 139]]})");
  EXPECT_EQ(colourAt(*mapOf(valueOf(open(points))), latLon(35, 139), 12).a, 255);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("longitude comes first")));

  const fs::path link =
      write("link.json", "<OGRVRTDataSource><OGRVRTLayer name='a'><SrcDataSource>" +
                             points.string() + "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
  EXPECT_FALSE(open(link));

  const TestServer server;
  const std::string linked = R"({"type": "Point", "coordinates": [9, 45],
    "crs": {"type": "link", "properties": {"type": "proj4", "href": ")" +
                             server.url("/crs") + "\"}}}";
  EXPECT_TRUE(open(write("linked.geojson", linked)));
  EXPECT_FALSE(open(write("url.geojson", server.url("/a.geojson"))));
  EXPECT_FALSE(open(server.url("/a.geojson")));
  EXPECT_TRUE(server.requests().empty());
}

TEST_F(VectorFileTest, AFolderWithRastersIsTheirs) {
  plotAs("outline.shp", "ESRI Shapefile");
  write("heights.tif", "");
  EXPECT_FALSE(holdsVectors(folder.path()));
  EXPECT_FALSE(holdsVectors(folder / "heights.tif"));
}

TEST_F(VectorFileTest, DrawsAnOsmExtractWithinItsBox) {
  const VectorFile file = valueOf(open(write("lake.osm", kOsm)));
  EXPECT_THAT(file.credit, HasSubstr("OpenStreetMap"));
  const auto map = mapOf(file);
  for (const std::uint32_t level : {12, 15, 20}) {
    EXPECT_TRUE(isBlue(colourAt(*map, latLon(50.012, 10.01), level))) << "the lake";
    EXPECT_TRUE(isBlue(colourAt(*map, latLon(50.02, 10.035), level))) << "the sea";
    EXPECT_EQ(colourAt(*map, latLon(50.017, 10.0125), level), groundOf(MapStyle::kLight));
    EXPECT_EQ(colourAt(*map, latLon(50.03, 9.999), level).a, 0);
  }
  EXPECT_EQ(colourAt(*map, latLon(50.03, 10.01), 17), rgb(0xffffff)) << "the street";
  std::vector<std::string> listed;
  for (const Place& place : placesIn(*file.tiles, {})) {
    listed.push_back(fmt::format("{} {} {}", place.kind, place.name, place.otherNames.size()));
  }
  EXPECT_THAT(listed, ElementsAre("village Au \"am\" See 1", "lake See 0", "street Weg 0"));
}

TEST_F(VectorFileTest, OpensThePublicFiles) {
  SKIP_WITHOUT_TEST_DATA();
  EXPECT_EQ(valueOf(open(testData("vector/15_rgi60_glacier_outlines.gpkg"))).features, 86U);
  const VectorFile capital = valueOf(open(testData("vector/dcbuildings")));
  EXPECT_EQ(capital.features, 1251U);
  EXPECT_GT(colourAt(*mapOf(capital), latLon(38.8976, -77.0365), 18).a, 0) << "the White House";
  EXPECT_EQ(colourAt(*mapOf(capital), latLon(38.8962, -77.0365), 18).a, 0) << "its lawn";

  const VectorFile andorra = valueOf(open(testData("vector/andorra.osm.pbf")));
  EXPECT_TRUE(isSolid(drawnTile(*mapOf(andorra), tileAt(latLon(42.51, 1.53), 14))));
  const auto tyrol = valueOf(openMbtiles(testData("vector/innsbruck_openmaptiles.mbtiles")));
  const auto streets = streetMapOf(tyrol, MapStyle::kLight, {});
  EXPECT_TRUE(isBlue(colourAt(*streets, latLon(47.44, 11.715), 13))) << "the Achensee";
  EXPECT_THAT(warnings, ElementsAre());
}

}  // namespace
}  // namespace tellurion
