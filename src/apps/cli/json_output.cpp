#include <nlohmann/json.hpp>

#include <cmath>

#include "apps/cli/output.h"

namespace tellurion {
namespace {

using Json = nlohmann::ordered_json;

// File names need not be UTF-8.
std::string textOf(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

double thousandths(double value) {
  return std::round(value * 1e3) / 1e3 + 0.0;
}

// To a hundredth of a millimetre.
double degrees(double value) {
  return std::round(value * 1e10) / 1e10 + 0.0;
}

Json jsonOf(const Bounds& box) {
  return {degrees(box.west), degrees(box.south), degrees(box.east), degrees(box.north)};
}

Json jsonOf(LatLon place) {
  return {{"lat", degrees(place.lat.degrees)}, {"lon", degrees(place.lon.degrees)}};
}

Json jsonOf(const InputSummary& layer) {
  Json json{{"name", layer.name},
            {"kind", layer.kind},
            {"bounds", jsonOf(layer.bounds)},
            {"resolution_m", thousandths(layer.resolutionMetres)},
            {"format", layer.format},
            {"crs", layer.crs},
            {"credit", layer.credit.empty() ? Json() : Json(layer.credit)}};
  if (layer.zooms) {
    json["tile_size"] = layer.width;
    json["levels"] = {layer.zooms->first, layer.zooms->last};
  } else {
    json["size"] = {layer.width, layer.height};
    json["files"] = layer.files;
  }
  return json;
}

Json jsonOf(const PointHeight& point) {
  const std::optional<GroundSample>& ground = point.ground;
  Json json = jsonOf(point.place);
  json["msl"] = ground ? Json(thousandths(ground->height.metres)) : Json();
  json["hae"] = ground ? Json(thousandths(point.aboveEllipsoid.metres)) : Json();
  json["source"] = ground ? Json(ground->source) : Json();
  json["resolution_m"] = ground ? Json(thousandths(ground->resolutionMetres)) : Json();
  return json;
}

Json jsonOf(const std::optional<SurfaceHit>& hit) {
  if (!hit) return nullptr;
  Json json = jsonOf(hit->place);
  json["msl"] = thousandths(hit->height.metres);
  json["known"] = hit->known;
  return json;
}

template <class Item>
Json arrayOf(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(jsonOf(item));
  return array;
}

}  // namespace

std::string asJson(const InputReport& report) {
  return textOf({{"kind", report.kind},
                 {"bounds", jsonOf(report.bounds)},
                 {"layers", arrayOf(report.layers)}});
}

std::string asJson(const std::vector<PointHeight>& points) {
  return textOf({{"points", arrayOf(points)}});
}

std::string asJson(const RenderReport& report) {
  return textOf({{"picks", arrayOf(report.picks)}});
}

std::string asJson(const BenchReport& report) {
  return textOf({{"frame_ms", thousandths(report.frame.count())},
                 {"cpu_ms", thousandths(report.frameCpu.count())},
                 {"complete_ms", thousandths(report.complete.count())},
                 {"triangles", report.triangles},
                 {"tiles", report.tiles},
                 {"peak_rss_mb", thousandths(report.peakResidentMebibytes)},
                 {"device", report.device}});
}

}  // namespace tellurion
