#include "io/exchange/read/kml_geometry.h"

#include <algorithm>
#include <complex>

#include "io/exchange/read/lines.h"
#include "io/models/model_file.h"

namespace tellurion {
namespace {

using scene::Path;

// Google Earth takes spaces around the commas, which the standard forbids. gx:coord has only
// spaces.
bool readTuples(std::string_view text, Datum datum, Path& path, bool commas = true) {
  const char* at = text.begin();
  const auto skipSpace = [&] {
    while (at != text.end() && (static_cast<unsigned char>(*at) <= ' ' || *at == '+')) ++at;
  };
  // A tuple that runs on from the last must be whole, or the commas may have been decimal ones.
  std::size_t fewest = 2;
  for (skipSpace(); at != text.end();) {
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    for (bool more = true; more && count < numbers.size() && at != text.end();) {
      const auto [end, error] = std::from_chars(at, text.end(), numbers[count++]);
      if (error != std::errc()) return false;
      at = end;
      skipSpace();
      const bool comma = at != text.end() && *at == ',';
      at += comma ? 1 : 0;
      skipSpace();
      more = comma || !commas;
    }
    if (count < fewest) return false;
    fewest = at[-1] == ',' ? 3 : 2;
    path.push_back(
        {latLon(numbers[1], numbers[0]), {numbers[2], count == 3 ? datum : Datum::kGround}});
  }
  return true;
}

bool readCoordinates(XmlNode owner, Datum datum, Path& path) {
  return readTuples(wholeTextOf(childOf(owner, "coordinates")), datum, path);
}

// Heights that are clamped to the ground are kept, and GPS receivers give them above sea level.
Datum readMode(XmlNode shape, Datum inherited, Draft& draft) {
  const std::string_view mode = textOf(shape, "altitudeMode");
  if (mode != "absolute" && !mode.starts_with("relativeTo")) return inherited;
  draft.item.clamped = false;
  draft.drawing.extruded |= textOf(shape, "extrude") == "1" || textOf(shape, "extrude") == "true";
  return mode == "absolute" ? Datum::kSeaLevel : Datum::kGround;
}

bool readPolygon(XmlNode polygon, Datum datum, scene::Polygon& area) {
  bool good = true;
  for (const XmlNode boundary : polygon) {
    const bool isHole = localName(boundary) == "innerBoundaryIs";
    if (!isHole && localName(boundary) != "outerBoundaryIs") continue;
    for (const XmlNode loop : boundary)
      good &= readCoordinates(loop, datum, isHole ? area.holes.emplace_back() : area.outer);
  }
  return good;
}

// A coordinate may be empty, where there was no fix at that time.
bool readTrack(XmlNode track, Datum datum, Path& path, std::vector<scene::Time>& times) {
  XmlNode when = childOf(track, "when");
  for (const XmlNode child : track) {
    if (localName(child) != "coord") continue;
    const std::size_t before = path.size();
    if (!readTuples(child.text().get(), datum, path, false)) return false;
    times.insert(times.end(), path.size() - before, timeOfVertex(when.text().get()));
    when = when.next_sibling(when.name());
  }
  return true;
}

void readModelLooks(XmlNode model, Feature& feature) {
  const std::string_view link = textOf(childOf(model, "Link"), "href");
  // An item has one model.
  if (link.empty() || std::ranges::count(feature.keys, "model") > 0) return;
  feature.add("model", link);
  if (!isModelFile(link)) return;
  // KML turns the other way round x and y.
  for (const auto& [key, name, sign] :
       {std::tuple("heading", "heading", 1), std::tuple("pitch", "tilt", -1),
        std::tuple("roll", "roll", -1)}) {
    if (const auto degrees = numberIn(textOf(childOf(model, "Orientation"), name))) {
      feature.add(key, feature.keep(fmt::format("{}", sign * *degrees)), PropertyKind::kJson);
    }
  }
  const auto along = [&](const char* axis) {
    return numberIn(textOf(childOf(model, "Scale"), axis)).value_or(1);
  };
  feature.add("scale", feature.keep(fmt::format("{} {} {}", along("x"), along("y"), along("z"))));
}

bool readModel(XmlNode model, Datum datum, Feature& feature) {
  const XmlNode location = childOf(model, "Location");
  const auto lat = numberIn(textOf(location, "latitude"));
  const auto lon = numberIn(textOf(location, "longitude"));
  if (!lat || !lon) return false;
  feature.figure.points.push_back(
      {latLon(*lat, *lon), {numberIn(textOf(location, "altitude")).value_or(0), datum}});
  readModelLooks(model, feature);
  return true;
}

bool readChildren(XmlNode parent, Datum inherited, Feature& feature, Draft& draft) {
  scene::Figure& figure = feature.figure;
  const bool joined = localName(parent) == "MultiTrack" && textOf(parent, "interpolate") == "1";
  bool good = true;
  for (const XmlNode shape : parent) {
    const std::string_view name = localName(shape);
    const auto datum = [&] { return readMode(shape, inherited, draft); };
    if (name == "Point") {
      good &= readCoordinates(shape, datum(), figure.points);
    } else if (name == "LineString" || name == "LinearRing") {
      good &= readCoordinates(shape, datum(), figure.lines.emplace_back());
    } else if (name == "Polygon") {
      good &= readPolygon(shape, datum(), figure.areas.emplace_back());
    } else if (name == "Track") {
      if (!joined || figure.lines.empty()) figure.lines.emplace_back();
      good &= readTrack(shape, datum(), figure.lines.back(), feature.times);
      readModelLooks(childOf(shape, "Model"), feature);
    } else if (name == "Model") {
      good &= readModel(shape, datum(), feature);
    } else if (name == "MultiGeometry" || name == "MultiTrack") {
      good &= readChildren(shape, datum(), feature, draft);
    }
  }
  return good;
}

}  // namespace

bool readKmlGeometry(XmlNode parent, Feature& feature, Draft& draft) {
  return readChildren(parent, Datum::kSeaLevel, feature, draft);
}

std::optional<std::array<LatLon, 4>> cornersOf(XmlNode overlay) {
  if (Path quad;
      readCoordinates(childOf(overlay, "LatLonQuad"), Datum::kGround, quad) && quad.size() >= 4) {
    return std::array{quad[0].place, quad[1].place, quad[2].place, quad[3].place};
  }
  const XmlNode box = childOf(overlay, "LatLonBox");
  const auto side = [&](const char* name) { return numberIn(textOf(box, name)); };
  const auto north = side("north"), south = side("south"), east = side("east"), west = side("west");
  if (!north || !south || !east || !west) return std::nullopt;
  std::array corners{latLon(*south, *west), latLon(*south, *east), latLon(*north, *east),
                     latLon(*north, *west)};
  const Degrees rotation(side("rotation").value_or(0));
  if (rotation.degrees == 0) return corners;

  // It turns anticlockwise about its centre, and keeps its shape on the ground.
  const double width = *east - *west + (*east < *west ? 360 : 0);
  const LatLon centre = latLon((*north + *south) / 2, *west + width / 2);
  const double squeeze = std::max(std::cos(centre.lat.radians()), 1e-6);
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::complex<double> offset((i == 1 || i == 2 ? width : -width) / 2 * squeeze,
                                      corners[i].lat.degrees - centre.lat.degrees);
    const std::complex<double> turned = offset * std::polar(1.0, rotation.radians());
    corners[i] = latLon(std::clamp(centre.lat.degrees + turned.imag(), -90.0, 90.0),
                        std::remainder(centre.lon.degrees + turned.real() / squeeze, 360));
  }
  return corners;
}

}  // namespace tellurion
