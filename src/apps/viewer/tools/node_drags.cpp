#include "apps/viewer/tools/node_drags.h"

#include "apps/viewer/inspector/entries.h"
#include "apps/viewer/tools/node_view.h"
#include "apps/viewer/tools/selected.h"
#include "scene/edits.h"
#include "scene/footing.h"
#include "scene/node_edits.h"

namespace tellurion::viewer {
namespace {

using Grip = NodeGrips::Kind;

// A plane that is seen at less than this sine is too nearly edge on to point at.
constexpr double kEdgeOn = 0.08;
constexpr double kDegreesPerPoint = 0.75;  // Of a ring that is edge on.

// One step of the history. Each move starts from the scene as it was, so errors do not add up.
class NodeDrag : public Drag {
 public:
  NodeDrag(Canvas& canvas, const QString& verb, glm::dvec2 start)
      : canvas_(canvas),
        view_(viewNow(canvas.map())),
        start_(start),
        stage_(canvas.map().lastFrame().stage),
        before_(canvas.plan().scene()),
        ids_(selectedIn(*before_, *canvas.plan().selection()).unlocked),
        title_(verb + " " + subjectOf(*before_, ids_)),
        at_(canvas.plan().time() - before_->settings.epoch) {
    canvas.plan().beginStep();
  }

  void finish(bool kept) override { kept ? canvas_.plan().endStep() : canvas_.plan().cancelStep(); }

 protected:
  void apply(const std::function<void(scene::Item&)>& change) {
    canvas_.plan().apply(editItems(canvas_.scene(), ids_,
                                   [&](scene::Item& item) {
                                     if (const auto first = findItem(*before_, item.id))
                                       item = *first;
                                     editAt(item, at_, change);
                                   }),
                         title_);
  }

  // From `point` to where the pixel meets the plane through it.
  std::optional<glm::dvec3> onPlane(glm::dvec2 pixel, const Ecef& point,
                                    const glm::dvec3& up) const {
    const Ray ray = view_.rayThrough(pixel);
    const double slope = glm::dot(ray.direction, up);
    const double metres = glm::dot(point - ray.origin, up) / slope;
    if (std::abs(slope) < kEdgeOn / 4 || metres <= 0) return std::nullopt;
    return ray.at(metres) - point;
  }
  bool isEdgeOn(const Ecef& point, const glm::dvec3& up) const {
    return !view_.orthographic &&
           std::abs(glm::dot(glm::normalize(point - view_.eye), up)) < kEdgeOn;
  }

  Canvas& canvas_;
  View view_;
  glm::dvec2 start_;
  std::shared_ptr<const scene::Stage> stage_;

 private:
  std::shared_ptr<const scene::Scene> before_;
  std::vector<scene::Id> ids_;
  QString title_;
  scene::Seconds at_;
};

class SlideDrag : public NodeDrag {
 public:
  SlideDrag(Canvas& canvas, scene::Id item, const Ecef& held, glm::dvec2 start)
      : NodeDrag(canvas, "Move", start),
        held_(held),
        up_(upAt(canvas.ellipsoid().toGeodetic(held).place)) {
    if (const scene::PlacedNode* node = stage_ ? stage_->find(item) : nullptr) {
      const scene::Frame carrier = carrierOf(*stage_, *node);
      up_ = glm::normalize(glm::cross(carrier[0], carrier[1]));
    }
  }

  std::string moveTo(glm::dvec2 pixel) override {
    if (const auto shift = shiftFor(pixel)) {
      const scene::Translation translation(canvas_.ellipsoid().toGeodetic(held_).place,
                                           canvas_.ellipsoid().toGeodetic(held_ + *shift).place,
                                           canvas_.ellipsoid());
      apply([&](scene::Item& item) {
        translation(item);
        slideOnParent(item, *shift);
      });
      figures_ = distanceText(glm::length(*shift));
    }
    return figures_;
  }

 private:
  std::optional<glm::dvec3> shiftFor(glm::dvec2 pixel) const {
    if (isEdgeOn(held_, up_)) {
      const glm::dvec3 right = view_.ecefFromView[0] - up_ * glm::dot(view_.ecefFromView[0], up_);
      const glm::dvec2 run = (pixel - start_) * view_.pixelMetres(glm::distance(view_.eye, held_));
      return right * run.x - glm::cross(up_, right) * run.y;
    }
    const auto from = onPlane(start_, held_, up_), to = onPlane(pixel, held_, up_);
    return from && to ? std::optional(*to - *from) : std::nullopt;
  }

  void slideOnParent(scene::Item& item, const glm::dvec3& shift) const {
    const scene::PlacedNode* placed = stage_ && item.node ? stage_->find(item.id) : nullptr;
    if (!placed || !item.node->parent) return;
    // What is carried by something else that moves goes along with that. Parents come first.
    for (const scene::PlacedNode* below = placed; below != nullptr;) {
      if (canvas_.plan().selection()->contains(below->node().parent)) return;
      const scene::PlacedNode* above = stage_->find(below->node().parent);
      below = above && above < below ? above : nullptr;
    }
    scene::Node node = *item.node;
    // That of a parent without a node is the node's own frame, less its own pose.
    const glm::dmat3 axes =
        stage_->find(node.parent)
            ? glm::dmat3(carrierOf(*stage_, *placed))
            : glm::dmat3(placed->ecefFromNode) * glm::inverse(glm::dmat3(parentFromNode(node)));
    if (!std::isnormal(glm::determinant(axes))) return;
    node.offset += glm::round(glm::inverse(axes) * shift * 1e4) / 1e4;
    item.node = std::move(node);
  }

  Ecef held_;
  glm::dvec3 up_;
  std::string figures_;
};

class GripDrag : public NodeDrag {
 public:
  GripDrag(Canvas& canvas, NodeGrips grips, Grip kind, glm::dvec2 start)
      : NodeDrag(canvas,
                 kind == Grip::kRaise  ? "Raise"
                 : kind == Grip::kTurn ? "Turn"
                                       : "Scale",
                 start),
        grips_(std::move(grips)),
        kind_(kind) {}

  std::string moveTo(glm::dvec2 pixel) override {
    std::string figures;
    apply([&](scene::Item& item) {
      const scene::PlacedNode* placed = stage_ && item.node ? stage_->find(item.id) : nullptr;
      if (!placed) return;
      scene::Node node = *item.node;
      figures = kind_ == Grip::kRaise  ? raise(node, carrierOf(*stage_, *placed), pixel)
                : kind_ == Grip::kTurn ? turn(node, pixel)
                                       : scale(node, pixel);
      item.node = std::move(node);
    });
    return figures;
  }

 private:
  std::string raise(scene::Node& node, const scene::Frame& carrier, glm::dvec2 pixel) const {
    const double unit = glm::length(carrier[2]);
    const double pixels = glm::dot(pixel - start_, glm::normalize(grips_.raiser - grips_.middle));
    const double metres =
        roundedOff(node.offset.z * unit + pixels * grips_.metresPerPixel, grips_.metresPerPixel);
    node.offset.z = metres / unit;
    return "Up " + decimalText(metres, 3) + " m";
  }

  std::string turn(scene::Node& node, glm::dvec2 pixel) {
    const glm::dvec3 up = grips_.axes[2];
    const auto from = onPlane(start_, grips_.origin, up), to = onPlane(pixel, grips_.origin, up);
    if (isEdgeOn(grips_.origin, up)) {
      turned_ = (start_.x - pixel.x) / canvas_.pixels(1) * kDegreesPerPoint;
    } else if (from && to) {
      const glm::dvec3 a = *from * grips_.axes, b = *to * grips_.axes;
      const double angle =
          Degrees::fromRadians(std::atan2(b.x, b.y) - std::atan2(a.x, a.y)).degrees;
      // It counts whole turns, which matter between keyframes.
      turned_ += std::remainder(angle - turned_, 360);
    }
    node.heading = Degrees(std::round(node.heading.degrees + turned_));
    return "Heading " + degreesText(node.heading.degrees);
  }

  std::string scale(scene::Node& node, glm::dvec2 pixel) const {
    constexpr double kDoublingPoints = 70;
    const double pixels = glm::dot(pixel - start_, glm::normalize(*grips_.scaler - grips_.middle));
    const double wanted =
        std::abs(node.scale.x) * std::exp2(pixels / canvas_.pixels(kDoublingPoints));
    if (wanted == 0) return {};
    node.scale = node.scale / std::abs(node.scale.x) * roundedOff(wanted, wanted / 50);
    return fmt::format("Scale {:.4g}", node.scale.x);
  }

  NodeGrips grips_;
  Grip kind_;
  double turned_ = 0;
};

}  // namespace

std::unique_ptr<Drag> dragNodes(Canvas& canvas, scene::Id item, const Ecef& held,
                                glm::dvec2 start) {
  return std::make_unique<SlideDrag>(canvas, item, held, start);
}

std::unique_ptr<Drag> dragNodeGrip(Canvas& canvas, const NodeGrips& grips, Grip kind,
                                   glm::dvec2 start) {
  const scene::IdSet& selection = *canvas.plan().selection();
  if (kind != Grip::kMove) return std::make_unique<GripDrag>(canvas, grips, kind, start);
  return dragNodes(canvas, selection.empty() ? scene::Id() : *selection.begin(), grips.origin,
                   start);
}

}  // namespace tellurion::viewer
