#include "render/solids/raised_batch.h"

namespace tellurion {
namespace {

constexpr double kTolerancePixels = 0.25;
// A wall has an upright line where it turns by more than this, as a cosine.
constexpr double kSharpTurn = 0.9;
// It runs on below the ground at its ends, by this share of its length, to fill a dip between them.
constexpr double kFooting = 0.7;
constexpr double kMaxFootingMetres = 9000;

}  // namespace

RaisedBatch::RaisedBatch(const SceneFrame& frame)
    : frame_(frame),
      view_(frame.snapshot.view()),
      light_(frameParams(frame.snapshot, frame.picture).light),
      lines_(view_) {}

void RaisedBatch::add(const RaisedFigure& figure, const Paint& paint, Manner manner) {
  const std::vector<Ecef>& points = figure.points();
  // Walls may be in view where their tops are not.
  const double depth = manner.extruded ? figure.sphere(frame_.snapshot.exaggeration()).second : 0;
  for (const auto& [span, closed] : figure.paths()) {
    simplify(figure, span, depth);
    const auto addLine = [&](const Paint& with) {
      for (std::size_t i = 1; i < kept_.size(); ++i) {
        lines_.add(points[kept_[i - 1]], points[kept_[i]], with);
      }
    };
    if (manner.extruded) addWalls(figure, closed, paint);
    addLine(paint);
    if (!manner.route || closed) continue;
    addLine(paint.forArrowheads());
    for (std::uint32_t i = span.first; i <= span.last; ++i) {
      if (figure.vertices()[i].given) lines_.add(points[i], points[i], paint.forDots());
    }
  }
  for (const auto& [a, b, c] : figure.roof()) addFace(points[a], points[b], points[c], paint.fill);
}

void RaisedBatch::simplify(const RaisedFigure& figure, const SpanTree::Span& span,
                           double depthMetres) {
  const std::vector<Ecef>& points = figure.points();
  kept_.assign(1, span.first);
  figure.tree().walk(
      span,
      [&](std::uint32_t first, std::uint32_t last, double error) {
        const double nearest =
            std::sqrt(squaredDistanceToSegment(view_.eye, points[first], points[last])) - error;
        const bool split = error > kTolerancePixels * view_.pixelMetres(nearest) &&
                           lines_.mayShow(points[first], points[last], error + depthMetres);
        if (!split) kept_.push_back(last);
        return split;
      },
      [&](std::uint32_t first) { kept_.push_back(first + 1); });
}

void RaisedBatch::addWalls(const RaisedFigure& figure, bool closed, const Paint& paint) {
  const std::vector<Ecef>& points = figure.points();
  const std::size_t last = kept_.size() - 1;
  Ecef lastFoot;
  for (std::size_t i = 0; i <= last; ++i) {
    const Ecef& top = points[kept_[i]];
    const glm::dvec3& up = figure.vertices()[kept_[i]].up;
    const Ecef& before = points[kept_[i > 0 ? i - 1 : closed && last > 0 ? last - 1 : 0]];
    const Ecef& after = points[kept_[i < last ? i + 1 : closed && last > 0 ? 1 : last]];
    const Ecef ground = frame_.ground.place(up, {0, Datum::kGround})
                            .value_or(frame_.snapshot.body().ellipsoid.pointWithNormal(up));
    const double in = glm::distance(before, top);
    const double out = glm::distance(top, after);
    const bool sharp = glm::dot(top - before, after - top) <= kSharpTurn * in * out;
    if (sharp && (i < last || !closed)) lines_.add(ground, top, paint);

    const double footing = std::min(kFooting * std::max(in, out), kMaxFootingMetres);
    const Ecef foot = ground - up * footing * frame_.snapshot.exaggeration();
    if (i > 0) {
      addFace(before, lastFoot, top, paint.fill);
      addFace(top, lastFoot, foot, paint.fill);
    }
    lastFoot = foot;
  }
}

void RaisedBatch::addFace(const Ecef& a, const Ecef& b, const Ecef& c, Rgba colour) {
  glm::dvec3 normal = glm::cross(b - a, c - a);
  if (colour.a == 0 || normal == glm::dvec3(0)) return;
  const bool facesEye = glm::dot(normal, a - view_.eye) < 0;
  if (frame_.picture.light != Light::kFlat) {
    normal = glm::normalize(facesEye ? normal : -normal);
    const double shade = std::min(0.8 + 0.3 * glm::dot(normal, light_), 1.0);
    for (std::uint8_t* channel : {&colour.r, &colour.g, &colour.b}) {
      *channel = static_cast<std::uint8_t>(*channel * shade);
    }
  }
  const std::array<FaceVertex, 3> corners{{{a - view_.eye, colour},
                                           {(facesEye ? b : c) - view_.eye, colour},
                                           {(facesEye ? c : b) - view_.eye, colour}}};
  if (colour.a == 255) {
    opaque_.insert(opaque_.end(), corners.begin(), corners.end());
  } else {
    const glm::vec3 sum = corners[0].fromEye + corners[1].fromEye + corners[2].fromEye;
    clear_.push_back({glm::dot(sum, sum), corners});
  }
}

std::vector<RaisedBatch::FaceVertex> RaisedBatch::clearFacesFarToNear() const {
  std::vector<ClearFace> faces = clear_;
  std::ranges::sort(faces, std::greater(), &ClearFace::squaredDistance);
  std::vector<FaceVertex> vertices;
  vertices.reserve(3 * faces.size());
  for (const ClearFace& face : faces) {
    vertices.insert(vertices.end(), face.corners.begin(), face.corners.end());
  }
  return vertices;
}

}  // namespace tellurion
