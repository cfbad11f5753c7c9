#include "engine/analysis/result_key.h"
#include "engine/analysis/scene_sectors.h"
#include "engine/area.h"
#include "engine/output_path.h"
#include "engine/print/sheet_layout.h"
#include "engine/scene_camera.h"
#include "scene/figures.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

constexpr double kLargestScale = 100, kSmallestScale = 1e9;
constexpr double kWalkersScale = 25'000;
constexpr int kLeastDots = 72, kMostDots = 600;
constexpr std::size_t kMostSectors = 500;
constexpr double kFarthestLatitude = 85;

// From the largest scale to the smallest.
std::vector<double> roundScales() {
  std::vector<double> scales;
  for (int power = 3; power < 9; ++power) {
    for (const double factor : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.5})
      scales.push_back(factor * std::pow(10, power));
  }
  return scales;
}

// Midway on the paper, which is not midway in latitude.
LatLon middleOnMap(const Bounds& area) {
  const LatLon middle =
      fromMercator((onMercator(area.north, area.west) + onMercator(area.south, area.east)) / 2.0);
  return latLon(middle.lat.degrees, area.centre().lon.degrees);
}

// The scale at which an area just fits around the centre.
double scaleToFit(const Bounds& area, LatLon centre, const Panel& panel) {
  const SheetMap map(panel, centre, kWalkersScale, kLeastDots);
  const double degreesInMillimetre =
      1 / (map.pointOf(latLon(0, centre.lon.degrees + 1)).x - panel.middle().x);
  const double east =
      std::abs(std::remainder(area.centre().lon.degrees - centre.lon.degrees, 360)) +
      (area.east - area.west) / 2;
  const auto up = [&](double lat) {
    return std::abs(map.pointOf(latLon(lat, 0)).y - panel.middle().y);
  };
  return kWalkersScale * 2 *
         std::max(east / degreesInMillimetre / panel.size.x,
                  std::max(up(area.north), up(area.south)) / panel.size.y);
}

class Planner {
 public:
  explicit Planner(const PrintRequest& request) : request_(request) {}

  // `area` should show whole, and `roomy` too if the scale is free.
  Result<PlannedSheet> sheetOf(const Bounds& area, const Bounds& roomy,
                               std::optional<LatLon> centre, std::optional<double> scale) const {
    PlannedSheet sheet{.centre = centre.value_or(middleOnMap(area))};
    if (std::abs(sheet.centre.lat.degrees) >= kFarthestLatitude) return pastTheEdge();
    const auto needed = [&](const Bounds& box, bool landscape) {
      return scaleToFit(box, sheet.centre, SheetLayout(request_.paper, landscape).map);
    };
    const auto rounded = [&](double least) {
      return *std::lower_bound(scales_.begin(), scales_.end() - 1, least);
    };
    const auto chosen = [&](bool landscape) {
      return scale ? std::max(*scale, needed(area, landscape)) : rounded(needed(roomy, landscape));
    };
    sheet.landscape =
        request_.landscape.value_or(chosen(true) < chosen(false) || area.east - area.west > 180);
    sheet.scale = scale.value_or(chosen(sheet.landscape));
    const auto map = [&] {
      return SheetMap(SheetLayout(request_.paper, sheet.landscape).map, sheet.centre, sheet.scale,
                      request_.dotsPerInch);
    };
    while (!map().fitsOnEarth()) {
      if (scale || sheet.scale == scales_[0]) return pastTheEdge();
      sheet.scale = std::ranges::lower_bound(scales_, sheet.scale)[-1];
    }
    sheet.bounds = map().bounds();
    sheet.cutOff = needed(area, sheet.landscape) > sheet.scale * 1.001;
    return sheet;
  }

 private:
  tl::unexpected<Error> pastTheEdge() const {
    return fail(
        ErrorKind::kInvalid,
        "{}: the sheet would reach past 85° north or south, or round the Earth. Choose a larger "
        "scale, or an area nearer the equator.",
        request_.output.string());
  }

  const PrintRequest& request_;
  std::vector<double> scales_ = roundScales();
};

Result<std::vector<Sector>> sectorsToPrint(const PrintRequest& request) {
  std::vector<Sector> sectors;
  if (!request.perSector) return sectors;
  const scene::Scene none;
  const scene::Scene& scene = request.picture.scene ? *request.picture.scene : none;
  for (const scene::FlatLayer& flat : scene::flatLayers(scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      const bool wanted = request.sectors ? request.sectors->contains(item->id)
                                          : flat.visible && item->name != kLimitName &&
                                                scene::isShown(*item, request.picture.time);
      if (wanted && item->shape)
        std::ranges::move(sectorsOf(scene, *item, request.picture.time),
                          std::back_inserter(sectors));
      if (sectors.size() <= kMostSectors) continue;
      return fail(
          ErrorKind::kInvalid,
          "{}: there are over {} sectors, which is the limit. Hide some, or print them in parts.",
          request.output.string(), kMostSectors);
    }
  }
  if (!sectors.empty()) return sectors;
  return fail(ErrorKind::kInvalid,
              "{}: there are no sectors to print. Draw areas, rings or a sector grid first.",
              request.output.string());
}

Bounds boundsOf(const scene::Figure& figure) {
  return scene::boundsOf({}, scene::Item{.shape = scene::Shape(scene::Drawing{.figure = figure})},
                         {});
}

Result<> checkRequest(const World& world, const PrintRequest& request) {
  const std::string name = request.output.string();
  if (request.scale && !(*request.scale >= kLargestScale && *request.scale <= kSmallestScale))
    return fail(ErrorKind::kUsage, "{}: give a scale from 1:100 to 1:1,000,000,000.", name);
  if (request.dotsPerInch < kLeastDots || request.dotsPerInch > kMostDots)
    return fail(ErrorKind::kUsage, "{}: give from {} to {} dots per inch.", name, kLeastDots,
                kMostDots);
  for (const OpenedLayer& layer : world.opened) {
    if (request.perSector && layer.bulkBan) return tl::unexpected(*layer.bulkBan);
  }
  return checkOutputPath(world, request.output, "a map sheet", {".pdf"});
}

}  // namespace

Result<std::vector<PlannedSheet>> planPrint(const World& world, const PrintRequest& request) {
  if (const auto checked = checkRequest(world, request); !checked) return failure(checked);
  auto sectors = sectorsToPrint(request);
  if (!sectors) return failure(sectors);

  const Picture& picture = request.picture;
  const auto items =
      picture.scene ? boundsOfShownItems(*picture.scene, picture.time) : std::nullopt;
  Bounds area = request.bounds ? *request.bounds : items ? *items : boundsOf(world.inputs);
  Bounds roomy = items && !request.bounds ? withMargin(area) : area;
  std::optional<double> scale = request.perSector ? std::nullopt : request.scale;
  if (request.centre && !request.bounds && !request.perSector) {
    area = roomy = areaAround(*request.centre, 1);
    scale = scale.value_or(kWalkersScale);
  }
  const Planner planner(request);
  const auto overview = planner.sheetOf(area, roomy, request.centre, scale);
  if (!overview) return failure(overview);

  std::vector<PlannedSheet> sheets{*overview};
  for (Sector& sector : *sectors) {
    scene::Figure outline{.areas = std::move(sector.areas)};
    const Bounds around = boundsOf(outline);
    auto sheet = planner.sheetOf(around, withMargin(around), {}, request.scale);
    if (!sheet) return failure(sheet);
    sheet->sector = sector.name.empty() ? fmt::format("Sector {}", sheets.size()) : sector.name;
    sheet->outline = std::move(outline);
    sheets.push_back(std::move(*sheet));
  }
  return sheets;
}

}  // namespace tellurion
