// Inputs that are named by their address, on a server of the test's own.
#include <cstdlib>

#include "engine/map_export_job.h"
#include "engine/test_inputs.h"
#include "net/test_server.h"

namespace tellurion {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr Rgba kRed{200, 0, 0, 255}, kBlue{0, 0, 200, 255};

class WebInputs : public InputTest {
 protected:
  WebInputs() {
    setenv("XDG_CACHE_HOME", (folder / "cache").c_str(), 1);
    unsetenv("TELLURION_CACHE_MB");
    setenv("no_proxy", "*", 1);
  }

  void goOffline() {
    server.intercept(
        [](const auto&, TestServer::Reply& reply) { reply = TestServer::throttled(999); });
  }

  std::size_t requestsFor(const char* part) const {
    return std::ranges::count_if(server.requests(), [&](const TestServer::Request& request) {
      return request.target.find(part) != std::string::npos;
    });
  }

  // Blue from 0° to 180° E north of the equator, and red elsewhere.
  void serveWmts(const std::string& tiles) {
    std::string matrices;
    for (int zoom = 0; zoom < 3; ++zoom) {
      matrices += fmt::format(R"(<TileMatrix><Identifier>{0}</Identifier>
        <ScaleDenominator>{1}</ScaleDenominator><TopLeftCorner>-20037508.3428 20037508.3428</TopLeftCorner>
        <TileWidth>256</TileWidth><TileHeight>256</TileHeight>
        <MatrixWidth>{2}</MatrixWidth><MatrixHeight>{2}</MatrixHeight></TileMatrix>)",
                              zoom, 559082264.029 / (1 << zoom), 1 << zoom);
      for (int i = 0; i < 1 << (2 * zoom); ++i) {
        const int x = i >> zoom, y = i % (1 << zoom), half = (1 << zoom) / 2;
        server.serve(fmt::format("/one/{}/{}/{}.png", zoom, y, x),
                     plainTile(x >= half && y < half ? kBlue : kRed));
      }
    }
    const auto layer = [&](const char* name) {
      return fmt::format(R"(<Layer><Identifier>{0}</Identifier><Format>image/png</Format>
        <Style isDefault="true"><Identifier>plain</Identifier></Style>
        <TileMatrixSetLink><TileMatrixSet>web</TileMatrixSet></TileMatrixSetLink>
        <ResourceURL format="image/png" resourceType="tile"
          template="{1}/{0}/{{TileMatrix}}/{{TileRow}}/{{TileCol}}.png"/></Layer>)",
                         name, tiles);
    };
    server.serve(
        "/WMTSCapabilities.xml",
        bytesOf(fmt::format(
            R"(<Capabilities xmlns="http://www.opengis.net/wmts/1.0"><Contents>{}{}<TileMatrixSet>
           <Identifier>web</Identifier><SupportedCRS>urn:ogc:def:crs:EPSG::3857</SupportedCRS>{}
           </TileMatrixSet></Contents></Capabilities>)",
            layer("one"), layer("two"), matrices)));
  }

  TestServer server;
};

TEST_F(WebInputs, TemplatesGiveImageryOrHeightsAndHideTheirKeys) {
  server.serve("/0/0/0.png", plainTile({129, 244, 0, 255}));
  server.serve("/1/1/1.png", plainTile({130, 0, 0, 255}));
  const std::string url = server.url("/{z}/{x}/{y}.png?key=SECRET");
  const World world = open({url});
  EXPECT_EQ(world.inputs[0].kind, "terrarium");
  EXPECT_THAT(world.inputs[0].name + world.inputs[0].credit, Not(HasSubstr("SECRET")));
  EXPECT_EQ(heightAt(world, latLon(40, 90)), 500);
  EXPECT_EQ(heightAt(world, latLon(-40, 90)), 512);
  EXPECT_EQ(heightAt(open({"tms:" + url}), latLon(40, 90)), 512);
  EXPECT_EQ(requestsFor("key=SECRET"), server.requests().size());
  goOffline();
  EXPECT_EQ(heightAt(open({url}), latLon(-40, 90)), 512);
}

TEST_F(WebInputs, AMapThatMayOnlyBeViewedIsNotExported) {
  // As below, the host is only in the query.
  server.serve("/0/0/0", plainTile(kRed));
  const World world = open({server.url("/{z}/{x}/{y}?via=https://tiles.maps.eox.at/")});
  EXPECT_THAT(errorOf(exportMap(world, {.output = folder / "map.mbtiles"})).message,
              HasSubstr("forbid"));
}

TEST_F(WebInputs, BulkUseOfAHostThatForbidsItIsRefused) {
  options.bulk = true;
  // The host is only in a comment, so that a broken guard would still reach nothing but this
  // server.
  const std::string description = writeText(
      folder / "service.xml", "<!-- https://tile.openstreetmap.org/ --><GDAL_WMS></GDAL_WMS>");
  EXPECT_THAT(refusal("wms:" + description), HasSubstr("forbid"));
  EXPECT_THAT(refusal(server.url("/{z}/{x}/{y}?via=https://tiles.maps.eox.at/")),
              HasSubstr("forbid"));
  EXPECT_THAT(server.requests(), testing::IsEmpty());
}

TEST_F(WebInputs, ACloudOptimisedGeoTiffIsReadInPartsFromItsOverviews) {
  const auto rough = [](int x, int y, int) { return 500 + (x * 7 + y * 13) % 5; };
  const Bytes file = valueOf(readFile(
      writeRaster(folder / "a.tif",
                  {.width = 2048,
                   .height = 2048,
                   .value = rough,
                   .options = {"-of", "COG", "-co", "BLOCKSIZE=256", "-co", "COMPRESS=NONE"}})));
  server.serve("/a.tif", file);
  const World world = open({server.url("/a.tif?signature=SECRET")});
  EXPECT_EQ(world.inputs[0].name, server.url("/a.tif"));
  const TileKey key = tileAt(cell(999, 999), 6);
  EXPECT_NEAR(
      texelAt(world.layers->elevation(key, Fidelity::kExact, {})->heights, key, cell(999, 999)),
      502, 0.5);
  EXPECT_NEAR(heightAt(world, cell(1001, 700)), rough(1001, 700, 0), 1e-3);
  EXPECT_LT(server.requests().size(), 12);  // It has 64 blocks at full size.

  server.intercept([](const auto&, TestServer::Reply& reply) { reply = {403}; });
  EXPECT_THAT(errorOf(world.layers->ground(cell(9, 9))).message, HasSubstr("403"));
  server.intercept({});
  EXPECT_NEAR(heightAt(world, cell(9, 9)), rough(9, 9, 0), 1e-3);
  goOffline();
  EXPECT_NEAR(heightAt(open({server.url("/a.tif?signature=SECRET")}), cell(9, 9)), rough(9, 9, 0),
              1e-3);
}

TEST_F(WebInputs, WmtsLayersAreListedChosenAndCached) {
  serveWmts(server.url());
  const std::string url = server.url("/WMTSCapabilities.xml");
  EXPECT_THAT(refusal(url), HasSubstr("one, two"));
  const World world = open({"layer=one:" + url});
  EXPECT_EQ(drawnAt(world, latLon(40, 90), 2), kBlue);
  EXPECT_EQ(drawnAt(world, latLon(-40, 90), 2), kRed);
  EXPECT_THAT(server.requests().back().headers.at("user-agent"), HasSubstr("Tellurion"));
  goOffline();
  EXPECT_EQ(drawnAt(open({"layer=one:" + url}), latLon(40, 90), 2), kBlue);
}

TEST_F(WebInputs, AServiceMayNotNameLocalFiles) {
  serveWmts("file://" + folder.path().string());
  EXPECT_THAT(refusal("layer=one:" + server.url("/WMTSCapabilities.xml")),
              HasSubstr("local files"));
}

TEST_F(WebInputs, WmsIsAskedForPicturesAtTheScaleInView) {
  server.intercept([](const TestServer::Request& request, TestServer::Reply& reply) {
    const auto number = [&](const char* name) {
      return std::stoi(request.target.substr(request.target.find(name) + std::strlen(name)));
    };
    reply = {
        .body = bytesOf(
            R"(<WMT_MS_Capabilities version="1.1.1"><Capability><Request><GetMap><DCPType><HTTP><Get>
      <OnlineResource xlink:href="http://)" +
            request.headers.at("host") + R"(/wms?"/></Get></HTTP></DCPType></GetMap></Request>
      <Layer><Name>photo</Name><SRS>EPSG:4326</SRS>
      <BoundingBox SRS="EPSG:4326" minx="11" miny="47" maxx="13" maxy="48"/></Layer></Capability></WMT_MS_Capabilities>)")};
    if (request.target.find("GetMap") == std::string::npos) return;
    reply.body = *encodePng(Image(number("width="), number("height="), kBlue));
  });
  const World world = open({server.url("/wms?service=WMS")});
  EXPECT_NEAR(world.inputs[0].bounds.east, 13, 1e-6);
  for (const std::uint32_t level : {6, 12, 18})
    EXPECT_EQ(drawnAt(world, latLon(47.4, 12.1), level), kBlue);
  EXPECT_LT(requestsFor("GetMap"), 40);
  EXPECT_THAT(warnings, testing::IsEmpty());
}

TEST_F(WebInputs, AFilesLinksStayUnfollowedBesideAnOpenService) {
  serveWmts(server.url());
  server.serve("/a.tif", valueOf(readFile(writeRaster(folder / "a.tif"))));
  const std::string description = writeText(
      folder / "service.xml",
      fmt::format(
          "<GDAL_WMTS><GetCapabilitiesUrl>{}</GetCapabilitiesUrl><Layer>one</Layer></GDAL_WMTS>",
          server.url("/WMTSCapabilities.xml")));
  const World world = open({"wmts:" + description, server.url("/a.tif")});
  EXPECT_EQ(world.inputs.size(), 2);
  const std::size_t before = server.requests().size();
  for (const std::string& source : {server.url("/a.tif"), "/vsicurl/" + server.url("/a.tif"),
                                    "WMTS:" + server.url("/other.xml"), description}) {
    const std::string links =
        writeText(folder / "links.vrt",
                  fmt::format(
                      R"(<VRTDataset rasterXSize="64" rasterYSize="48"><SRS>EPSG:4326</SRS>
           <GeoTransform>11, 0.001, 0, 48.2, 0, -0.001</GeoTransform><VRTRasterBand band="1">
           <SimpleSource><SourceFilename>{}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)",
                      source));
    EXPECT_THAT(refusal(links), HasSubstr("links.vrt"));
  }
  EXPECT_EQ(server.requests().size(), before);
  server.serve("/links.vrt", valueOf(readFile(folder / "links.vrt")));
  EXPECT_THAT(refusal(server.url("/links.vrt")), HasSubstr("not a GeoTIFF"));
}

}  // namespace
}  // namespace tellurion
