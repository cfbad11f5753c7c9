#include "apps/viewer/tools/item_edits.h"

#include <QClipboard>
#include <QGuiApplication>

#include "apps/viewer/controls.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/selected.h"
#include "engine/scene_camera.h"
#include "geo/geodesic.h"
#include "scene/clipboard.h"
#include "scene/edits.h"
#include "scene/figures.h"
#include "scene/handles.h"
#include "scene/item_index.h"
#include "scene/laydown.h"
#include "scene/motion.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using scene::Id;

constexpr double kDuplicateShift = 36;  // Points.

Selected selectedOn(const Canvas& canvas) {
  return selectedIn(canvas.scene(), *canvas.plan().selection());
}

// With all that is attached to them.
Selected assembliesOn(const Canvas& canvas) {
  Selected selected = selectedOn(canvas);
  if (!canvas.map().lastFrame().stage) return selected;
  const std::vector<Id> attached = withAttached(canvas.scene(), selected.unlocked);
  scene::IdSet all = *canvas.plan().selection();
  all.insert(attached.begin(), attached.end());
  return selectedIn(canvas.scene(), all);
}

// Says so if any are left out.
std::vector<Id> changeable(const Canvas& canvas, Selected selected) {
  if (const std::size_t locked = selected.items.size() - selected.unlocked.size()) {
    canvas.onMessage(QString("Left %1 in locked layers alone.").arg(countText(locked, "item")));
  }
  return std::move(selected.unlocked);
}

// What work in the background may read.
struct Moment {
  explicit Moment(const Canvas& canvas)
      : scene(canvas.plan().scene()),
        stage(canvas.map().lastFrame().stage),
        time(canvas.plan().time()) {}

  std::shared_ptr<const scene::Scene> scene;
  std::shared_ptr<const scene::Stage> stage;
  scene::Time time;
};

void copy(Canvas& canvas, const std::vector<Id>& ids, const Task& then) {
  canvas.edit(ids.size(), "Copying", [&canvas, ids, then] {
    return [now = Moment(canvas), ids, then]() -> Task {
      return [text = QString::fromStdString(clipboardText(*now.scene, ids, now.time)), then] {
        QGuiApplication::clipboard()->setText(text);
        then();
      };
    };
  });
}

std::vector<scene::ItemPtr> carried(const Moment& now, std::vector<scene::Item> items, LatLon from,
                                    LatLon to) {
  const Ellipsoid& ellipsoid = now.scene->settings.home.ellipsoid;
  const scene::Translation translation(from, to, ellipsoid);
  const glm::dvec3 shift = ellipsoid.toEcef({to}) - ellipsoid.toEcef({from});
  for (scene::Item& item : items) {
    translation(item);
    // The parent of a copy is on the stage only if it was not copied too.
    const scene::PlacedNode* parent =
        item.node && now.stage ? now.stage->find(item.node->parent) : nullptr;
    if (!parent) continue;
    scene::Node node = *item.node;
    const glm::dmat3 axes(carrierFrame(*now.stage, *parent, node.socket));
    if (std::isnormal(glm::determinant(axes)))
      node.offset += glm::dvec3(glm::dvec2(glm::inverse(axes) * shift), 0);
    item.node = std::move(node);
  }
  numberOn(*now.scene, items);
  return scene::shared(std::move(items));
}

Task pasting(Canvas& canvas, const Moment& now, const QString& text, LatLon place) {
  auto clipping = scene::parseClipboard(text.toStdString());
  if (!clipping || clipping->items.empty())
    return [&canvas] { canvas.onMessage("The clipboard holds no items. Copy some first."); };
  const LatLon middle = middleOf(*now.scene, scene::shared(clipping->items), now.time);
  return [&canvas, items = carried(now, std::move(clipping->items), middle, place),
          images = std::move(clipping->images)] { canvas.add(items, "Paste", images); };
}

Task duplicating(Canvas& canvas, const Moment& now, const std::vector<scene::ItemPtr>& originals,
                 LatLon from, LatLon to) {
  const std::vector<scene::ItemPtr> copies = carried(now, copiesOf(originals), from, to);
  std::map<Id, std::vector<scene::ItemPtr>> byLayer;
  for (std::size_t i = 0; i < originals.size(); ++i)
    byLayer[layerOf(*now.scene, originals[i]->id)->id].push_back(copies[i]);
  std::vector<scene::Command> commands;
  commands.reserve(byLayer.size());
  for (auto& [layer, items] : byLayer) commands.push_back(addItems(layer, std::move(items)));
  const std::vector<Id> made = idsOf(copies);
  return [&canvas, command = joined(std::move(commands)),
          selection = scene::IdSet(made.begin(), made.end()),
          title = "Duplicate " + subjectOf(*now.scene, idsOf(originals))]() mutable {
    if (canvas.plan().apply(std::move(command), title)) canvas.plan().select(std::move(selection));
  };
}

}  // namespace

void copySelection(Canvas& canvas) {
  const std::vector<Id> ids = idsOf(assembliesOn(canvas).items);
  copy(canvas, ids,
       [&canvas, text = "Copied " + subjectOf(canvas.scene(), ids)] { canvas.onMessage(text); });
}

void cutSelection(Canvas& canvas) {
  const std::vector<Id> ids = changeable(canvas, assembliesOn(canvas));
  if (ids.empty()) return;
  copy(canvas, ids, [&canvas, ids, title = "Cut " + subjectOf(canvas.scene(), ids)] {
    canvas.plan().apply(scene::removeItems(ids), title);
  });
}

void pasteAt(Canvas& canvas, LatLon place) {
  constexpr std::size_t kLettersInItem = 100;
  const auto clipped = [] { return QGuiApplication::clipboard()->text(); };
  canvas.edit(clipped().size() / kLettersInItem, "Pasting", [&canvas, clipped, place] {
    return std::bind_front(pasting, std::ref(canvas), Moment(canvas), clipped(), place);
  });
}

void duplicateSelection(Canvas& canvas) {
  canvas.edit(canvas.plan().selection()->size(), "Duplicating", [&canvas]() -> Canvas::Work {
    const std::vector<scene::ItemPtr> originals =
        findItems(canvas.scene(), changeable(canvas, assembliesOn(canvas)));
    if (originals.empty()) return [] { return [] {}; };
    const LatLon from = middleOf(canvas.scene(), originals, canvas.plan().time());
    const Degrees downRight(canvas.map().navigator().camera().heading.degrees + 135);
    const LatLon to = destination(from, {kDuplicateShift * canvas.metresPerPoint(from), downRight},
                                  canvas.ellipsoid());
    return std::bind_front(duplicating, std::ref(canvas), Moment(canvas), originals, from, to);
  });
}

void deleteSelection(Canvas& canvas) {
  const std::vector<Id> ids = changeable(canvas, assembliesOn(canvas));
  const auto attached = static_cast<std::size_t>(
      std::ranges::count_if(ids, [&](Id id) { return !canvas.plan().selection()->contains(id); }));
  canvas.plan().apply(scene::removeItems(ids), "Delete " + subjectOf(canvas.scene(), ids));
  if (attached > 0) canvas.onMessage("Deleted " + countText(attached, "attached item") + " too.");
}

void restackSelection(Canvas& canvas, bool toFront) {
  const std::vector<Id> ids = changeable(canvas, selectedOn(canvas));
  std::map<Id, std::vector<Id>> byLayer;
  for (const Id id : ids) byLayer[layerOf(canvas.scene(), id)->id].push_back(id);
  std::vector<scene::Command> commands;
  commands.reserve(byLayer.size());
  for (const auto& [layer, items] : byLayer) commands.push_back(moveItems(items, layer, toFront));
  canvas.plan().apply(joined(std::move(commands)),
                      QString(toFront ? "Bring %1 to Front" : "Send %1 to Back")
                          .arg(subjectOf(canvas.scene(), ids)));
}

void moveSelectionTo(Canvas& canvas, Id layer) {
  const std::vector<Id> ids = changeable(canvas, selectedOn(canvas));
  if (ids.empty()) return;
  std::vector<scene::Command> commands;
  if (!layer) {
    layer = scene::newId();
    commands.push_back(
        scene::addLayer({.id = layer, .name = unusedLayerName(canvas.scene(), "Layer")}));
  }
  commands.push_back(moveItems(ids, layer));
  canvas.plan().apply(joined(std::move(commands)),
                      "Move " + subjectOf(canvas.scene(), ids) + " to Another Layer");
}

void selectEverything(Canvas& canvas) {
  scene::IdSet all;
  all.reserve(countItems(canvas.scene()));
  for (const scene::FlatLayer& flat : flatLayers(canvas.scene())) {
    if (!flat.visible || flat.locked) continue;
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (isShown(*item, canvas.plan().time())) all.insert(item->id);
    }
  }
  canvas.plan().select(std::move(all));
}

std::optional<Bounds> boundsOfSelection(const Canvas& canvas) {
  const scene::Layer holder{
      .items = std::make_shared<const std::vector<scene::ItemPtr>>(selectedOn(canvas).items)};
  const auto bounds = boundsOf(canvas.scene(), {&holder, 1}, canvas.plan().time());
  return bounds ? std::optional(withMargin(*bounds)) : std::nullopt;
}

}  // namespace tellurion::viewer
