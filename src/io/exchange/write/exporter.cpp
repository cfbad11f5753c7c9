#include "io/exchange/write/exporter.h"

#include <algorithm>

#include "base/text.h"
#include "io/exchange/colours.h"
#include "io/exchange/number_text.h"
#include "io/exchange/read/roles.h"
#include "io/exchange/recipe.h"
#include "io/models/model_file.h"
#include "scene/figures.h"
#include "scene/motion.h"
#include "scene/node.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

using scene::Drawing;
using scene::Item;

constexpr std::size_t kItemsInReport = 1024;
constexpr std::size_t kMostRecipeFields = 100;
constexpr std::string_view kBodyKey = "body";

void addNumber(Feature& feature, std::string_view key, double number, double partsInOne = 1e6) {
  feature.add(key, feature.keep(numberText(number, partsInOne)), PropertyKind::kJson);
}

void addColour(Feature& feature, std::string_view key, Rgba colour) {
  feature.add(key, feature.keep('#' + hexOf(colour)));
}

// As simplestyle has them.
void addLooks(Outgoing& feature, const Dialect& dialect) {
  const Item& item = *feature.item;
  const scene::Style& style = item.style;
  if (!item.symbol.empty() && imageKeyOf(item).empty()) feature.add("symbol", item.symbol);
  if (feature.isPoint()) {
    if (style.stroke != scene::Style().stroke) addColour(feature, "marker-color", style.stroke);
    if (style.stroke.a != 255) addNumber(feature, "stroke-opacity", style.stroke.a / 255.0, 1e3);
  } else if (!dialect.forEarth) {
    addColour(feature, "stroke", style.stroke);
    addNumber(feature, "stroke-opacity", style.stroke.a / 255.0, 1e3);
    addNumber(feature, "stroke-width", style.width, 1e3);
    if (feature.figure.areas.empty() && !feature.outline.source) return;
    addColour(feature, "fill", style.fill);
    addNumber(feature, "fill-opacity", style.fill.a / 255.0, 1e3);
  }
}

// Its path leads from the file that is written.
void addModel(Outgoing& feature, const scene::Node& node, const std::filesystem::path& file) {
  std::error_code ignored;
  const auto folder = std::filesystem::weakly_canonical(
      std::filesystem::absolute(file, ignored).parent_path(), ignored);
  feature.add(
      "model",
      feature.keep(std::filesystem::path(node.model->file).lexically_proximate(folder).string()));
  for (const auto& [key, angle] : {std::pair("heading", node.heading),
                                   std::pair("pitch", node.pitch), std::pair("roll", node.roll)}) {
    if (angle.degrees != 0) addNumber(feature, key, std::fmod(angle.degrees, 360));
  }
  if (node.scale != glm::dvec3(node.scale.x)) {
    feature.add("scale",
                feature.keep(fmt::format("{} {} {}", node.scale.x, node.scale.y, node.scale.z)));
  } else if (node.scale.x != 1) {
    addNumber(feature, "scale", node.scale.x, 1e9);
  }
}

// Whether importing it again would open a file. An attribute may have come from a stranger's feed.
bool posesAsModel(std::string_view key, scene::Attributes::Value value) {
  if (value.kind == scene::Attributes::Kind::kJson ||
      value.text.find('.') == std::string_view::npos)
    return false;
  const std::string_view link = trimmed(value.text);
  const bool local = link.starts_with("file://") || link.find("://") == std::string_view::npos;
  return local && isModelFile(link) && !Roles({&key, 1}).of(Role::kModel).empty();
}

void addMeasures(Outgoing& feature, const Dialect& dialect) {
  const Item& item = *feature.item;
  if (feature.isPoint()) {
    const StatedHeight height = feature.figure.points[0].height;
    if (feature.outline.lostHeights)
      addNumber(feature, "height_agl_m", feature.centre.height.metres, kPartsInMetre);
    if (dialect.heightColumn && height.datum != Datum::kGround)
      addNumber(feature, "elevation_m", height.metres, kPartsInMetre);
  }
  if (const auto* ring = item.as<scene::Ring>()) {
    addNumber(feature, "radius_m", ring->outerMetres);
    if (ring->innerMetres > 0) addNumber(feature, "inner_radius_m", ring->innerMetres);
    if (ring->bearing.degrees != 0)
      addNumber(feature, "bearing_deg", std::fmod(ring->bearing.degrees, 360));
    if (ring->sweep.degrees < 360) addNumber(feature, "sweep_deg", ring->sweep.degrees);
    if (const auto& sensor = ring->sensor) {
      feature.add("coverage", "true", PropertyKind::kJson);
      addNumber(feature, "sensor_height_m", sensor->eyeMetres);
      if (sensor->target.datum == Datum::kGround)
        addNumber(feature, "target_height_m", sensor->target.metres);
    }
  }
  if (item.motion && !item.track) {
    addNumber(feature, "speed_mps", item.motion->metresPerSecond);
    addNumber(feature, "course_deg", std::fmod(item.motion->course.degrees, 360));
  }
}

// For a format that cannot hold the drawing's figure in one feature. Empty if it can.
std::vector<scene::Figure> partsOf(const Item& item, const Dialect& dialect) {
  const auto* drawing = item.as<Drawing>();
  if (drawing == nullptr || dialect.mixtures) return {};
  scene::Figure figure = drawing->figure;
  mend(figure);
  std::vector<scene::Figure> parts;
  for (const scene::Position& point : figure.points) {
    if (parts.empty() || dialect.forGps) parts.emplace_back();
    parts.back().points.push_back(point);
  }
  if (!figure.lines.empty()) parts.push_back({.lines = std::move(figure.lines)});
  if (!figure.areas.empty()) parts.push_back({.areas = std::move(figure.areas)});
  return parts.size() > 1 ? parts : std::vector<scene::Figure>();
}

// Between letters, and away from spaces, which a dBASE field loses at its ends.
std::size_t lengthToCutAt(std::string_view text, std::size_t most) {
  if (text.size() <= most) return text.size();
  std::size_t length = most;
  while (length > most / 2 && (text[length] == ' ' || text[length - 1] == ' ')) --length;
  while (length > 1 && (text[length] & 0xC0) == 0x80) --length;
  return length;
}

}  // namespace

bool holdsItems(const scene::Layer& layer) {
  return !layer.items->empty() || std::ranges::any_of(layer.children, holdsItems);
}

Exporter::Exporter(const scene::Scene& source, const std::filesystem::path& target,
                   const ExportOptions& given)
    : scene(source),
      file(target),
      options(given),
      time_(given.time ? *given.time : scene::openingTime(source)) {
  std::ranges::copy_if(source.layers, std::back_inserter(root_.children), holdsItems);
  if (root_.children.size() == 1) root_ = scene::Layer(root_.children[0]);
  for (const scene::FlatLayer& flat : flatLayers(source)) {
    if (!flat.layer->map.empty()) note("Maps are left out. Export the map itself as .mbtiles.");
  }
  if (const std::string& body = source.settings.home.name; body != kEarth) {
    note(fmt::format(
        "Its latitudes and longitudes lie on {0}, which only the field '{1}' says. Open it with "
        "--body \"{0}\", or with a map of that body.",
        body, kBodyKey));
    geoid_ = Geoid();
  }
  setPasses(1);
}

void Exporter::setPasses(int passes) {
  meter_.emplace(options.progress, countItems(scene) * passes).setStage("writing");
}

const Geoid& Exporter::geoid() {
  static const Geoid kNone;
  if (!geoid_) geoid_ = Geoid::egm96();
  return *geoid_ ? **geoid_ : kNone;
}

void Exporter::addRecipe(const Dialect& dialect) {
  const auto& source = feature_.outline.source;
  std::string text = recipeOf(
      *feature_.item, feature_,
      {source ? &*source : nullptr, dialect.measuredTimes, dialect.forEarth}, scene.settings.epoch);
  if (text.empty()) return;
  if (text.size() / kMostRecipeFields > dialect.longestText) {
    note("A shape is too long to be restored from this format, and is only its outline.");
    return;
  }
  std::string_view rest = feature_.keep(std::move(text));
  for (int field = 1; !rest.empty(); ++field) {
    const std::size_t length = lengthToCutAt(rest, dialect.longestText);
    feature_.add(field == 1 ? kRecipeKey : feature_.keep(fmt::format("{}{}", kRecipeKey, field)),
                 rest.substr(0, length));
    rest.remove_prefix(length);
  }
}

void Exporter::addAttributes(const Dialect& dialect) {
  const Item& item = *feature_.item;
  if (item.orbit) datedAttributes_ = attributesAt(item, time_);
  const scene::Attributes& attributes = item.orbit ? datedAttributes_ : item.attributes;
  const std::size_t own = feature_.keys.size();
  const auto isOwn = [&](std::string_view key) {
    return std::ranges::count(std::span(feature_.keys.data(), own), key) > 0;
  };
  for (std::size_t i = 0; i < attributes.size(); ++i) {
    std::string_view key = attributes.key(i);
    const scene::Attributes::Value value = attributes.value(i);
    if (isOwn(key) || posesAsModel(key, value)) {
      key = feature_.keep(freeKey(attributes.key(i), [&](const std::string& one) {
        return isOwn(one) || attributes.find(one);
      }));
    }
    feature_.add(key, value.text, value.kind);
  }
  for (std::size_t i = 0; i < feature_.keys.size(); ++i) {
    std::string_view& text = feature_.values[i].text;
    if (text.size() <= dialect.longestText) continue;
    note(fmt::format("Values of '{}' are cut to {} bytes. A GeoPackage holds them whole.",
                     feature_.keys[i], dialect.longestText));
    text = text.substr(0, lengthToCutAt(text, dialect.longestText));
  }
}

void Exporter::emit(const Item& item, const Dialect& dialect, const Visit& visit,
                    std::string_view path) {
  const auto* ring = item.as<scene::Ring>();
  const bool carried = (ring != nullptr && ring->follows) || (item.shape && item.track);
  feature_.clear();
  feature_.item = &item;
  if (item.orbit) {
    if (!positionOn(*item.orbit, time_))
      return note("Satellites that have decayed, or have no position then, are left out.");
    note("A satellite is written where it is at " + scene::timeText(time_) +
         ". A scene keeps its orbit.");
  }
  feature_.centre = carried || item.orbit ? positionAt(scene, item, time_) : item.position;
  feature_.outline = outlineOf(
      item, feature_.centre, dialect, scene.settings.home.ellipsoid,
      [this]() -> const Geoid& { return geoid(); }, feature_);
  if (carried)
    note("What follows an entity or a track is written where it is at " + scene::timeText(time_) +
         ".");
  if (feature_.outline.lostHeights && !feature_.times.empty()) {
    note(
        "The heights of a track are left out, because not all are from sea level or the "
        "ellipsoid.");
  }
  if (!dialect.forEarth &&
      (item.as<scene::GroundImage>() != nullptr || !imageKeyOf(item).empty())) {
    note("Pictures are left out: a ground image is only its outline. KMZ holds them.");
  }
  feature_.add("name", item.name);
  if (!path.empty()) feature_.add("layer", path);
  // An item that was imported from such a file says so already.
  if (const std::string& body = scene.settings.home.name; body != kEarth) {
    if (const auto own = item.attributes.find(kBodyKey); !own || own->text != body)
      feature_.add(kBodyKey, body);
  }
  addMeasures(feature_, dialect);
  if (item.node && item.node->model && !item.node->parent) addModel(feature_, *item.node, file);
  if (item.node &&
      (item.node->parent || item.node->lamp || item.node->emitter || item.node->sound)) {
    note("Attachments, lamps, particles and sounds are left out. A scene holds them.");
  }
  addLooks(feature_, dialect);
  addRecipe(dialect);
  addAttributes(dialect);
  visit(feature_);

  // People read the names of a grid's cells off the map, or the receiver.
  const auto* drawing = item.as<Drawing>();
  if (drawing == nullptr || !(dialect.forEarth || (dialect.forGps && !isGpsRoute(item)))) return;
  for (const scene::PartName& part : partNamesOf(*drawing)) {
    const Item label{.name = part.text,
                     .style = item.style,
                     .visible = item.visible,
                     .shownDuring = item.shownDuring,
                     .shape = scene::Shape(Drawing{.kind = Drawing::Kind::kText})};
    feature_.clear();
    feature_.item = &label;
    feature_.outline = {};
    feature_.figure.points.push_back({part.position.place});
    feature_.add("name", label.name);
    feature_.add(kRecipeKey, kLabelRecipe);
    visit(feature_);
  }
}

void Exporter::forEachOf(const scene::Layer& layer, const Dialect& dialect, const Visit& visit,
                         const std::string& path) {
  for (const scene::ItemPtr& item : *layer.items) {
    if (options.stop.stop_requested()) return;
    if (++done_ % kItemsInReport == 0) meter_->advance(kItemsInReport);
    std::vector<scene::Figure> parts = partsOf(*item, dialect);
    if (parts.empty()) emit(*item, dialect, visit, path);
    for (scene::Figure& figure : parts) {
      Item part = *item;
      part.shape = scene::Shape(Drawing{.figure = std::move(figure)});
      emit(part, dialect, visit, path);
    }
  }
}

void Exporter::forEachUnder(const scene::Layer& layer, const Dialect& dialect, const Visit& visit,
                            const std::string& path) {
  forEachOf(layer, dialect, visit, path);
  for (const scene::Layer& child : layer.children) {
    forEachUnder(child, dialect, visit,
                 fmt::format("{}{}{}", path, path.empty() ? "" : kLayerSeparator, child.name));
  }
}

void Exporter::forEach(const Dialect& dialect, const Visit& visit) {
  forEachUnder(root_, dialect, visit, "");
}

void Exporter::tell(const WarningSink& warn) const {
  for (const std::string& text : notes_) {
    if (warn) warn(fmt::format("{}: {}", file.string(), text));
  }
}

Result<> Exporter::mayWrite(const std::filesystem::path& path) const {
  if (options.stop.stop_requested())
    return fail(ErrorKind::kCancelled, "{}: the export was cancelled.", file.string());
  if (geoid_ && !*geoid_) return failure(*geoid_);
  return refuseToOverwrite(path, options.inputs);
}

Result<> Exporter::write(ByteSpan bytes) const {
  return mayWrite(file).and_then([&] { return writeFileAtomically(file, bytes); }).map([&] {
    if (options.written) options.written(file);
  });
}

Result<> Exporter::writeZip(const std::vector<ZipEntry>& entries) const {
  const auto bytes = zipped(entries);
  if (!bytes) return fail(bytes.error().kind, "{}: {}.", file.string(), bytes.error().message);
  return write(*bytes);
}

}  // namespace tellurion
