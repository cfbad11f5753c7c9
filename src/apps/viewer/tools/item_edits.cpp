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

void copy(const Canvas& canvas, std::span<const Id> ids) {
  QGuiApplication::clipboard()->setText(
      QString::fromStdString(clipboardText(canvas.scene(), ids, canvas.plan().time())));
}

void remove(Canvas& canvas, std::span<const Id> ids, const QString& verb) {
  canvas.plan().apply(scene::removeItems(ids), verb + " " + subjectOf(canvas.scene(), ids));
}

std::vector<scene::ItemPtr> carried(const Canvas& canvas, std::vector<scene::Item> items,
                                    LatLon from, LatLon to) {
  const scene::Translation translation(from, to, canvas.ellipsoid());
  const glm::dvec3 shift = canvas.ellipsoid().toEcef({to}) - canvas.ellipsoid().toEcef({from});
  for (scene::Item& item : items) {
    translation(item);
    // The parent of a copy is on the stage only if it was not copied too.
    const scene::PlacedNode* parent =
        item.node ? placedOn(canvas.map(), item.node->parent) : nullptr;
    if (!parent) continue;
    scene::Node node = *item.node;
    const glm::dmat3 axes(carrierFrame(*canvas.map().lastFrame().stage, *parent, node.socket));
    if (std::isnormal(glm::determinant(axes)))
      node.offset += glm::dvec3(glm::dvec2(glm::inverse(axes) * shift), 0);
    item.node = std::move(node);
  }
  numberOn(canvas.scene(), items);
  return scene::shared(std::move(items));
}

}  // namespace

void copySelection(Canvas& canvas) {
  const std::vector<Id> ids = idsOf(assembliesOn(canvas).items);
  copy(canvas, ids);
  canvas.onMessage("Copied " + subjectOf(canvas.scene(), ids));
}

void cutSelection(Canvas& canvas) {
  const std::vector<Id> ids = changeable(canvas, assembliesOn(canvas));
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
  const std::vector<Id> ids = changeable(canvas, assembliesOn(canvas));
  if (ids.empty()) return;
  std::vector<scene::ItemPtr> originals;
  originals.reserve(ids.size());
  for (const Id id : ids) originals.push_back(findItem(canvas.scene(), id));
  const LatLon from = middleOf(canvas, originals);
  const Degrees downRight(canvas.map().navigator().camera().heading.degrees + 135);
  const std::vector<scene::ItemPtr> copies =
      carried(canvas, copiesOf(originals), from,
              destination(from, {kDuplicateShift * canvas.metresPerPoint(from), downRight},
                          canvas.ellipsoid()));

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
  const std::vector<Id> ids = changeable(canvas, assembliesOn(canvas));
  const auto attached = static_cast<std::size_t>(
      std::ranges::count_if(ids, [&](Id id) { return !canvas.plan().selection()->contains(id); }));
  remove(canvas, ids, "Delete");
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
