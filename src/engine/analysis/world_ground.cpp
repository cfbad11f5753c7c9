#include "engine/analysis/world_ground.h"

#include <atomic>

#include "analysis/viewshed.h"
#include "base/in_parallel.h"
#include "base/joined.h"
#include "base/system.h"
#include "engine/analysis/height_sources.h"
#include "engine/analysis/resampling.h"
#include "engine/analysis/sea_level.h"
#include "engine/area.h"
#include "geo/geodesic.h"
#include "tiles/sea.h"

namespace tellurion {
namespace {

// Where the extent follows the discs it is this much wider, so that what was read can be kept.
constexpr double kRoom = 1.6;
constexpr int kOutlineSteps = 32;
constexpr glm::ivec2 kBlock(512, 256);  // Whole tiles of most files.

// Of the part of a box that lies in another.
Window windowOfBox(const GridView& grid, Bounds box, const Bounds& within) {
  if (!box.intersects(within)) return {};
  if (box.east - box.west < 360 && within.east - within.west < 360) {
    const double turns = 360 * std::round((box.west + box.east - within.west - within.east) / 720);
    box.west = std::max(box.west - turns, within.west);
    box.east = std::min(box.east - turns, within.east);
  } else if (box.east - box.west >= 360) {
    box.west = within.west;
    box.east = within.east;
  }
  box.south = std::max(box.south, within.south);
  box.north = std::min(box.north, within.north);
  std::vector<LatLon> outline;
  for (int i = 0; i <= kOutlineSteps; ++i) {
    const double lat = std::lerp(box.south, box.north, 1.0 * i / kOutlineSteps);
    const double lon = std::lerp(box.west, box.east, 1.0 * i / kOutlineSteps);
    outline.insert(outline.end(), {latLon(lat, box.west), latLon(lat, box.east),
                                   latLon(box.south, lon), latLon(box.north, lon)});
  }
  return windowAroundKnown(grid.cellsOf(outline));
}

// Of the part of another grid that lies in a box. It is tighter than that of the grid's bounds.
Window windowOfGrid(const GridView& grid, const GridView& other, const Bounds& within) {
  const Window part = common(windowOfBox(other, {}, within), other.extent());
  const Window box = windowOfBox(grid, {}, within);
  // All around a pole, an outline says nothing of what lies inside it.
  if (within.east - within.west >= 360) return box;
  std::vector<glm::dvec2> outline;
  for (int i = 0; i <= kOutlineSteps && part.width > 0; ++i) {
    const double t = 1.0 * i / kOutlineSteps;
    for (const glm::dvec2 share : {glm::dvec2(t, 0), {t, 1}, {0, t}, {1, t}})
      outline.push_back(glm::dvec2(part.x, part.y) + share * glm::dvec2(part.width, part.height));
  }
  return common(windowAroundKnown(grid.cellsOf(other.placesOf(outline))), box);
}

class SourcesGround final : public WorldGround {
 public:
  // `base` lends its grid, and need not be among the sources.
  SourcesGround(std::vector<HeightSource> sources, HeightSource base, LatLon anchor,
                const GroundOptions& options, const World& world)
      : sources_(std::move(sources)),
        base_(std::move(base)),
        grid_(base_.grid, anchor, options.cellMetres),
        threads_(options.usableThreads()),
        body_(world.body),
        hasSea_(world.layers && world.layers->hasSea()),
        facts_{
            .cellMetres = grid_.cellMetres(), .reduction = grid_.reduction(), .body = body_.name} {
    for (const HeightSource& source : sources_) {
      views_.emplace_back(source.grid, anchor, grid_.cellMetres());
      facts_.sources.push_back(source.name);
      if (!source.credit.empty() && std::ranges::count(facts_.credits, source.credit) == 0)
        facts_.credits.push_back(source.credit);
      facts_.coarsestMetres = std::max(facts_.coarsestMetres, source.coarsestMetres);
      facts_.resampled = facts_.resampled || source.grid != base_.grid ||
                         source.coarsestMetres > source.grid->layout().cellMetres;
    }
  }

  // Around the sources. Even the open sea ends there: the built-in mask misses rocks and islets.
  void fitExtent(std::span<const Disc> discs) {
    Bounds area = areaAround(discs.front().centre, 0, body_.ellipsoid);
    for (const Disc& disc : discs)
      area = united(
          area, areaAround(disc.centre, kRoom * disc.metres + 4 * cellMetres(), body_.ellipsoid));
    for (std::size_t i = 0; i < sources_.size(); ++i) {
      const HeightSource& source = sources_[i];
      extent_ = around(extent_, source.files.empty() ? windowOfBox(grid_, source.bounds, area)
                                : source.grid == base_.grid ? grid_.extent()
                                                            : windowOfGrid(grid_, views_[i], area));
    }
  }

  Window extent() const override { return extent_; }
  double cellMetres() const override { return facts_.cellMetres; }
  const GroundFacts& facts() const override { return facts_; }
  const Geoid& geoid() const override { return body_.geoid; }
  Ellipsoid ellipsoid() const override { return body_.ellipsoid; }

  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    grid_.locate(places, cells);
  }
  std::vector<LatLon> placesOf(std::span<const glm::dvec2> cells) const override {
    return grid_.placesOf(cells);
  }

  GridMapping mapping() const override {
    GridMapping mapping = base_.mapping;
    const double scale = std::ldexp(1.0, grid_.reduction());
    for (const int term : {1, 2, 4, 5}) {
      if (mapping.affine) (*mapping.affine)[term] *= scale;
    }
    for (ControlPoint& point : mapping.controlPoints) point.cell /= scale;
    return mapping;
  }

  bool covers(LatLon place) const override {
    return std::ranges::any_of(sources_,
                               [&](const HeightSource& one) { return one.covers(place); });
  }

  bool hasSameCells(const WorldGround& other) const override {
    const auto* alike = dynamic_cast<const SourcesGround*>(&other);
    return alike != nullptr && facts_ == alike->facts_ &&
           base_.mapping.crs == alike->base_.mapping.crs &&
           std::ranges::equal(sources_, alike->sources_, {}, &HeightSource::tiles,
                              &HeightSource::tiles);
  }

  Result<> read(Window window, std::span<float> heights,
                const std::stop_token& stop) const override {
    const HeightRows rows{window, heights.data(), static_cast<std::size_t>(window.width)};
    const LevelledReader levelled = [&](const HeightRows& into) { return readBlocks(into, stop); };
    return levelled(rows).and_then(
        [&](bool pending) { return pending ? settleShore(grid_, rows, levelled) : Result<>(); });
  }

 private:
  Result<bool> readBlocks(const HeightRows& rows, const std::stop_token& stop) const {
    const Window& window = rows.window;
    const glm::ivec2 size = base_.inStrips ? glm::ivec2(1 << 15, 64) : kBlock;
    std::vector<Window> blocks;
    for (int y = window.y & -size.y; y < window.y + window.height; y += size.y) {
      for (int x = window.x & -size.x; x < window.x + window.width; x += size.x)
        blocks.push_back(common(window, {x, y, size.x, size.y}));
    }
    std::atomic<bool> pending = false;
    const int threads = cellCount(window) < std::size_t{kBlock.x} * kBlock.y ? 1 : threads_;
    return inParallel(blocks.size(), threads, stop,
                      [&](std::size_t i, const std::stop_token& abandon) {
                        return readBlock(rows.part(blocks[i]), abandon).map([&](bool any) {
                          if (any) pending = true;
                        });
                      })
        .map([&] { return pending.load(); });
  }

  Result<bool> readBlock(const HeightRows& block, const std::stop_token& stop) const {
    const bool ownOnTop = sources_.front().grid == base_.grid;
    if (ownOnTop) {
      if (const auto read = grid_.read(block, stop); !read) return failure(read);
    } else {
      for (int y = 0; y < block.window.height; ++y)
        std::ranges::fill(block.row(block.window.y + y), kVoidHeight);
    }
    for (const GridView& source : std::span(views_).subspan(ownOnTop ? 1 : 0)) {
      if (const auto read = fillFrom(source, grid_, block, stop); !read) return failure(read);
    }
    if (!body_.isEarth()) {
      // A ground has the sea at exactly 0, so dry land there is put a hair higher.
      constexpr float kLowestDry = 2e-4F;
      for (int y = 0; y < block.window.height; ++y) {
        const auto row = block.row(block.window.y + y);
        if (hasSea_) {
          std::ranges::replace_if(
              row, [](float height) { return height < 0; }, 0.0F);
        } else {
          std::ranges::replace_if(
              row, [](float height) { return std::abs(height) < kLowestDry; }, kLowestDry);
        }
      }
      return false;
    }
    return levelSea(grid_, block, extent_,
                    std::max(facts_.coarsestMetres, cellMetres()) > kCoarseCellMetres);
  }

  std::vector<HeightSource> sources_;  // From the top down.
  HeightSource base_;
  GridView grid_;
  std::vector<GridView> views_;  // Of the sources.
  int threads_;
  Body body_;
  bool hasSea_;
  GroundFacts facts_;
  Window extent_{};
};

Error noGround(const World& world, LatLon place) {
  const auto hasHeights = [](const OpenedLayer& layer) { return layer.elevation != nullptr; };
  const std::string coarse =
      world.body.isEarth()
          ? "For a rough answer from the built-in Earth's 9 km cells, add --use-base."
          : fmt::format("For the built-in ground of {}, add --use-base.", world.body.name);
  if (std::ranges::none_of(world.opened, hasHeights)) {
    return {ErrorKind::kInvalid,
            fmt::format("No input has heights. Give a DEM, or a pack with one. {}", coarse)};
  }
  return {ErrorKind::kInvalid,
          fmt::format("{:.6f},{:.6f} is outside the data: no input has heights there. Check that "
                      "the latitude comes first, or give a DEM that covers it. {}",
                      place.lat.degrees, place.lon.degrees, coarse)};
}

std::string cellsText(double metres) {
  return fmt::format("{:.{}f} m", metres, metres < 0.995 ? 2 : metres < 99.95 ? 1 : 0);
}

}  // namespace

int GroundOptions::usableThreads() const {
  return threads > 0 ? threads : usableProcessors();
}

std::string textOf(const GroundFacts& facts) {
  // Results are passed on, and the user's folders are not part of them.
  std::vector<std::string> names;
  for (const std::string& source : facts.sources) {
    const std::filesystem::path path(source);
    names.push_back(path.is_absolute()
                        ? (path.has_filename() ? path : path.parent_path()).filename().string()
                        : source);
  }
  std::string text = fmt::format("{}, {} {} cells", joined(names, " over "),
                                 facts.resampled       ? "resampled to"
                                 : facts.reduction > 0 ? "averaged to"
                                                       : "with",
                                 cellsText(facts.cellMetres));
  if (facts.coarsestMetres > 1.05 * facts.cellMetres)
    text += fmt::format(" from cells of up to {}", cellsText(facts.coarsestMetres));
  return text;
}

Result<SharedGround> groundAround(const World& world, std::span<const Disc> discs,
                                  const GroundOptions& options) {
  const auto sources = sourcesTouching(world, discs, options.builtInEarth);
  if (!sources) return failure(sources);
  const LatLon anchor = discs.front().centre;
  if (sources->empty()) return tl::unexpected(noGround(world, anchor));

  const auto groundOn = [&](const HeightSource& base, LatLon middle) {
    auto ground = std::make_shared<SourcesGround>(*sources, base, middle, options, world);
    ground->fitExtent(discs);
    return Result<SharedGround>(ground);
  };
  const auto cellMetres = [](const HeightSource& one) { return one.grid->layout().cellMetres; };
  const HeightSource& finest = *std::ranges::min_element(*sources, {}, cellMetres);
  // Places are found by steps from the anchor, which must be where the projection holds.
  const auto reached = std::ranges::find_if(
      discs, [&](const Disc& disc) { return finest.bounds.contains(disc.centre); });
  auto own = groundOn(finest, reached != discs.end() ? reached->centre : anchor);
  const auto fits = [&](const Disc& disc) {
    return disc.metres > kMaxViewshedMetres ||
           !finest.bounds.intersects(areaAround(disc.centre, disc.metres, world.body.ellipsoid)) ||
           placeField(**own, {disc.centre, disc.metres}).has_value();
  };
  if (!own || std::ranges::all_of(discs, fits)) return own;
  return groundOn(emptyGridAround(anchor, cellMetres(finest), world.body), anchor);
}

Result<SharedGround> groundAlong(const World& world, std::span<const LatLon> places,
                                 const GroundOptions& options) {
  Disc disc{places.front()};
  for (const LatLon place : places)
    disc.metres =
        std::max(disc.metres, courseBetween(disc.centre, place, world.body.ellipsoid).metres);
  return groundAround(world, {&disc, 1}, options);
}

}  // namespace tellurion
