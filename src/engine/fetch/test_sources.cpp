#include "engine/fetch/test_sources.h"

#include <cmath>
#include <random>

#include "engine/area.h"
#include "geo/tiling.h"
#include "io/test_rasters.h"
#include "tiles/test_archives.h"

namespace tellurion {
namespace {

std::string latName(Cell cell) {
  return fmt::format("{}{:02}", cell.lat < 0 ? "S" : "N", std::abs(cell.lat));
}

std::string lonName(Cell cell) {
  return fmt::format("{}{:03}", cell.lon < 0 ? "W" : "E", std::abs(cell.lon));
}

Bytes cogOf(TestRaster raster) {
  const TemporaryFolder folder;
  raster.options.insert(raster.options.end(),
                        {"-of", "COG", "-co", "BLOCKSIZE=128", "-co", "COMPRESS=DEFLATE", "-co",
                         "PREDICTOR=YES", "-co", "RESAMPLING=AVERAGE"});
  return valueOf(readFile(writeRaster(folder / "cell.tif", raster)));
}

void serveBucket(TestMirror& mirror, int metres, const std::vector<Cell>& cells) {
  const std::string bucket = fmt::format("/copernicus-dem-{}m.s3.amazonaws.com/", metres);
  const int size = 10800 / metres;
  const double step = 1.0 / size;
  std::string list = "Copernicus_DSM_COG_10_S90_00_W180_00_DEM\r\n";
  for (const Cell cell : cells) {
    const std::string name = fmt::format("Copernicus_DSM_COG_{}_{}_00_{}_00_DEM", metres / 3,
                                         latName(cell), lonName(cell));
    list += name + "\r\n";
    const int width = cell.lat >= 50 ? size * 2 / 3 : size;
    const double across = 1.0 / width;
    mirror.server.serve(
        fmt::format("{0}{1}/{1}.tif", bucket, name),
        cogOf({.width = width,
               .height = size,
               .transform = {{cell.lon - across / 2, across, 0, cell.lat + 1 + step / 2, 0, -step}},
               .value =
                   [&](int x, int y, int) {
                     return mirroredHeight(latLon(cell.lat + 1 - y * step, cell.lon + x * across));
                   },
               .options = {"-mo", "AREA_OR_POINT=Point"}}));
  }
  mirror.serveText(bucket + "tileList.txt", list);
}

Bytes terrariumTile(const TileKey& key, int size, double lift) {
  Image image(size, size);
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      const double height =
          mirroredHeight(placeInTile(key, (glm::dvec2(x, y) + 0.5) / (1.0 * size)));
      const auto code = std::lround((height + lift + 32768) * 256);
      const auto byte = [&](int shift) { return static_cast<std::uint8_t>(code >> shift); };
      image.at(x, y) = {byte(16), byte(8), byte(0), 255};
    }
  }
  return valueOf(encodePng(image));
}

// One layer, "earth", with a square that fills the tile.
const Bytes kLandTile{0x1a, 0x20, 0x78, 0x02, 0x0a, 0x05, 0x65, 0x61, 0x72, 0x74, 0x68, 0x12,
                      0x12, 0x18, 0x03, 0x22, 0x0e, 0x09, 0x00, 0x00, 0x1a, 0x80, 0x40, 0x00,
                      0x00, 0x80, 0x40, 0xff, 0x3f, 0x00, 0x0f, 0x28, 0x80, 0x20};

Bytes archiveOf(const Bounds& area, LevelRange zooms,
                const std::function<Bytes(const TileKey&)>& tileAt) {
  TestTiles tiles;
  for (std::uint32_t zoom = zooms.first; zoom <= zooms.last; ++zoom) {
    for (const TileKey& key : TileBlock(area, zoom).keys()) tiles[key] = tileAt(key);
  }
  // This pushes the tiles past the part that opening reads.
  std::mt19937 random(1);
  std::string noise(40000, ' ');
  for (char& letter : noise) letter = static_cast<char>('a' + random() % 26);
  return pmtilesOf(tiles,
                   {.leafEntries = 8, .metadata = fmt::format(R"({{"noise": "{}"}})", noise)});
}

}  // namespace

double mirroredHeight(LatLon place) {
  const double east = place.lon.degrees < -90 ? place.lon.degrees + 360 : place.lon.degrees;
  return 1500 + 300 * std::remainder(place.lat.degrees - 47, 12) +
         200 * std::remainder(east - 7, 10);
}

Rgba mirroredColour(const TileKey& key) {
  return {static_cast<std::uint8_t>(key.x), static_cast<std::uint8_t>(key.y), 200, 255};
}

void serveCopernicus(TestMirror& mirror, const std::vector<Cell>& fine,
                     const std::vector<Cell>& coarse) {
  serveBucket(mirror, 30, fine);
  serveBucket(mirror, 90, coarse);
}

void serveSentinel(TestMirror& mirror, Cell cell) {
  constexpr int kSize = 384;
  mirror.server.serve(
      fmt::format("/esa-worldcover-s2.s3.eu-central-1.amazonaws.com/rgbnir/2021/{0}/"
                  "ESA_WorldCover_10m_2021_v200_{0}{1}_S2RGBNIR.tif",
                  latName(cell), lonName(cell)),
      cogOf({.width = kSize,
             .height = kSize,
             .bands = 4,
             .type = "UInt16",
             .transform = {{1.0 * cell.lon, 1.0 / kSize, 0, cell.lat + 1.0, 0, -1.0 / kSize}},
             .value =
                 [](int, int, int band) {
                   return std::array{600, 1200, 300, 4000}.at(band);
                 },
             .options = {"-a_nodata", "0", "-a_scale", "0.0001", "-co", "BIGTIFF=YES"}}));
}

void serveTerrainTiles(TestMirror& mirror, const Bounds& area, std::uint32_t zoom) {
  for (const TileKey& key : TileBlock(area, zoom).keys()) {
    mirror.server.serve(
        "/s3.amazonaws.com/elevation-tiles-prod/terrarium/" + toString(key) + ".png",
        terrariumTile(key, 256, 0));
  }
}

void serveBlueMarble(TestMirror& mirror, const Bounds& area) {
  for (std::uint32_t zoom = 0; zoom <= 8; ++zoom) {
    for (const TileKey& key : TileBlock(area, zoom).keys()) {
      mirror.server.serve(
          fmt::format("/gibs.earthdata.nasa.gov/wmts/epsg3857/best/BlueMarble_ShadedRelief_"
                      "Bathymetry/default/GoogleMapsCompatible_Level8/{}/{}/{}.jpeg",
                      zoom, key.y, key.x),
          valueOf(encodeJpeg(Image(256, 256, mirroredColour(key)), 100)));
    }
  }
}

void serveMapterhorn(TestMirror& mirror, const Bounds& area) {
  const std::string host = "/download.mapterhorn.com/";
  const TileKey region = tileAt(area.centre(), 6);
  const std::string name = fmt::format("6-{}-{}.pmtiles", region.x, region.y);
  mirror.server.serve(host + "planet.pmtiles", archiveOf(area, {8, 9}, [](const TileKey& key) {
                        return terrariumTile(key, 512, 0);
                      }));
  mirror.server.serve(host + name, archiveOf(area, {10, 10}, [](const TileKey& key) {
                        return terrariumTile(key, 512, 1000);
                      }));
  mirror.serveText(
      host + "download_urls.json",
      R"({"items": [{"name": "planet.pmtiles"}, {"name": "6-1-1.pmtiles"}, {"name": ")" + name +
          "\"}]}");
  mirror.serveText(host + "attribution.json", R"([{"source": "swissalti3d"}])");
}

void serveProtomaps(TestMirror& mirror, const Bounds& area, std::uint32_t lastZoom) {
  mirror.serveText(
      "/build-metadata.protomaps.dev/builds.json",
      R"([{"key": "20260729.pmtiles"}, {"key": "20260730.pmtiles"}, {"key": "20250101.pmtiles"}])");
  mirror.server.serve("/build.protomaps.com/20260730.pmtiles",
                      archiveOf(area, {0, lastZoom}, [](const TileKey&) { return kLandTile; }));
}

void serveGeoNames(TestMirror& mirror) {
  const auto line = [](const char* names, const char* position, const char* kind, int people) {
    return fmt::format("1\t{}\t{}\t{}\tCH\t\t\t\t\t\t{}\t\t500\tEurope/Zurich\t2026-01-01\n", names,
                       position, kind, people);
  };
  const std::string text =
      line("Sion\tSion\tSitten,Sion,Сьон", "46.22739\t7.35559", "P\tPPLA", 34708) +
      line("Visp\tVisp\t", "46.2937\t7.88149", "P\tPPL", 7000) +
      line("Matterhorn\tMatterhorn\tCervino", "45.97639\t7.65861", "T\tMT", 0) +
      line("Suva\tSuva\t", "-18.14161\t178.44149", "P\tPPLC", 77366);
  const TemporaryFolder folder;
  mirror.server.serve("/download.geonames.org/export/dump/cities500.zip",
                      valueOf(readFile(writeZip(folder / "a.zip", {{"readme.txt", "Read me"},
                                                                   {"cities500.txt", text}}))));
}

}  // namespace tellurion
