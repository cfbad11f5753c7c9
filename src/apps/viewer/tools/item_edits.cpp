#include "apps/viewer/tools/item_edits.h"

#include <QClipboard>
#include <QGuiApplication>

#include "apps/viewer/controls.h"
#include "apps/viewer/tools/selected.h"
#include "engine/scene_camera.h"
#include "geo/geodesic.h"
#include "scene/clipboard.h"
#include "scene/edits.h"
#include "scene/figures.h"
#include "scene/handles.h"
#include "scene/laydown.h"
#include "scene/motion.h"

namespace tellurion::viewer {
namespace {

using scene::Id;

constexpr double kDuplicateShift = 36;  // Points.

Selected selectedOn(const Canvas& canvas) {
  return selectedIn(canvas.scene(), *canvas.plan().selection());
}

// Says so if any are left out.
std::vector<Id> changeable(const Canvas& canvas) {
  Selected selected = selectedOn(canvas);
  if (const std::size_t locked = selected.items.size() - selected.unlocked.size()) {
    canvas.onMessage(QString("Left %1 in locked layers alone.").arg(countText(locked, "item")));
  }
  return std::move(selected.unlocked);
}

void copy(const Canvas& canvas, std::span<const Id> ids) {
  QGuiApplication::clipboard()->setText(
      QString::fromStdString(clipboardText(canvas.scene(), ids, canvas.plan().time())));
}

void remove(Canvas& canvas, std::span<const Id> ids, const QString& verb) {
  canvas.plan().apply(scene::removeItems(ids), verb + " " + subjectOf(canvas.scene(), ids));
}

std::vector<scene::ItemPtr> carried(const Canvas& canvas, std::vector<scene::Item> items,
                                    LatLon from, LatLon to) {
  const scene::Translation translation(from, to);
  for (scene::Item& item : items) translation(item);
  numberOn(canvas.scene(), items);
  return scene::shared(std::move(items));
}

}  // namespace

void copySelection(Canvas& canvas) {
  const std::vector<Id> ids = idsOf(selectedOn(canvas).items);
  copy(canvas, ids);
  canvas.onMessage("Copied " + subjectOf(canvas.scene(), ids));
}

void cutSelection(Canvas& canvas) {
  const std::vector<Id> ids = changeable(canvas);
  if (ids.empty()) return;
  copy(canvas, ids);
  remove(canvas, ids, "Cut");
}

void pasteAt(Canvas& canvas, LatLon place) {
  auto clipping = scene::parseClipboard(QGuiApplication::clipboard()->text().toStdString());
  if (!clipping || clipping->items.empty()) {
    return canvas.onMessage("The clipboard holds no items. Copy some first.");
  }
  const LatLon middle = middleOf(canvas, scene::shared(clipping->items));
  canvas.add(carried(canvas, std::move(clipping->items), middle, place), "Paste", clipping->images);
}

void duplicateSelection(Canvas& canvas) {
  const std::vector<Id> ids = changeable(canvas);
  if (ids.empty()) return;
  std::vector<scene::ItemPtr> originals;
  originals.reserve(ids.size());
  for (const Id id : ids) originals.push_back(findItem(canvas.scene(), id));
  const LatLon from = middleOf(canvas, originals);
  const Degrees downRight(canvas.map().navigator().camera().heading.degrees + 135);
  const std::vector<scene::ItemPtr> copies =
      carried(canvas, copiesOf(originals), from,
              destination(from, {kDuplicateShift * canvas.metresPerPoint(from), downRight}));

  std::map<Id, std::vector<scene::ItemPtr>> byLayer;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    byLayer[layerOf(canvas.scene(), ids[i])->id].push_back(copies[i]);
  }
  std::vector<scene::Command> commands;
  commands.reserve(byLayer.size());
  for (auto& [layer, items] : byLayer) commands.push_back(addItems(layer, std::move(items)));
  if (canvas.plan().apply(joined(std::move(commands)),
                          "Duplicate " + subjectOf(canvas.scene(), ids))) {
    const std::vector<Id> made = idsOf(copies);
    canvas.plan().select({made.begin(), made.end()});
  }
}

void deleteSelection(Canvas& canvas) {
  remove(canvas, changeable(canvas), "Delete");
}

void restackSelection(Canvas& canvas, bool toFront) {
  const std::vector<Id> ids = changeable(canvas);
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
  const std::vector<Id> ids = changeable(canvas);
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
