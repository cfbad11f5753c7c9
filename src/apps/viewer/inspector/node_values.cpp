#include "apps/viewer/inspector/node_values.h"

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/selected.h"
#include "base/text.h"
#include "scene/hex.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using Kind = scene::Field::Kind;

constexpr std::size_t kMostParents = 1000;

struct Measure {
  std::string_view suffix, unit;
};

Measure measureOf(const scene::Field& field) {
  for (const Measure measure :
       {Measure{"_m", " m"}, {"_deg", "°"}, {"_s", " s"}, {"_mps", " m/s"}}) {
    if (field.path.ends_with(measure.suffix)) return measure;
  }
  return {};
}

QString capitalised(std::string_view name) {
  const QString words = QString::fromStdString(std::string(name)).replace('_', ' ');
  return words.left(1).toUpper() + words.mid(1);
}

std::string numberText(double number) {
  return std::abs(number) < 0.1 && std::abs(number) > 1e-9 ? fmt::format("{:.3g}", number)
                                                           : decimalText(number, 3);
}

const assets::Model* modelOn(const MapView& map, scene::Id item) {
  const scene::PlacedNode* node = placedOn(map, item);
  return node ? node->model : nullptr;
}

// Models first, as they are what is most often meant. Nothing may carry itself.
std::vector<std::string> parentsFor(const scene::Scene& scene, std::span<const scene::Id> items) {
  const std::vector<scene::Id> carried = withAttached(scene, items);
  const scene::IdSet barred(carried.begin(), carried.end());
  std::vector<std::string> parents{idText(scene::Id())};
  for (const bool models : {true, false}) {
    for (const scene::FlatLayer& flat : flatLayers(scene)) {
      for (const scene::ItemPtr& item : *flat.layer->items) {
        if (parents.size() > kMostParents) return parents;
        if ((item->node && item->node->model) == models && !item->shape &&
            !barred.contains(item->id))
          parents.push_back(idText(item->id));
      }
    }
  }
  return parents;
}

}  // namespace

QString labelOf(const scene::Field& field) {
  if (!field.label.empty()) return capitalised(field.label);
  std::string_view name = field.path;
  name.remove_suffix(measureOf(field).suffix.size());
  return capitalised(name.substr(name.rfind('.') + 1));
}

QString tipOf(const scene::Field& field) {
  static const std::map<std::string_view, const char*> kTips{
      {kParentPath, "What it is attached to, and moves with"},
      {kSocketPath, "A part of its parent's model, which it then moves with"},
      {"node.offset_m", "Right, ahead and up from its parent or its position"},
      {"node.scale", "One number, or three: across, ahead and up"},
      {"node.hangs", "It stays level, however its parent tilts"},
      {"node.floats", "It rides the waves"},
      {kClipPath, "The model's animation that plays"},
      {"node.model.clip_time_s", "Holds the clip there, so that keyframes can drive it"},
      {"node.model.tint", "Multiplies its colours: #ff8000, or with an opacity #ffffff80"},
      {"node.model.glow", "Multiplies what its materials emit"},
      {"node.model.decal", "It lies on other surfaces, and wins where they coincide"},
      {"node.model.material", "One of your own, by name, in place of the file's"},
      {"node.lamp.intensity", "Candela, or lux if it is directional"},
      {"node.lamp.glare", "It is seen itself, as a point of light"},
      {"node.sound.reference_m", "It is at full gain within this distance"},
      {"node.sound.start_s", "Since the plan's epoch"},
      {"node.sound.ambient", "It is heard alike from everywhere"}};
  const auto tip = kTips.find(field.path);
  return (tip == kTips.end() ? labelOf(field) : tip->second) +
         QString::fromStdString(" (" + field.path + ")");
}

bool appliesTo(const scene::Field& field, const scene::Item& item) {
  if (!item.node) return false;
  const scene::Node& node = *item.node;
  const std::string& path = field.path;
  if (path == kSocketPath || path == "node.hangs") return static_cast<bool>(node.parent);
  if (path == "node.floats") return !node.parent;
  if (path == "node.lamp.inner_deg" || path == "node.lamp.outer_deg")
    return node.lamp && node.lamp->kind == scene::Lamp::Kind::kSpot;
  return (node.model || !path.starts_with("node.model.")) &&
         (node.lamp || !path.starts_with("node.lamp.")) &&
         (node.emitter || !path.starts_with("node.emitter.")) &&
         (node.sound || !path.starts_with("node.sound."));
}

std::string textOf(const scene::Field& field, const std::optional<scene::FieldValue>& value) {
  if (!value) return "";
  const std::string unit(measureOf(field).unit);
  if (const auto* number = std::get_if<double>(&*value)) return numberText(*number) + unit;
  if (const auto* on = std::get_if<bool>(&*value)) return *on ? "1" : "0";
  if (const auto* colour = std::get_if<Rgba>(&*value)) return scene::hexText(*colour);
  if (const auto* v = std::get_if<glm::dvec3>(&*value)) {
    if (unit.empty() && *v == glm::dvec3(v->x)) return numberText(v->x);
    return numberText(v->x) + ", " + numberText(v->y) + ", " + numberText(v->z) + unit;
  }
  return std::get<std::string>(*value);
}

Result<std::optional<scene::FieldValue>> valueIn(const scene::Field& field,
                                                 const std::string& text) {
  if (field.kind == Kind::kText || field.kind == Kind::kId)
    return std::optional<scene::FieldValue>(text);
  std::string_view typed = trimmed(text);
  if (typed.empty() && field.optional) return std::optional<scene::FieldValue>();
  const std::string_view unit = trimmed(measureOf(field).unit);
  if (typed.ends_with(unit)) typed.remove_suffix(unit.size());
  return parseField(field, typed);
}

std::vector<std::string> choicesOf(const scene::Field& field, const MapView& map,
                                   const scene::Scene& scene, std::span<const scene::Id> items) {
  if (field.path == kParentPath) return parentsFor(scene, items);
  if (field.kind == Kind::kChoice) return {field.choices.begin(), field.choices.end()};
  std::vector<std::string> names{""};
  const auto add = [&](const auto& named) {
    for (const auto& each : named) {
      if (std::ranges::find(names, each.name) == names.end()) names.push_back(each.name);
    }
  };
  const scene::PlacedNode* first = items.empty() ? nullptr : placedOn(map, items.front());
  if (field.path == kClipPath) {
    names.emplace_back("none");
    if (first && first->model) add(first->model->clips);
  } else if (const assets::Model* carrier = first ? modelOn(map, first->node().parent) : nullptr) {
    add(carrier->parts);
  }
  return names;
}

QString nameOfChoice(const scene::Field& field, const scene::Scene& scene,
                     const std::string& value) {
  if (field.path == kParentPath) {
    const scene::ItemPtr parent = findItem(scene, scene::idIn(value).value_or(scene::Id()));
    return parent ? subjectOf(*parent) : "None";
  }
  if (value.empty()) return field.path == kClipPath ? "The first" : "The whole model";
  return field.kind == Kind::kChoice || value == "none" ? capitalised(value)
                                                        : QString::fromStdString(value);
}

void reattach(scene::Item& item, scene::Id parent, const std::string& socket, const MapView& map) {
  scene::Node node = *item.node;
  node.parent = parent;
  node.socket = socket;
  const scene::PlacedNode* placed = placedOn(map, item.id);
  const scene::PlacedNode* carrier = placedOn(map, parent);
  if (placed && carrier) {
    node =
        posedIn(carrierFrame(*map.lastFrame().stage, *carrier, socket), placed->ecefFromNode, node);
  } else if (placed && !parent) {
    item.position = standingOf(map, placed->origin(), *placed);
    item.clamped = false;
    scene::Frame level(ecefFromLocal(item.position.place));
    level[3] = placed->origin();
    node = posedIn(level, placed->ecefFromNode, node);
  } else {
    node.offset = {};
  }
  item.node = std::move(node);
}

}  // namespace tellurion::viewer
