#include <gdal_priv.h>
#include <ogr_spatialref.h>
#include <stb_image.h>

#include <fstream>

#include "base/child_process.h"
#include "engine/poster/sampler.h"
#include "engine/render_job.h"
#include "engine/test_inputs.h"
#include "geo/geodesic.h"
#include "io/pictures/picture_file.h"
#include "render/shading/shading.h"
#include "scene/environment.h"
#include "scene/node.h"
#include "testing/full_disk.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr Rgba kRed{255, 0, 0, 255};
const LatLon kShore = latLon(48.15, 11.06);
// 2025-06-21, when the Sun stands there at an azimuth of 285° and 15° up.
const scene::Time kEvening{scene::Seconds(1'750'527'000)};

Picture pictureOf(const std::vector<scene::Item>& items, const scene::Environment& weather = {}) {
  auto list = std::make_shared<std::vector<scene::ItemPtr>>();
  for (scene::Item item : items) {
    item.id = scene::newId();
    list->push_back(std::make_shared<scene::Item>(item));
  }
  scene::Scene scene{.layers = {{.id = scene::newId(), .items = list}}};
  scene.settings.environment = weather;
  return {.light = Light::kSun, .scene = std::make_shared<scene::Scene>(scene), .time = kEvening};
}

scene::Item dotAt(LatLon place, std::string name = {}) {
  return {.name = std::move(name), .position = {place}, .style = {.stroke = kRed}};
}

// Symbols, a cluster, labels, and dashes on the ground and in the air.
std::vector<scene::Item> plan() {
  std::vector<scene::Item> items;
  items.reserve(12);
  for (int i = 0; i < 12; ++i)
    items.push_back(
        dotAt(latLon(48.13 + 0.004 * i, 11.005 + 0.0003 * i * i), fmt::format("Hut {}", i)));
  const scene::Style dashed{.fill = {}, .width = 3, .dash = scene::Dash::kDashed};
  items.push_back(
      {.position = {latLon(48.155, 11.03)}, .style = dashed, .shape = scene::Shape(scene::Ring())});
  const scene::Path flight{{latLon(48.12, 11.03), {1000, Datum::kSeaLevel}},
                           {latLon(48.19, 11.02), {1300, Datum::kSeaLevel}}};
  items.push_back({.style = dashed,
                   .clamped = false,
                   .shape = scene::Shape(scene::Drawing{.figure = {.lines = {flight}}})});
  return items;
}

int gapBetween(Rgba a, Rgba b) {
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

// Rounding may tip a pixel on an edge to its other side, but a seam would be a whole line of them.
void expectSame(const Image& a, const Image& b) {
  ASSERT_EQ(a.pixels.size(), b.pixels.size());
  std::vector<int> inColumn(a.width), inRow(a.height);
  int count = 0;
  for (int y = 0; y < a.height; ++y) {
    for (int x = 0; x < a.width; ++x) {
      const int differs = gapBetween(a.at(x, y), b.at(x, y)) > 2 ? 1 : 0;
      count += differs;
      inColumn[x] += differs;
      inRow[y] += differs;
    }
  }
  EXPECT_LE(count, a.width * a.height / 500);
  EXPECT_LE(std::ranges::max(inColumn), a.height / 20);
  EXPECT_LE(std::ranges::max(inRow), a.width / 20);
}

// A picture as GDAL reads it.
struct ReadPicture {
  explicit ReadPicture(const fs::path& file) {
    GDALAllRegister();
    dataset.reset(GDALDataset::Open(file.c_str(), GDAL_OF_RASTER));
    if (!dataset) throw std::runtime_error("GDAL cannot open " + file.string());
    image = {dataset->GetRasterXSize(), dataset->GetRasterYSize(), {0, 0, 0, 255}};
    EXPECT_EQ(dataset->RasterIO(GF_Read, 0, 0, image.width, image.height, image.pixels.data(),
                                image.width, image.height, GDT_Byte, 3, nullptr, 4, 0, 1, nullptr),
              CE_None);
  }

  glm::dvec2 middleOfRed() const {
    glm::dvec3 sum(0);
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (gapBetween(image.at(x, y), kRed) < 60) sum += glm::dvec3(x + 0.5, y + 0.5, 1);
      }
    }
    return glm::dvec2(sum) / sum.z;
  }

  GDALDatasetUniquePtr dataset;
  Image image;
};

// As stb_image or ffmpeg reads it.
Raster<glm::vec3> lightIn(const fs::path& file, glm::ivec2 size) {
  Raster<glm::vec3> light(size.x, size.y);
  if (file.extension() == ".hdr") {
    glm::ivec3 found(0);
    const std::unique_ptr<float, decltype(&stbi_image_free)> floats(
        stbi_loadf(file.c_str(), &found.x, &found.y, &found.z, 3), stbi_image_free);
    if (!floats || found != glm::ivec3(size, 3)) throw std::runtime_error("stb cannot read it");
    std::copy_n(floats.get(), 3 * light.pixels.size(), &light.pixels[0].r);
    return light;
  }
  const std::string raw = file.string() + ".raw";
  const auto ffmpeg = valueOf(ChildProcess::start(
      "ffmpeg", {"-v", "error", "-y", "-i", file, "-f", "rawvideo", "-pix_fmt", "gbrpf32le", raw}));
  EXPECT_EQ(ffmpeg->finish().fault, "");
  std::ifstream planes(raw, std::ios::binary);
  for (const int channel : {1, 2, 0}) {
    for (glm::vec3& pixel : light.pixels)
      planes.read(reinterpret_cast<char*>(&pixel[channel]), sizeof(float));
  }
  EXPECT_TRUE(planes);
  return light;
}

class Posters : public InputTest {
 protected:
  Result<RenderReport> render(const std::string& name, const ProgressSink& progress = {},
                              const std::stop_token& stop = {}) {
    request.output = outputs / name;
    return renderToFile(world, request, {}, progress, stop);
  }

  Image still(const StillOptions& with) {
    if (!globe) {
      const auto validation = [](const std::string& message) { ADD_FAILURE() << message; };
      globe = valueOf(
          Globe::create(world, {valueOf(gpu::Instance::create({.validation = validation}))}));
    }
    return valueOf(drawStill(*globe, request.camera, request.picture, request.size, with)).image;
  }

  std::ptrdiff_t filesWritten() const {
    return std::distance(fs::directory_iterator(outputs.path()), {});
  }

  // Hills round which a flood can stand.
  World world = open({"credit=The Survey:" +
                      writeRaster(folder / "hills.tif",
                                  {.width = 96, .height = 96, .value = [](int x, int y, int) {
                                     return 420 + 330 * std::sin(x / 5.0) * std::sin(y / 7.0);
                                   }})});
  RenderRequest request{.camera = {{kShore, EllipsoidHeight(1400)},
                                   Degrees(280),
                                   Degrees(-4),
                                   Degrees(0),
                                   Degrees(75)},
                        .picture = pictureOf({}),
                        .size = {380, 250}};
  std::unique_ptr<Globe> globe;
  TemporaryFolder outputs;
};

TEST_F(Posters, PartsMatchASinglePassWithEveryEffect) {
  request.picture = pictureOf(plan(), {.clouds = {.cover = 0.4},
                                       .sea = {.levelMetres = 300},
                                       .fog = {.density = 0.01, .topMetres = 400},
                                       .rain = 0.3,
                                       .snow = 0.2});
  request.picture.aids = {.contours = true, .slope = true, .grid = scene::GridKind::kUtm};
  request.size = {250, 170};
  for (const Quality quality : {Quality::kLow, Quality::kHigh}) {
    SCOPED_TRACE(static_cast<int>(quality));
    request.picture.quality = quality;
    expectSame(still({.samples = 1}), still({.samples = 1, .largestPart = 192}));
  }
}

TEST_F(Posters, PartsMatchASinglePassWithLampsInFogOverWater) {
  std::vector<scene::Item> lamps;
  for (int i = 0; i < 30; ++i) {
    const scene::Lamp lamp{.kind = i % 3 == 0 ? scene::Lamp::Kind::kSpot : scene::Lamp::Kind::kOmni,
                           .intensity = 1e7,
                           .rangeMetres = 900,
                           .shadows = i % 10 == 0};
    lamps.push_back({.position = {latLon(48.135 + 0.0013 * i, 11.01 + 0.004 * (i % 7))},
                     .node = scene::Node{.offset = {0, 0, 250},
                                         .heading = Degrees(50 * i),
                                         .pitch = Degrees(-30),
                                         .lamp = lamp}});
  }
  request.picture =
      pictureOf(lamps, {.sea = {.levelMetres = 300}, .fog = {.density = 0.005, .topMetres = 900}});
  request.picture.time += scene::Seconds(5 * 3600);
  request.camera.pitch = Degrees(-15);
  request.size = {250, 170};
  expectSame(still({.samples = 1}), still({.samples = 1, .largestPart = 192}));
}

TEST_F(Posters, PartsMatchInTheOtherLightsAndOnAMapAndWithSamples) {
  request.picture = pictureOf(plan());
  request.picture.aids = {.contours = true, .grid = scene::GridKind::kLatLon};
  request.picture.light = Light::kHillshade;
  expectSame(still({.samples = 2}), still({.samples = 2, .largestPart = 256}));
  request.camera.projection = Projection::kMap;
  request.camera.position = {latLon(48.155, 11.03), EllipsoidHeight(4000)};
  expectSame(still({.scale = 1.5}), still({.scale = 1.5, .largestPart = 256}));
}

TEST_F(Posters, PartsMatchThroughAUsersPass) {
  Shading shading;
  shading.add(valueOf(UserShader::pass("far", {"far.glsl", R"(
      vec3 shade(Pixel here) {
        return vec3(colourAt(here.position + vec2(48.0, -48.0)).g, here.position.x / here.size.x,
                    distanceAt(here.position - vec2(48.0, -48.0)) / 20000.0);
      })"})));
  request.picture = {.shading = std::make_shared<const Shading>(shading)};
  request.size = {250, 170};
  expectSame(still({.samples = 1}), still({.samples = 1, .largestPart = 192}));
}

TEST_F(Posters, HowALargePictureIsCutChangesNothing) {
  request.picture = pictureOf(plan());
  request.picture.aids.contours = true;
  request.camera.pitch = Degrees(-18);
  request.size = {4200, 100};
  expectSame(still({}), still({.largestPart = 1024}));
}

TEST_F(Posters, ALargePictureIsWiderThanTheDeviceAndCanBePicked) {
  request.picture = {.light = Light::kFlat, .background = kRed, .credits = false};
  request.camera.pitch = Degrees(-30);
  request.size = {20'001, 9};
  request.picks = {{0, 0}, {10'000, 4}, {20'000, 8}};
  const RenderReport report = valueOf(render("wide.tif"));
  const View view = viewOf(request.camera, request.size);
  for (std::size_t i = 0; i < request.picks.size(); ++i) {
    const glm::dvec2 pixel = view.project(report.picks.at(i).value().position).value();
    EXPECT_LT(glm::distance(pixel, glm::dvec2(request.picks[i]) + 0.5), 1e-3);
  }
  const Image image = ReadPicture(request.output).image;
  EXPECT_EQ(image.width, 20'001);
  EXPECT_THAT(image.pixels, testing::Each(testing::Ne(kRed)));
}

TEST_F(Posters, AStillOwesNothingToEarlierFramesAndALiveViewComesToRest) {
  request.picture = pictureOf(plan());
  request.size = {192, 128};
  const Image first = still({});
  Camera down = request.camera;
  down.pitch = Degrees(-80);
  for (const Camera& camera : {request.camera, down}) {
    int frames = 0;
    while (!valueOf(globe->draw(camera, request.picture, request.size)).complete) {
      ASSERT_LT(++frames, 2000);
      globe->waitForTiles();
    }
  }
  EXPECT_EQ(still({}), first);
}

TEST_F(Posters, ARehearsalLeavesTheHistoryThatDrawingWould) {
  request.picture = pictureOf(plan());
  request.picture.light = Light::kFlat;
  request.picture.aids.contours = true;
  ViewState drawn, rehearsed;
  for (int frame = 0; frame < 3; ++frame) {
    request.camera.position.height.metres += 60;
    still({.samples = 2, .history = &drawn});
    ASSERT_OK(rehearseStill(*globe, request.camera, request.picture, request.size,
                            {.samples = 2, .history = &rehearsed}));
  }
  EXPECT_FALSE(drawn.labelSides.empty());
  EXPECT_EQ(drawn.labelSides, rehearsed.labelSides);
  EXPECT_EQ(drawn.clusterSeeds, rehearsed.clusterSeeds);
  EXPECT_EQ(drawn.aidScale.value().pixelMetres, rehearsed.aidScale.value().pixelMetres);
}

TEST_F(Posters, SamplesSoftenTheSkylineAndLeaveTextSharp) {
  request.picture = pictureOf({dotAt(latLon(48.152, 11.024), "Hut")});
  request.picture.light = Light::kFlat;
  request.picture.background = {0, 0, 255, 255};
  const auto count = [](const Image& image, auto test) {
    return std::ranges::count_if(image.pixels, test);
  };
  const auto partlySky = [](Rgba pixel) {
    return pixel.b > 128 && pixel.b < 250 && pixel.b > pixel.r + 30;
  };
  const auto red = [](Rgba pixel) { return pixel == kRed; };
  const Image one = still({.samples = 1}), many = still({.samples = 8});
  EXPECT_GT(count(many, partlySky), count(one, partlySky) + 100);
  EXPECT_GT(count(one, red), 10);
  EXPECT_EQ(count(many, red), count(one, red));
  EXPECT_EQ(many.at(5, 5), request.picture.background);

  for (const int samples : {1, 3, 4, 16}) {
    glm::dvec2 sum(0);
    for (int i = 0; i < samples; ++i) sum += jitterOf(i, samples);
    EXPECT_LT(glm::length(sum), 1e-12);
  }
}

TEST_F(Posters, EachFormatHoldsThePicture) {
  request.picture.light = Light::kHillshade;
  request.still.largestPart = 256;
  const Image expected = still(request.still);
  for (const std::string name : {"a.png", "a.TIFF", "a.jpg"}) {
    Progress last;
    ASSERT_OK(render(name, [&](const Progress& now) { last = now; }));
    EXPECT_EQ(last.done, 6);
    EXPECT_EQ(last.total, 6);
    const Image read = ReadPicture(request.output).image;
    double error = 0;
    for (std::size_t i = 0; i < read.pixels.size(); ++i)
      error += gapBetween(read.pixels[i], expected.pixels.at(i));
    EXPECT_LE(error / (380 * 250), name == "a.jpg" ? 3 : 0) << name;
  }
  EXPECT_EQ(filesWritten(), 3);
}

TEST_F(Posters, OtherProgramsReadTheLightThatWasWritten) {
  const auto lightAt = [](int x, int y) {
    return std::ldexp(1.0F, y - 10) * glm::vec3(x % 300 < 140 ? 1 : 1 + x % 7, 3, 0.5);
  };
  // Too narrow for runs, with them, and too wide.
  for (const int width : {5, 700, 32'800}) {
    for (const std::string name : {"a.hdr", "a.exr"}) {
      const PictureFile file{.path = outputs / name, .size = {width, 21}, .whiteNits = 2e4};
      int top = 0;
      ASSERT_OK(writePicture(file, [&] {
        PictureRows rows{.light = {width, 7}};
        for (int i = 0; i < width * 7; ++i)
          rows.light.pixels[i] = lightAt(i % width, top + i / width);
        top += 7;
        return rows;
      }));
      const Raster<glm::vec3> read = lightIn(file.path, file.size);
      for (int i = 0; i < width * 21; ++i)
        ASSERT_EQ(read.pixels[i], lightAt(i % width, i / width)) << name << width << " at " << i;
    }
  }
}

TEST_F(Posters, LightIsLinearAndHoldsTheSun) {
  ASSERT_OK(render("a.exr"));
  request.picture = pictureOf({}, {.exposureStops = -2});
  request.still.largestPart = 320;
  ASSERT_OK(render("b.hdr"));
  const auto a = lightIn(outputs / "a.exr", request.size);
  const auto b = lightIn(outputs / "b.hdr", request.size);
  for (const int y : {5, 90, 240}) EXPECT_NEAR(b.at(300, y).g / a.at(300, y).g, 0.25, 0.005);
  EXPECT_GT(std::ranges::max(a.pixels, {}, [](glm::vec3 light) { return light.r; }).r, 20);
}

TEST_F(Posters, APanoramaClosesPlacesThingsAndSaysWhatItIs) {
  const LatLon hut = latLon(48.17, 11.07);
  scene::Item balloon = dotAt(hut, "Balloon");
  balloon.position.height = {1500, Datum::kEllipsoid};
  balloon.clamped = false;
  request.picture = pictureOf({balloon});
  request.picture.credits = false;
  request.panorama = true;
  request.size = {512, 256};
  request.camera.heading = Degrees(-255);  // The Sun is on the seam.
  request.picks = {{100, 255}};
  const RenderReport report = valueOf(render("round.png"));
  EXPECT_NEAR(report.picks.at(0).value().place.lat.degrees, kShore.lat.degrees, 1e-4);

  const ReadPicture read(request.output);
  const Course course = courseBetween(kShore, hut);
  EXPECT_NEAR(read.middleOfRed().x, 256 + (course.bearing.degrees - 105) / 360 * 512, 1);
  EXPECT_NEAR(read.middleOfRed().y, 128 - std::atan(100 / course.metres) / std::numbers::pi * 256,
              1);
  // In the sky, a step across blocks is like those beside it.
  for (int x = 0; x < 512; x += 64) {
    for (int y = 0; y < 95; ++y) {
      const auto green = [&](int by) { return read.image.at((x + by + 512) % 512, y).g; };
      ASSERT_NEAR(green(0) - green(-1), (green(1) - green(-2)) / 3.0, 2) << x << "," << y;
    }
  }

  request.size = {64, 32};
  request.picks.clear();
  request.picture.light = Light::kFlat;
  for (const std::string name : {"round.png", "round.jpg", "round.tif"}) {
    ASSERT_OK(render(name));
    const ReadPicture small(request.output);
    char** xmp = small.dataset->GetMetadata("xml:XMP");
    ASSERT_NE(xmp, nullptr) << name;
    EXPECT_THAT(xmp[0], HasSubstr("ProjectionType>equirectangular<"));
    EXPECT_THAT(xmp[0], HasSubstr("PoseHeadingDegrees>105.0<"));
  }
  request.size = {64, 64};
  EXPECT_THAT(errorOf(render("round.png")).message, HasSubstr("64x32"));
}

TEST_F(Posters, GdalFindsAMarkedPointOnAMap) {
  const LatLon spot = latLon(-44.1, -176.3);
  request.picture = pictureOf({dotAt(spot)});
  request.camera = {.position = {latLon(-41.7, 178.9), EllipsoidHeight(900e3)},
                    .projection = Projection::kMap};
  request.size = {900, 600};
  for (const std::string name : {"map.tif", "map.png", "map.jpg"}) {
    ASSERT_OK(render(name));
    const ReadPicture read(request.output);
    const OGRSpatialReference degrees(SRS_WKT_WGS84_LAT_LONG);
    const std::unique_ptr<OGRCoordinateTransformation> project(
        OGRCreateCoordinateTransformation(&degrees, read.dataset->GetSpatialRef()));
    glm::dvec2 point(spot.lat.degrees, spot.lon.degrees);
    ASSERT_TRUE(project && project->Transform(1, &point.x, &point.y));
    Affine grid{}, fromWorldFile{};
    ASSERT_EQ(read.dataset->GetGeoTransform(grid.data()), CE_None);
    const glm::dvec2 pixel = (point - glm::dvec2(grid[0], grid[3])) / glm::dvec2(grid[1], grid[5]);
    // Symbols stand on whole pixels.
    EXPECT_LT(glm::distance(read.middleOfRed(), pixel), 0.75) << name;
    if (name == "map.tif") continue;
    ASSERT_TRUE(GDALReadWorldFile(request.output.c_str(), nullptr, fromWorldFile.data()));
    EXPECT_THAT(fromWorldFile, testing::Pointwise(testing::DoubleNear(1e-6), grid));
  }
  EXPECT_EQ(filesWritten(), 7);
  request.georeferenced = false;
  ASSERT_OK(render("map.png"));
  EXPECT_EQ(filesWritten(), 5);
}

TEST_F(Posters, ACancelledOrFailedExportLeavesWhatWasThere) {
  request.picture.light = Light::kHillshade;
  request.still.largestPart = 256;
  for (const std::string name : {"a.png", "a.jpg", "a.tif", "a.hdr", "a.exr"}) {
    writeText(outputs / name, "earlier");
    std::stop_source stop;
    const auto cancel = [&](const Progress& now) {
      if (now.done == 4) stop.request_stop();
    };
    EXPECT_EQ(errorOf(render(name, cancel, stop.get_token())).kind, ErrorKind::kCancelled);

    const FullDisk full(200);
    const Result<> written = writePicture({outputs / name, {900, 900}}, [] {
      return PictureRows{{900, 300, kRed}, {900, 300, glm::vec3(1)}};
    });
    EXPECT_THAT(errorOf(written).message, HasSubstr(name + ": cannot be written: File too large"));
    EXPECT_EQ(readText(outputs / name), "earlier");
  }
  EXPECT_EQ(filesWritten(), 5);
}

}  // namespace
}  // namespace tellurion
