// Prints the tables of docs/performance.md. See scripts/bench-vector.
#include <agg_pixfmt_rgba.h>
#include <agg_rasterizer_scanline_aa.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>

#include <numbers>
#include <random>

#include "base/system.h"
#include "geo/tiling.h"
#include "tiles/footprint.h"
#include "tiles/mbtiles_store.h"
#include "vector/canvas.h"
#include "vector/street_map.h"

extern "C" void fillWithCairo(void* pixels, int side, int polygons, int corners, const void* xy,
                              const void* rgba);

namespace tellurion {
namespace {

constexpr int kTiles = 100, kPolygons = 100, kRuns = 7;

struct Polygons {
  int corners;
  std::vector<glm::dvec2> points;
  std::vector<Rgba> colours;

  std::span<const glm::dvec2> ring(std::size_t i) const {
    return std::span(points).subspan(i * corners, corners);
  }
};

// Stars, whose every other corner is drawn in. Many cross the tile's edge.
Polygons randomStars(int corners, double radius, std::uint8_t alpha, std::mt19937& random) {
  std::uniform_real_distribution<double> share;
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  Polygons stars{corners};
  for (int i = 0; i < kPolygons; ++i) {
    const glm::dvec2 centre{share(random) * kTileSize, share(random) * kTileSize};
    for (int corner = 0; corner < corners; ++corner) {
      const double angle = (corner + share(random) / 2) * 2 * std::numbers::pi / corners;
      const double reach = radius * ((corner % 2 == 0 ? 0.7 : 0.3) + 0.3 * share(random));
      stars.points.push_back(centre + reach * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
    stars.colours.push_back({byte(), byte(), byte(), alpha});
  }
  return stars;
}

void drawWithCanvas(const Polygons& polygons, Image& image) {
  Canvas canvas(kTileSize, kTileSize);
  for (std::size_t i = 0; i < polygons.colours.size(); ++i) {
    glm::dvec2 last = polygons.ring(i).back();
    for (const glm::dvec2 next : polygons.ring(i)) canvas.addEdge(std::exchange(last, next), next);
    canvas.fill(polygons.colours[i]);
  }
  canvas.copyTo(image, 0, 0);
}

void drawWithCairo(const Polygons& polygons, Image& image) {
  fillWithCairo(image.pixels.data(), kTileSize, static_cast<int>(polygons.colours.size()),
                polygons.corners, polygons.points.data(), polygons.colours.data());
}

void drawWithAgg(const Polygons& polygons, Image& image) {
  static agg::rasterizer_scanline_aa<> rasterizer;
  static agg::scanline_p8 scanline;
  agg::rendering_buffer buffer(&image.pixels[0].r, kTileSize, kTileSize, 4 * kTileSize);
  agg::pixfmt_rgba32 format(buffer);
  agg::renderer_base renderer(format);
  std::ranges::fill(image.pixels, Rgba{});
  rasterizer.clip_box(0, 0, kTileSize, kTileSize);
  for (std::size_t i = 0; i < polygons.colours.size(); ++i) {
    rasterizer.reset();
    rasterizer.move_to_d(polygons.ring(i)[0].x, polygons.ring(i)[0].y);
    for (const glm::dvec2 point : polygons.ring(i).subspan(1))
      rasterizer.line_to_d(point.x, point.y);
    const auto [r, g, b, a] = polygons.colours[i];
    agg::render_scanlines_aa_solid(rasterizer, scanline, renderer, agg::rgba8(r, g, b, a));
  }
}

// The median of kRuns, in processor time.
template <class Work>
double millisecondsFor(Work work) {
  std::array<double, kRuns> times{};
  for (double& time : times) {
    const Milliseconds start = threadCpuTime();
    work();
    time = (threadCpuTime() - start).count();
  }
  std::ranges::sort(times);
  return times[kRuns / 2];
}

void comparePolygons(int corners, double radius, std::uint8_t alpha) {
  std::mt19937 random(1);
  std::vector<Polygons> tiles(kTiles);
  for (Polygons& tile : tiles) tile = randomStars(corners, radius, alpha, random);
  Image ours(kTileSize, kTileSize), theirs = ours;
  const auto timeOf = [&](auto draw) {
    return millisecondsFor([&] {
      for (const Polygons& tile : tiles) draw(tile, ours);
    });
  };
  const double own = timeOf(drawWithCanvas), cairo = timeOf(drawWithCairo);
  const double agg = timeOf(drawWithAgg);
  double ourCover = 0, theirCover = 0, difference = 0;
  for (const Polygons& tile : tiles) {
    drawWithCanvas(tile, ours);
    drawWithCairo(tile, theirs);
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
      ourCover += ours.pixels[i].a;
      theirCover += theirs.pixels[i].a;
      difference += std::abs(ours.pixels[i].a - theirs.pixels[i].a);
    }
  }
  fmt::print(
      "| {} corners, {} px wide, {} | {:.1f} | {:.1f} ({:.1f}×) | {:.1f} ({:.1f}×) | {:.4f} | "
      "{:.2f} |\n",
      corners, 2 * radius, alpha == 255 ? "opaque" : "translucent", own, cairo, cairo / own, agg,
      agg / own, ourCover / theirCover, difference / kTiles / kTileSize / kTileSize);
}

// A block of 8 × 8 tiles with their borders, as the viewer asks for them. Nothing is cached.
void timeStreets(const std::shared_ptr<const TileStore>& store, LatLon place, std::uint32_t level) {
  constexpr std::uint32_t kAcross = 8;
  const TileKey middle = tileAt(place, level);
  int drawn = 0;
  const double time = millisecondsFor([&] {
    const auto map = streetMapOf(store, MapStyle::kLight, {});
    drawn = 0;
    for (std::uint32_t i = 0; i < kAcross * kAcross; ++i) {
      const TileKey key{level, middle.x - kAcross / 2 + i % kAcross,
                        middle.y - kAcross / 2 + i / kAcross};
      drawn += map->read(key, tileArea(kTileBorder), Fidelity::kExact, {}).texels.empty() ? 0 : 1;
    }
  });
  fmt::print("| {} | {} | {:.0f} |\n", level, drawn, drawn / time * 1000);
}

int run(std::span<char*> arguments) {
  fmt::print(
      "| Polygons | Tellurion, ms | Cairo, ms | AGG, ms | Coverage ÷ Cairo's | Mean difference, of "
      "255 |\n"
      "|---|---|---|---|---|---|\n");
  comparePolygons(10, 16, 255);
  comparePolygons(16, 48, 255);
  comparePolygons(16, 48, 128);
  comparePolygons(64, 128, 255);
  if (arguments.size() < 4) return 0;
  const auto store = openMbtiles(arguments[1]);
  if (!store) {
    fmt::print(stderr, "{}\n", store.error().message);
    return 1;
  }
  fmt::print("\n| Level | Tiles | Tiles a second |\n|---|---|---|\n");
  const LatLon place = latLon(std::stod(arguments[2]), std::stod(arguments[3]));
  for (const std::uint32_t level : {10, 11, 12, 13, 14, 15, 16, 17, 18, 20, 24}) {
    timeStreets(*store, place, level);
  }
  return 0;
}

}  // namespace
}  // namespace tellurion

int main(int count, char** arguments) {
  return tellurion::run({arguments, static_cast<std::size_t>(count)});
}
