#include "apps/viewer/tools/node_marks.h"

#include <QApplication>
#include <QPainter>
#include <QPen>
#include <numbers>

#include "apps/viewer/icons.h"
#include "apps/viewer/painting.h"
#include "apps/viewer/tools/node_view.h"

namespace tellurion::viewer {
namespace {

using Mark = NodeMarks::Mark;
using Grip = NodeGrips::Kind;

constexpr QColor kSelected(110, 200, 255), kPointed(255, 255, 255), kHandle(255, 176, 32);
constexpr QColor kEdging(0, 0, 0, 110);
constexpr double kBadgeRadius = 12;  // Points.
constexpr std::size_t kMostMarked = 200, kMostWithReach = 8;

QPointF pointOf(glm::dvec2 pixel) {
  return {pixel.x, pixel.y};
}

// Turns lines in space into marks.
struct Tracer {
  // It breaks where it passes behind the eye, or far out of the picture.
  void curve(int segments, double width, const std::function<Ecef(double)>& at) {
    QPolygonF line;
    const auto end = [&] {
      if (line.size() > 1) marks.push_back({line, colour, width});
      line.clear();
    };
    for (int i = 0; i <= segments; ++i) {
      const auto pixel = view.project(at(static_cast<double>(i) / segments));
      pixel&& glm::length(*pixel) < 8.0 * view.size.x ? line.append(pointOf(*pixel)) : end();
    }
    end();
  }

  void line(const Ecef& from, const Ecef& to, double width = 1) {
    curve(4, width, [&](double share) { return glm::mix(from, to, share); });
  }

  void circle(const Ecef& centre, const glm::dvec3& x, const glm::dvec3& y) {
    curve(64, 1, [&](double share) {
      const double angle = 2 * std::numbers::pi * share;
      return centre + x * std::cos(angle) + y * std::sin(angle);
    });
  }

  void corners(const scene::Frame& frame, const scene::ModelBox& box) {
    const auto corner = [&](int index) { return frame * glm::dvec4(box.corner(index), 1); };
    for (int index = 0; index < 8 && !box.empty(); ++index) {
      for (const int axis : {1, 2, 4})
        line(corner(index), glm::mix(corner(index), corner(index ^ axis), 0.22), 2);
    }
  }

  void reach(const scene::PlacedNode& placed) {
    const scene::Node& node = placed.node();
    const Ecef origin = placed.origin();
    const glm::dvec3 x = glm::normalize(placed.ecefFromNode[0]),
                     y = glm::normalize(placed.ecefFromNode[1]),
                     z = glm::normalize(placed.ecefFromNode[2]);
    if (node.lamp && node.lamp->kind == scene::Lamp::Kind::kSpot) {
      const double range = node.lamp->rangeMetres, angle = node.lamp->outer.radians();
      const Ecef end = origin + y * range * std::cos(angle);
      const double radius = range * std::sin(angle);
      circle(end, x * radius, z * radius);
      for (const glm::dvec3& side : {x, -x, z, -z}) line(origin, end + side * radius);
    } else if (node.lamp && node.lamp->kind == scene::Lamp::Kind::kOmni) {
      circle(origin, x * node.lamp->rangeMetres, y * node.lamp->rangeMetres);
    } else if (node.lamp) {
      line(origin, origin + y * 120.0 * view.pixelMetres(glm::distance(view.eye, origin)), 2);
    }
    if (node.emitter)
      circle(origin, x * node.emitter->radiusMetres, y * node.emitter->radiusMetres);
    if (node.sound && !node.sound->ambient)
      circle(origin, x * node.sound->referenceMetres, y * node.sound->referenceMetres);
  }

  void node(const scene::Stage& stage, const scene::PlacedNode& placed, bool withReach) {
    if (!placed.shown) return;
    if (withReach) reach(placed);
    if (placed.model) return corners(placed.ecefFromNode, extentOf(stage, placed));
    const scene::Node& own = placed.node();
    const char* badge = own.lamp      ? "lightbulb"
                        : own.emitter ? "flame"
                        : own.sound   ? "volume-2"
                                      : "box";
    if (const auto pixel = view.project(placed.origin()))
      marks.push_back({QPolygonF() << pointOf(*pixel), colour, 0, badge});
  }

  View view;
  QColor colour;
  std::vector<Mark> marks;
};

void addHandles(const NodeGrips& grips, std::optional<Grip> lit, std::vector<Mark>& marks) {
  const auto colourOf = [&](Grip kind) { return kind == lit ? kPointed : kHandle; };
  const auto knob = [&](Grip kind, glm::dvec2 middle, std::initializer_list<glm::dvec2> corners) {
    QPolygonF outline;
    for (const glm::dvec2 corner : corners) outline << pointOf(middle + corner * grips.reach);
    marks.push_back({outline, colourOf(kind)});
  };
  QPolygonF ring;
  for (const glm::dvec2 pixel : grips.ring) ring << pointOf(pixel);
  if (!ring.empty()) marks.push_back({ring, colourOf(Grip::kTurn), 2.5});
  const auto stem = [&](Grip kind, glm::dvec2 end, double width) {
    marks.push_back({QPolygonF() << pointOf(grips.middle) << pointOf(end), colourOf(kind), width});
  };
  const glm::dvec2 up = glm::normalize(grips.raiser - grips.middle), side(-up.y * 0.8, up.x * 0.8);
  stem(Grip::kRaise, grips.raiser, 2);
  knob(Grip::kRaise, grips.raiser, {up, side - up * 0.7, -side - up * 0.7});
  if (!grips.scaler) return;
  stem(Grip::kScale, *grips.scaler, 1);
  knob(Grip::kScale, *grips.scaler, {{-0.6, -0.6}, {0.6, -0.6}, {0.6, 0.6}, {-0.6, 0.6}});
  knob(Grip::kMove, grips.middle, {{0, -0.8}, {0.8, 0}, {0, 0.8}, {-0.8, 0}});
}

// `point` is a point's size in pixels. A dark edge lets a mark show against anything.
void paintMarks(QPainter& painter, const std::vector<Mark>& marks, double point) {
  for (const bool edging : {true, false}) {
    for (const Mark& mark : marks) {
      if (!mark.badge.empty()) continue;
      painter.setPen(QPen(edging ? kEdging : mark.colour,
                          (edging ? mark.width + 2 : mark.width) * point, Qt::SolidLine,
                          Qt::RoundCap));
      painter.setBrush(mark.colour);
      mark.width > 0 ? painter.drawPolyline(mark.line) : painter.drawPolygon(mark.line);
    }
  }
  for (const Mark& mark : marks) {
    if (mark.badge.empty()) continue;
    painter.setPen(QPen(mark.colour, 1.5 * point));
    painter.setBrush(QApplication::palette().window());
    painter.drawEllipse(mark.line.front(), kBadgeRadius * point, kBadgeRadius * point);
    const int half = static_cast<int>(8 * point);
    icon(mark.badge)
        .paint(&painter,
               {mark.line.front().toPoint() - QPoint(half, half), QSize(2 * half, 2 * half)});
  }
}

}  // namespace

void NodeMarks::update(scene::Id pointed, const std::optional<NodeGrips>& grips,
                       std::optional<Grip> lit) {
  const auto& stage = canvas_.map().lastFrame().stage;
  if (!stage) return clear();
  const scene::IdSet& selection = *canvas_.plan().selection();
  Tracer tracer{viewNow(canvas_.map()), kSelected};
  std::size_t marked = 0;
  for (const scene::Id id : selection) {
    const scene::PlacedNode* node = stage->find(id);
    if (!node) continue;
    tracer.node(*stage, *node, selection.size() <= kMostWithReach);
    if (++marked == kMostMarked) break;
  }
  // The cursor tells of a model, which can be seen anyway.
  const scene::PlacedNode* other = selection.contains(pointed) ? nullptr : stage->find(pointed);
  tracer.colour = kPointed;
  if (other && !other->model) tracer.node(*stage, *other, true);
  if (grips) addHandles(*grips, lit, tracer.marks);
  show(std::move(tracer.marks));
}

void NodeMarks::clear() {
  show({});
}

void NodeMarks::show(std::vector<Mark> marks) {
  if (marks == shown_) return;
  shown_ = std::move(marks);
  const double point = canvas_.pixels(1), margin = (kBadgeRadius + 2) * point;
  const glm::ivec2 size = canvas_.map().navigator().stage().size;
  QRectF around;
  for (const Mark& mark : shown_)
    around |= mark.line.boundingRect().adjusted(-margin, -margin, margin, margin);
  const QRect box = (around & QRectF(0, 0, size.x, size.y)).toAlignedRect();
  if (box.isEmpty()) return canvas_.map().setMarquee({});
  const auto paint = [&](QPainter& painter, const QRectF&) {
    painter.translate(-box.topLeft());
    paintMarks(painter, shown_, point);
  };
  canvas_.map().setMarquee({painted(box.size(), 1, paint), {box.x(), box.y()}});
}

}  // namespace tellurion::viewer
