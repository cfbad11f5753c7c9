#include "apps/viewer/tools/select_tool.h"

#include <glm/geometric.hpp>

#include "apps/viewer/tools/node_drags.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/selected.h"

#include "scene/edits.h"

namespace tellurion::viewer {
namespace {

using Kind = scene::ShapeHandle::Kind;

constexpr Qt::KeyboardModifiers kAdding = Qt::ShiftModifier | Qt::ControlModifier;
constexpr double kNearestRange = 60;  // Metres, on zooming into a cluster.
constexpr double kRangePerRadius = 5;

bool isDeleteKey(const QKeyEvent& key) {
  return key.key() == Qt::Key_Delete || key.key() == Qt::Key_Backspace;
}

}  // namespace

QString SelectTool::hint() const {
  if (drag_) return "Esc cancels.";
  if (boxes_) return "Drag a box around what you want. Shift adds to the selection.";
  if (!canvas_.plan().readOnly().isEmpty()) return canvas_.plan().readOnly();
  if (vertex_) return "Delete removes this vertex. Drag it to move it.";
  if (grips_.crowded()) return "Zoom in to edit its vertices.";
  if (const scene::ItemPtr& item = grips_.item(); item && !isText(*item)) {
    return item->as<scene::Ring>()
               ? "Drag its handles to set range, inner range, bearing and sweep."
               : "Drag the shape or a vertex. Drag a midpoint to add a vertex.";
  }
  if (const auto handles = nodeGrips()) {
    return QString("Drag it to move it. The arrow raises it%1%2.")
        .arg(handles->ring.empty() ? "" : ", the ring turns it",
             handles->scaler ? ", the square scales it" : "");
  }
  return canvas_.plan().selection()->empty()
             ? "Click to select, drag to pan, right-click for more."
             : "Drag to move. Shift-click adds or takes away, and Esc deselects.";
}

void SelectTool::refresh() {
  const scene::ItemPtr before = grips_.item();
  if (!boxes_) grips_.update();
  if (grips_.item() != before) forgetVertex();
  showDraft();
}

void SelectTool::reset() {
  forgetVertex();
  pointed_ = {};
  lit_.reset();
  marks_.clear();
}

void SelectTool::forgetVertex() {
  vertex_.reset();
  if (!drag_) figures_.clear();
}

void SelectTool::beforeFrame() {
  if (grips_.layOut()) showDraft();
  showMarks();
}

std::optional<NodeGrips> SelectTool::nodeGrips() const {
  return boxes_ ? std::nullopt : NodeGrips::of(canvas_);
}

std::optional<NodeGrips::Kind> SelectTool::nodeGripAt(glm::dvec2 pixel) const {
  const auto handles = nodeGrips();
  return handles ? handles->at(pixel) : std::nullopt;
}

void SelectTool::showMarks() {
  const bool hadHandles = std::exchange(hasHandles_, nodeGrips().has_value());
  if (hadHandles || hasHandles_) canvas_.onDraft();  // The hint tells of them.
  marks_.update(pointed_, nodeGrips(), lit_);
}

void SelectTool::showDraft() {
  Draft draft{.handles = grips_.drawn(drag_ ? held_ : vertex_)};
  if (!figures_.empty()) draft.captions = canvas_.readOutAbove(figures_, pointer_);
  canvas_.show(std::move(draft));
}

SelectTool::Target SelectTool::targetAt(glm::dvec2 pixel) const {
  Target target{canvas_.markedAt(pixel)};
  const auto& selection = *canvas_.plan().selection();
  if (target.ids.size() > 1) {
    if (std::ranges::all_of(target.ids, [&](scene::Id id) { return selection.contains(id); })) {
      target.held = canvas_.placeAt(pixel);
    }
    return target;
  }
  const auto hit = target.ids.empty() ? nodeAt(canvas_.map(), pixel) : std::nullopt;
  if (hit && findItem(canvas_.scene(), hit->node->item->id)) {
    target.ids = {hit->node->item->id};
    // A model may fill the view, so like an area it moves only once it is selected.
    if (selection.contains(target.ids.front())) {
      target.onNode = hit->point;
      target.held = canvas_.ellipsoid().toGeodetic(hit->point).place;
    }
    return target;
  }
  const scene::ItemPtr item =
      target.ids.empty() ? canvas_.overlayAt(pixel) : findItem(canvas_.scene(), target.ids.front());
  if (!item) return target;
  const bool marker = !target.ids.empty() && (!item->shape || isText(*item));
  target.ids = {item->id};

  if (item->orbit) return target;  // Its elements place it.
  // Areas and recorded tracks move only once they are selected, or a pan would often shift them.
  if (!selection.contains(item->id) && (!marker || item->track)) return target;
  const auto* ring = item->as<scene::Ring>();
  if (ring && !selection.contains(ring->follows) && findItem(canvas_.scene(), ring->follows)) {
    return target;
  }
  target.held = marker ? canvas_.positionOf(*item).place : canvas_.placeAt(pixel);
  const scene::PlacedNode* node = placedOn(canvas_.map(), item->id);
  if (node && marker && (node->node().parent || item->animation)) target.onNode = node->origin();
  return target;
}

bool SelectTool::grab(const Pointer& pointer) {
  const glm::dvec2 start = pointer.pixel;
  const Qt::KeyboardModifiers adding = pointer.modifiers & kAdding;
  held_.reset();
  if (boxes_ || adding == kAdding) {
    beginDrag_ = [this, start, adding] { return dragBox(canvas_, start, adding != 0); };
    return true;
  }
  if (adding || !canvas_.plan().readOnly().isEmpty()) return false;
  held_ = grips_.at(start);
  if (held_) {
    beginDrag_ = [this, start, item = grips_.item(), handle = *held_] {
      return dragHandle(canvas_, item, handle, start);
    };
    if (held_->kind == Kind::kMidpoint) held_->kind = Kind::kVertex;
    return true;
  }
  lit_ = nodeGripAt(start);
  if (lit_) {
    beginDrag_ = [this, start, handles = *nodeGrips(), kind = *lit_] {
      return dragNodeGrip(canvas_, handles, kind, start);
    };
    return true;
  }
  const Target target = targetAt(start);
  if (!target.held) return false;
  beginDrag_ = [this, start, id = target.ids.front(), held = *target.held, point = target.onNode] {
    if (!canvas_.plan().selection()->contains(id)) canvas_.plan().select({id});
    return point ? dragNodes(canvas_, id, *point, start) : dragSelection(canvas_, held, start);
  };
  return true;
}

void SelectTool::drag(const Pointer& pointer) {
  if (!drag_) drag_ = beginDrag_();
  pointer_ = pointer.pixel;
  figures_ = drag_->moveTo(pointer.pixel);
  showDraft();
}

void SelectTool::drop(bool kept) {
  figures_.clear();
  std::exchange(drag_, nullptr)->finish(kept);
  marks_.clear();  // A box has been drawn in their place.
  showDraft();
  if (boxes_ && kept) canvas_.onDone();
}

void SelectTool::click(const Pointer& pointer) {
  const bool adds = pointer.modifiers & kAdding;
  const auto handle = adds ? std::nullopt : grips_.at(pointer.pixel);
  vertex_ = handle && handle->kind == Kind::kVertex ? handle : std::nullopt;
  showDraft();
  if (handle || (!adds && nodeGripAt(pointer.pixel))) return;

  const std::vector<scene::Id> ids = targetAt(pointer.pixel).ids;
  if (!adds && ids.size() > 1 && zoomInto(ids)) return;
  scene::IdSet chosen = adds ? *canvas_.plan().selection() : scene::IdSet{};
  if (std::ranges::all_of(ids, [&](scene::Id id) { return chosen.contains(id); })) {
    for (const scene::Id id : ids) chosen.erase(id);
  } else {
    chosen.insert(ids.begin(), ids.end());
  }
  canvas_.plan().select(std::move(chosen));
}

bool SelectTool::doubleClick(const Pointer& pointer) {
  if (pointer.modifiers & kAdding || grips_.at(pointer.pixel)) return true;
  const std::vector<scene::Id> marked = canvas_.markedAt(pointer.pixel);
  if (marked.size() == 1) canvas_.onNameWanted();
  return !marked.empty();
}

QCursor SelectTool::hover(const Pointer& pointer) {
  // A handle tells what it sets.
  const auto handle = grips_.at(pointer.pixel);
  const bool sets = handle && handle->kind != Kind::kVertex && handle->kind != Kind::kMidpoint;
  if (sets || !figures_.empty()) {
    figures_ = sets ? figuresOf(canvas_, *grips_.item(), handle->kind) : "";
    pointer_ = pointer.pixel;
    showDraft();
  }
  if (boxes_ || handle) return Qt::CrossCursor;
  const Target target = targetAt(pointer.pixel);
  lit_ = nodeGripAt(pointer.pixel);
  pointed_ = target.ids.size() == 1 && !lit_ ? target.ids.front() : scene::Id();
  showMarks();
  if (lit_ && lit_ != NodeGrips::Kind::kMove) return Qt::CrossCursor;
  if ((target.held || lit_) && canvas_.plan().readOnly().isEmpty()) return Qt::SizeAllCursor;
  const auto& markers = canvas_.map().lastFrame().markers;
  const bool onLive =
      markers && !canvas_.plan().live().empty() && !markers->at(pointer.pixel).empty();
  return target.ids.empty() && !onLive ? Qt::ArrowCursor : Qt::PointingHandCursor;
}

bool SelectTool::wants(const QKeyEvent& key) const {
  if (key.key() == Qt::Key_Escape)
    return boxes_ || !canvas_.plan().selection()->empty() || canvas_.plan().pickedLive();
  return vertex_ && isDeleteKey(key);
}

void SelectTool::key(const QKeyEvent& key) {
  if (isDeleteKey(key)) {
    removeVertex(*vertex_);
  } else if (boxes_) {
    canvas_.onDone();
  } else {
    canvas_.plan().select({});
    canvas_.plan().pickLive({});
  }
}

Task SelectTool::vertexRemoverAt(glm::dvec2 pixel) {
  const auto handle = grips_.at(pixel);
  if (!handle || !withoutVertex(*grips_.item(), *handle)) return nullptr;
  return [this, item = grips_.item(), vertex = *handle] {
    if (grips_.item() == item) removeVertex(vertex);
  };
}

void SelectTool::removeVertex(const scene::ShapeHandle& vertex) {
  const auto result = withoutVertex(*grips_.item(), vertex);
  if (!result) return canvas_.onMessage("The shape needs this vertex.");
  canvas_.plan().apply(
      editItems(canvas_.scene(), {&result->id, 1}, [&](scene::Item& item) { item = *result; }),
      "Remove a Vertex of " + subjectOf(*result));
}

bool SelectTool::zoomInto(const std::vector<scene::Id>& cluster) {
  std::vector<scene::ItemPtr> items;
  items.reserve(cluster.size());
  for (const scene::Id id : cluster) items.push_back(findItem(canvas_.scene(), id));
  const LatLon middle = middleOf(canvas_.scene(), items, canvas_.plan().time());
  const Stage& stage = canvas_.map().navigator().stage();
  const Ecef centre = stage.body.ellipsoid.toEcef({middle});
  double radius = 0;
  for (const scene::ItemPtr& item : items) {
    radius = std::max(
        radius,
        glm::distance(centre, stage.body.ellipsoid.toEcef({canvas_.positionOf(*item).place})));
  }
  Gaze gaze = gazeOf(canvas_.map().navigator().camera(), stage);
  if (radius * kRangePerRadius < kNearestRange / 10 || gaze.range < 1.5 * kNearestRange) {
    return false;
  }
  gaze.target = {middle, stage.groundAt(middle)};
  gaze.range = std::max(std::min(radius * kRangePerRadius, gaze.range / 2), kNearestRange);
  gaze.pitch = std::min(gaze.pitch, Degrees(-35));
  canvas_.map().navigate().flyTo(gaze);
  return true;
}

}  // namespace tellurion::viewer
