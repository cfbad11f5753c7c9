#include "apps/viewer/tools/node_tools.h"

#include <QCursor>
#include "apps/viewer/inspector/node_fields.h"
#include "apps/viewer/tools/node_marks.h"
#include "apps/viewer/tools/node_view.h"
#include "engine/models/model_cache.h"
#include "scene/laydown.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using scene::Emitter;
using scene::Lamp;
using scene::Node;

// A lamp that touched a surface would not light it.
constexpr double kOverFloor = 3, kOffWall = 0.4;  // Metres.
constexpr double kFloorCosine = 0.7;

// An item that stands upright and at its own size on what shows at the pixel. One that `standsOff`
// keeps clear of that.
std::optional<scene::Item> itemAt(const Canvas& canvas, glm::dvec2 pixel, Node node,
                                  bool standsOff) {
  const MapView& map = canvas.map();
  scene::Item item{.id = scene::newId(), .style = canvas.style};
  const auto hit = modelAt(map, pixel);
  if (!hit) {
    const auto place = canvas.placeAt(pixel);
    if (!place) return std::nullopt;
    item.position.place = *place;
    if (standsOff) node.offset.z = kOverFloor;
    item.node = std::move(node);
    return item;
  }
  const scene::PlacedNode& parent = *hit->node;
  Ecef point = viewNow(map).rayThrough(pixel).at(hit->metres);
  const glm::dvec3 up = upAt(canvas.ellipsoid().toGeodetic(point).place);
  if (standsOff)
    point += glm::dot(hit->normal, up) > kFloorCosine ? up * kOverFloor : hit->normal * kOffWall;
  item.position = standingOf(map, point, parent);
  item.clamped = false;
  // A building that was raised from its footprint is no item.
  if (findItem(canvas.scene(), parent.item->id)) {
    node.parent = parent.item->id;
    node.socket = scene::socketFor(*parent.model, hit->part);
    const scene::Frame carrier = carrierFrame(*map.lastFrame().stage, parent, node.socket);
    const scene::Frame wanted(glm::normalize(carrier[0]), glm::normalize(carrier[1]),
                              glm::normalize(carrier[2]), point);
    const Node posed = posedIn(carrier, wanted, node);
    node.offset = posed.offset;
    node.scale = posed.scale;
  }
  item.node = std::move(node);
  return item;
}

void sayMissed(const Canvas& canvas) {
  canvas.onMessage("Nothing was added. Point at the ground or at a model.");
}

void addModelsAt(Canvas& canvas, const std::vector<std::string>& files, glm::dvec2 pixel) {
  std::vector<scene::ItemPtr> items;
  double along = 0, radius = 0;
  for (const std::string& file : files) {
    const std::filesystem::path path = std::filesystem::absolute(file);
    const auto loaded = loadModel(path, Keep::kForTheView);
    if (!loaded->file()) {
      canvas.plan().onRefusal(loaded->file().error());
      continue;
    }
    auto item = itemAt(canvas, pixel, {.model = scene::ModelUse{path}}, false);
    if (!item) return sayMissed(canvas);
    const double last = std::exchange(radius, loaded->file()->model.bounds.radius);
    along += items.empty() ? 0 : last + radius;
    Node node = *item->node;
    node.offset.x += along * node.scale.x;
    item->node = std::move(node);
    item->name = QString::fromStdString(path.stem()).toStdString();
    items.push_back(std::make_shared<const scene::Item>(std::move(*item)));
  }
  if (items.empty() || !canvas.add(items, "Add")) return;
  // From far away only a dot would show that anything had happened.
  constexpr double kLeastRadius = 12;  // Points.
  const LatLon place = items.front()->position.place;
  if (items.front()->clamped && radius < kLeastRadius * canvas.metresPerPoint(place))
    canvas.onMessage("Press Z to zoom to it.");
}

class ModelTool : public Tool {
 public:
  using Tool::Tool;

  QString hint() const override {
    return "Click the ground or a model, then choose a glTF or OBJ file. Or drop one on the map.";
  }
  QCursor hover(const Pointer& /*pointer*/) override { return Qt::CrossCursor; }

  void click(const Pointer& pointer) override {
    if (!itemAt(canvas_, pointer.pixel, {}, false)) return sayMissed(canvas_);
    chooseModel(&canvas_.map(), [this, pixel = pointer.pixel](const std::string& file) {
      addModelsAt(canvas_, {file}, pixel);
      canvas_.onDone();
    });
  }
};

const std::vector<std::pair<std::string, Node>>& effects() {
  static const std::vector<std::pair<std::string, Node>> kEffects{
      {"Lamp", {.lamp = Lamp{.colour = {255, 236, 205, 255}, .rangeMetres = 20}}},
      {"Spotlight",
       {.pitch = Degrees(-45), .lamp = Lamp{.kind = Lamp::Kind::kSpot, .intensity = 2000}}},
      {"Fire", {.emitter = Emitter{Emitter::Kind::kFire}}},
      {"Smoke", {.emitter = Emitter{Emitter::Kind::kSmoke}}},
      {"Spray", {.emitter = Emitter{Emitter::Kind::kSpray}}},
      {"Sound", {.sound = scene::Sound{}}}};
  return kEffects;
}

class EffectTool : public Tool {
 public:
  using Tool::Tool;

  QString hint() const override {
    return "Click the ground or a model to place each one. Drag to pan. Esc finishes.";
  }
  QCursor hover(const Pointer& /*pointer*/) override { return Qt::CrossCursor; }
  bool doubleClick(const Pointer& /*pointer*/) override { return true; }
  void beforeFrame() override { marks_.update({}, {}, {}); }
  void afterFrame() override { beforeFrame(); }
  void reset() override { marks_.clear(); }

  std::vector<Option> options() override {
    std::vector<std::string> names;
    for (const auto& effect : effects()) names.push_back(effect.first);
    return {{"Kind", [names] { return makeChoiceField(names); }, [this] { return name_; },
             [this](const std::string& name) {
               name_ = name;
               return Result<>();
             }}};
  }

  void click(const Pointer& pointer) override {
    const Node& node =
        std::ranges::find(effects(), name_, &std::pair<std::string, Node>::first)->second;
    auto item = itemAt(canvas_, pointer.pixel, node, node.lamp != nullptr);
    if (!item) return sayMissed(canvas_);
    item->name = nextNames(canvas_.scene(), name_, 1).front();
    if (!node.sound) return add(*item);
    chooseSound(&canvas_.map(), [this, chosen = *item](const std::string& file) {
      scene::Item sounding = chosen;
      scene::overwriteField(sounding, "node.sound.file", file);
      add(sounding);
    });
  }

 private:
  void add(const scene::Item& item) {
    canvas_.add({std::make_shared<const scene::Item>(item)}, "Add");
    if (canvas_.scene().settings.light != Light::kSun && !item.node->sound)
      canvas_.onMessage("It shows in sunlight: see Environment (Shift+F9).");
  }

  std::string name_ = effects().front().first;
  NodeMarks marks_{canvas_};
};

}  // namespace

std::vector<Input> placeModels(Canvas& canvas, std::vector<Input> inputs,
                               std::optional<glm::dvec2> pixel) {
  std::vector<std::string> models;
  std::vector<Input> others;
  for (Input& input : inputs) {
    isModelFile(input.name) ? models.push_back(input.name) : others.push_back(std::move(input));
  }
  addModelsAt(canvas, models, pixel.value_or(canvas.map().navigator().stage().centre()));
  return others;
}

std::unique_ptr<Tool> makeModelTool(Canvas& canvas) {
  return std::make_unique<ModelTool>(canvas);
}

std::unique_ptr<Tool> makeEffectTool(Canvas& canvas) {
  return std::make_unique<EffectTool>(canvas);
}

}  // namespace tellurion::viewer
