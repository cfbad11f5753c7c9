#include "engine/analysis/searched_job.h"

#include "analysis/routes/swept_ground.h"
#include "base/in_parallel.h"
#include "base/system.h"
#include "engine/analysis/bare_grid.h"
#include "engine/analysis/measure_text.h"
#include "geo/geodesic.h"
#include "scene/measure.h"

namespace tellurion {
namespace {

constexpr double kLeastSweepMetres = 0.1, kMostSweepMetres = 50e3;
constexpr double kFinestCellMetres = 0.02;
// A geodesic this long is straight on the plane, to a centimetre or so.
constexpr double kPieceMetres = 1000;
constexpr double kFarthestMetres = 1000e3;
// By default cells are doubled until there are no more than the first.
constexpr double kUsualMostCells = 64e6, kMostCells = 2e9;

// A UTM zone, in metres east and south.
class Plane {
 public:
  explicit Plane(LatLon middle) : middle_(middle), grid_(bareGridAround(middle, 1)) {}

  glm::dvec2 pointOf(LatLon place) const {
    glm::dvec2 point;
    grid_->locate({&place, 1}, {&point, 1});
    return point;
  }
  double scaleAt(LatLon place) const {
    return glm::distance(pointOf(place), pointOf(destination(place, {1, Degrees(0)})));
  }

  // Calls `visit(place)` at the end of each piece of the way.
  template <class Visit>
  static void alongTo(LatLon from, Course course, LatLon to, Visit visit) {
    for (int i = 1; i * kPieceMetres < course.metres; ++i)
      visit(destination(from, {i * kPieceMetres, course.bearing}));
    visit(to);
  }

  Result<> checkNear(LatLon place, std::string_view kind, const std::string& name) const {
    const double metres = glm::distance(upAt(place), upAt(middle_)) * kWgs84.equatorialRadius;
    if (metres <= kFarthestMetres) return {};
    return fail(ErrorKind::kInvalid,
                "A {}{} has a point at {:.5f},{:.5f}, over {:.0f} km from the first track's "
                "start at {:.5f},{:.5f}. "
                "Remove what is stray, or from another search.",
                kind, name.empty() ? "" : " called '" + name + "'", place.lat.degrees,
                place.lon.degrees, kFarthestMetres / 1e3, middle_.lat.degrees, middle_.lon.degrees);
  }

 private:
  LatLon middle_;
  SharedGround grid_;
};

// It notes the longest step in `report`.
Result<std::vector<TrackStroke>> strokesOf(const SearchedJob& job, const Plane& plane,
                                           SearchedReport& report) {
  std::vector<TrackStroke> strokes;
  for (const Route& track : job.tracks) {
    for (const std::vector<Waypoint>& segment : track.segments) {
      for (std::size_t i = 0; i < segment.size(); ++i) {
        const LatLon from = segment[i > 0 ? i - 1 : 0].place, to = segment[i].place;
        if (const auto near = plane.checkNear(to, "track", track.name); !near) return failure(near);
        Course step = courseBetween(from, to);
        if (job.longestStepMetres > 0 && step.metres > job.longestStepMetres) step.metres = 0;
        report.longestStepMetres = std::max(report.longestStepMetres, step.metres);
        glm::dvec2 last = step.metres > 0 ? strokes.back().to : plane.pointOf(to);
        Plane::alongTo(from, step, to, [&](LatLon place) {
          last = strokes.emplace_back(TrackStroke{last, plane.pointOf(place), plane.scaleAt(place)})
                     .to;
        });
      }
    }
  }
  return strokes;
}

Result<PlaneArea> areaOf(const Sector& sector, const Plane& plane) {
  PlaneArea area;
  Result<> near;
  const scene::Figure figure{.areas = sector.areas};
  scene::forEachPath(figure, [&](const scene::Path& path, bool) {
    std::vector<glm::dvec2>& loop = area.emplace_back();
    for (std::size_t i = 0; i < path.size() && near; ++i) {
      const LatLon from = path[i].place, to = path[(i + 1) % path.size()].place;
      near = plane.checkNear(from, "sector", sector.name);
      Plane::alongTo(from, courseBetween(from, to), to,
                     [&](LatLon place) { loop.push_back(plane.pointOf(place)); });
    }
  });
  return near.map([&] { return std::move(area); });
}

Result<SearchedSector> measure(const Sector& sector, const Plane& plane, const SweptGround& swept,
                               double sweepMetres, const std::stop_token& stop) {
  const auto area = areaOf(sector, plane);
  if (!area) return failure(area);
  return swept.shareOf(*area, stop).map([&](double share) {
    SearchedSector measured{.name = sector.name, .trackMetres = swept.trackMetresIn(*area)};
    for (const scene::Polygon& polygon : sector.areas)
      measured.squareMetres += squareMetresOf(polygon);
    measured.searchedSquareMetres = share * measured.squareMetres;
    if (measured.squareMetres > 0)
      measured.effort = measured.trackMetres * sweepMetres / measured.squareMetres;
    return measured;
  });
}

Result<ResultRaster> rasterOf(const SweptGround& swept, const SearchedJob& job, LatLon middle,
                              const std::stop_token& stop) {
  const glm::dvec2 size = swept.box().high - swept.box().low;
  double cell =
      std::max(job.cellMetres > 0 ? job.cellMetres : job.sweepMetres / 10, kFinestCellMetres);
  const auto cellsOf = [&](double metres) { return (size.x / metres + 3) * (size.y / metres + 3); };
  while (job.cellMetres == 0 && cellsOf(cell) > kUsualMostCells) cell *= 2;
  if (cellsOf(cell) > kMostCells) {
    return fail(ErrorKind::kInvalid,
                "The tracks span {} by {}, which is over 2 billion cells of {:g} m. Give a wider "
                "--resolution.",
                distanceText(size.x), distanceText(size.y), cell);
  }
  const Window window =
      windowAround(std::array{swept.box().low / cell, swept.box().high / cell}, 1);
  Raster<std::uint8_t> cells(window.width, window.height);
  const auto paint = [&](int row, std::span<const SweptGround::Run> runs) {
    const auto firstAfter = [&](double x) {
      return cells.row(row).begin() + static_cast<int>(std::ceil(x / cell - 0.5) - window.x);
    };
    for (const SweptGround::Run& run : runs)
      std::fill(firstAfter(run.left), firstAfter(run.right), 1);
  };
  return swept.forEachRow({(window.y + 0.5) * cell, cell, window.height}, paint, stop).map([&] {
    return ResultRaster{
        .ground = bareGridAround(middle, cell),
        .window = window,
        .cells = std::move(cells),
        .title = "Searched ground",
        .legend = {{0, {0, 0, 0, 0}, "Not searched"}, {1, {0, 140, 255, 255}, "Searched"}},
        .parameters = {{"SWEEP_WIDTH", fmt::format("{:g} m", job.sweepMetres)},
                       {"TRACKS", fmt::format("{}, of {}", job.tracks.size(),
                                              distanceText(swept.trackMetres()))}}};
  });
}

std::optional<LatLon> firstPlaceOf(std::span<const Route> tracks) {
  for (const Route& track : tracks) {
    for (const std::vector<Waypoint>& segment : track.segments) {
      if (!segment.empty()) return segment.front().place;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<SearchedReport> runSearched(const SearchedJob& job, const ProgressSink& progress,
                                   const std::stop_token& stop) {
  if (!(job.sweepMetres >= kLeastSweepMetres && job.sweepMetres <= kMostSweepMetres)) {
    return fail(ErrorKind::kUsage, "A sweep may be from {:g} m to {:g} km wide, and not {:g} m.",
                kLeastSweepMetres, kMostSweepMetres / 1e3, job.sweepMetres);
  }
  const auto middle = firstPlaceOf(job.tracks);
  if (!middle)
    return fail(ErrorKind::kInvalid,
                "There are no tracks. Give files of the teams' tracks, such as GPX.");
  const Plane plane(*middle);
  SearchedReport report{.sectors = std::vector<SearchedSector>(job.sectors.size())};
  auto strokes = strokesOf(job, plane, report);
  if (!strokes) return failure(strokes);
  const SweptGround swept(std::move(*strokes), job.sweepMetres);
  report.trackMetres = swept.trackMetres();

  const std::size_t parts = job.sectors.size() + 2;
  ProgressMeter meter(progress, parts);
  meter.setStage("searched ground");
  const auto work = [&](std::size_t part, const std::stop_token& abandon) {
    if (part == 0)
      return swept.squareMetres(abandon).map(
          [&](double area) { report.searchedSquareMetres = area; });
    if (part == 1)
      return rasterOf(swept, job, *middle, abandon).map([&](ResultRaster raster) {
        report.searched = std::move(raster);
      });
    return measure(job.sectors[part - 2], plane, swept, job.sweepMetres, abandon)
        .map([&](SearchedSector sector) {
          if (sector.name.empty()) sector.name = fmt::format("Sector {}", part - 1);
          report.sectors[part - 2] = std::move(sector);
        });
  };
  return inParallel(parts, usableProcessors(), stop,
                    [&](std::size_t part, const std::stop_token& abandon) {
                      return work(part, abandon).map([&] { meter.advance(); });
                    })
      .map([&] { return std::move(report); });
}

}  // namespace tellurion
