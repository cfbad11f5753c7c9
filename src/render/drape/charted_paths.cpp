#include "render/drape/charted_paths.h"

#include <span>

#include "geo/ellipsoid.h"
#include "scene/paths.h"

namespace tellurion {
namespace {

// Longer edges are split as they are added, so that bendOf holds.
constexpr double kLongestEdge = 1.0 / 32;
constexpr int kMaxEarlySplits = 12;
constexpr int kMaxLateSplits = 32;

LatLon placeBetween(LatLon from, LatLon to, double share, const Ellipsoid& on) {
  return scene::between({from}, {to}, share, on).place;
}

// The most that a geodesic strays from its chord on a chart.
double bendOf(Face face, glm::dvec2 from, glm::dvec2 to) {
  const double square = glm::dot(to - from, to - from);
  if (face == Face::kMercator) {
    const bool cutOff = from.y == to.y && std::abs(from.y - 0.5) == 0.5 + kChartOverhang;
    // Its curvature is 2π at most, and an arc strays by curvature × length² / 8.
    return cutOff ? 0 : square;
  }
  const auto wedge = [](glm::dvec2 point) {
    return std::pair(point.x > point.y, point.x + point.y > 1);
  };
  const double length = std::sqrt(square);
  const double fromPole = std::min(glm::length(from - 0.5), glm::length(to - 0.5));
  return wedge(from) == wedge(to) && length < fromPole ? square / fromPole : length;
}

}  // namespace

ChartedPaths::ChartedPaths(const std::vector<scene::Position>& points, const Ellipsoid& on)
    : on_(on) {
  for (const scene::Position& point : points) {
    extend(point.place);
    extend(point.place);
    endPath();
  }
}

ChartedPaths::ChartedPaths(const std::vector<scene::Path>& lines, const Ellipsoid& on) : on_(on) {
  for (const scene::Path& line : lines) {
    for (const scene::Position& vertex : line) extend(vertex.place);
    endPath();
  }
}

ChartedPaths::ChartedPaths(const std::vector<scene::Polygon>& areas, const Ellipsoid& on)
    : on_(on), closed_(true) {
  for (const scene::Polygon& area : areas) {
    addLoop(area.outer, 1);
    for (const scene::Path& hole : area.holes) addLoop(hole, -1);
  }
}

ChartedPaths::ChartedPaths(const scene::Track& track, const Ellipsoid& on) : on_(on) {
  for (const std::vector<scene::Fix>& fixes : track.segments) {
    for (const scene::Fix& fix : fixes) extend(fix.position.place, fix.time);
    endPath();
  }
}

void ChartedPaths::extend(LatLon place, std::optional<scene::Time> time, int depth) {
  std::vector<glm::dvec2>& points = mercator_.points;
  if (vertices_.size() == pathStart_) {
    points.push_back(onChart(Face::kMercator, place));
    vertices_.push_back({place, 0});
  } else {
    const Vertex last = vertices_.back();
    const glm::dvec2 point = onChart(Face::kMercator, place, points.back());
    const double length = glm::distance(point, points.back());
    if (length > kLongestEdge && depth < kMaxEarlySplits) {
      const auto midTime = time ? times_.back() + (*time - times_.back()) / 2 : time;
      extend(placeBetween(last.place, place, 0.5, on_), midTime, depth + 1);
      extend(place, time, depth + 1);
      return;
    }
    // Only patterns go by this length, so a rough one will do.
    const double parallel = 2 * std::numbers::pi * on_.equatorialRadius *
                            std::cos((last.place.lat.radians() + place.lat.radians()) / 2);
    points.push_back(point);
    vertices_.push_back({place, last.metres + length * parallel});
  }
  if (time) times_.push_back(*time);
}

void ChartedPaths::addLoop(const scene::Path& loop, int inside) {
  if (loop.empty()) return;
  for (const scene::Position& vertex : loop) extend(vertex.place);
  extend(loop.front().place);

  const auto points = std::span(mercator_.points).subspan(pathStart_);
  const auto vertices = std::span(vertices_).subspan(pathStart_);
  const double turns = std::round(points.back().x - points.front().x);
  // Positive if the loop runs anticlockwise or, around a pole, if it is eastward in the north.
  double sense = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    sense += (points[i].x - points[i - 1].x) *
             (turns == 0 ? points[i].y + points[i - 1].y - 2 * points[0].y
                         : std::sin(vertices[i].place.lat.radians()) +
                               std::sin(vertices[i - 1].place.lat.radians()));
  }
  if (turns != 0) {
    const bool north = sense * turns > 0;
    (north ? northWinding_ : southWinding_) += inside;
    box_ = box_.with(glm::dvec2(points[0].x, north ? -kChartOverhang : 1 + kChartOverhang));
  }
  if (sense * inside < 0) {
    std::ranges::reverse(points);
    std::ranges::reverse(vertices);
    for (Vertex& vertex : vertices) vertex.metres = -vertex.metres;
  }
  endPath();
}

void ChartedPaths::endPath() {
  if (vertices_.size() == pathStart_) return;
  ChartBox box{mercator_.points.back(), mercator_.points.back()};
  const auto bendAndEnclose = [&](glm::dvec2 from, glm::dvec2 to) {
    const double bend = bendOf(Face::kMercator, from, to);
    box = box.with(ChartBox{}.with(from).with(to).grown(bend));
    return bend;
  };
  const SpanTree::Span span = mercator_.tree.add(mercator_.points, pathStart_, bendAndEnclose);
  mercator_.paths.push_back({span, box});
  box_ = box_.with(box);
  pathStart_ = vertices_.size();
}

const ChartedPaths::Chart& ChartedPaths::chartOf(Face face) const {
  if (face == Face::kMercator) return mercator_;
  std::unique_ptr<Chart>& cap = caps_[face == Face::kNorthCap ? 0 : 1];
  if (cap) return *cap;
  cap = std::make_unique<Chart>();
  for (const Chart::Path& path : mercator_.paths) {
    for (std::uint32_t i = path.span.first; i <= path.span.last; ++i) {
      cap->points.push_back(onChart(face, vertices_[i].place));
    }
    cap->paths.push_back({cap->tree.add(
        cap->points, path.span.first, [&](auto from, auto to) { return bendOf(face, from, to); })});
  }
  return *cap;
}

class ChartedPaths::Tracer {
 public:
  // It traces the repeat that lies `shift` to the right.
  Tracer(const ChartedPaths& paths, const Request& request, double shift,
         std::vector<Segment>& segments)
      : paths_(paths),
        chart_(paths.chartOf(request.face)),
        request_(request),
        shift_(shift, 0),
        segments_(segments) {}

  void trace(const SpanTree::Span& span) {
    chart_.tree.walk(
        span, [&](auto first, auto last, double error) { return visit(first, last, error); },
        [&](std::uint32_t first) { visitEdge(first); });
  }

 private:
  struct End {
    Vertex vertex;
    glm::dvec2 point;
  };

  End endAt(std::uint32_t index) const {
    return {paths_.vertices_[index], chart_.points[index] + shift_};
  }

  End endBetween(const End& from, const End& to, double share) const {
    const LatLon place = placeBetween(from.vertex.place, to.vertex.place, share, paths_.on_);
    return {{place, glm::mix(from.vertex.metres, to.vertex.metres, share)},
            onChart(request_.face, place, glm::mix(from.point, to.point, share))};
  }

  // Settles for the chord, if that will do.
  bool takeChord(const End& from, const End& to, double error) {
    const bool near =
        ChartBox{}.with(from.point).with(to.point).grown(error).meets(request_.window);
    if (near && error > request_.tolerance) return false;
    if (near || paths_.closed_) {
      segments_.push_back({from.point, to.point, from.vertex.metres, to.vertex.metres});
    }
    return true;
  }

  bool visit(std::uint32_t first, std::uint32_t last, double error) {
    if (const auto& period = request_.period) {
      if (paths_.times_[last] < period->start || paths_.times_[first] > period->end) return false;
      if (paths_.times_[first] < period->start || paths_.times_[last] > period->end) return true;
    }
    return !takeChord(endAt(first), endAt(last), error);
  }

  void visitEdge(std::uint32_t first) {
    const End from = endAt(first);
    const End to = endAt(first + 1);
    if (const auto& period = request_.period) {
      const scene::Time start = paths_.times_[first];
      const scene::Time end = paths_.times_[first + 1];
      if (start < period->start || end > period->end) {
        if (end <= period->start || start >= period->end) return;
        const auto endWhen = [&](scene::Time time) {
          return endBetween(from, to, std::clamp((time - start) / (end - start), 0.0, 1.0));
        };
        followGeodesic(endWhen(period->start), endWhen(period->end), 0);
        return;
      }
    }
    followGeodesic(from, to, 0);
  }

  void followGeodesic(const End& from, const End& to, int depth) {
    const double bend = depth < kMaxLateSplits ? bendOf(request_.face, from.point, to.point) : 0;
    if (takeChord(from, to, bend)) return;
    const End middle = endBetween(from, to, 0.5);
    followGeodesic(from, middle, depth + 1);
    followGeodesic(middle, to, depth + 1);
  }

  const ChartedPaths& paths_;
  const Chart& chart_;
  const Request& request_;
  glm::dvec2 shift_;
  std::vector<Segment>& segments_;
};

int ChartedPaths::trace(const Request& request, std::vector<Segment>& segments) const {
  const ChartBox& window = request.window;
  for (const auto& [span, box] : chartOf(request.face).paths) {
    if (request.face != Face::kMercator) {
      Tracer(*this, request, 0, segments).trace(span);
      continue;
    }
    // A loop above the window still counts if it goes round a pole, and so spans the chart.
    if (box.low.y > window.high.y || (box.high.y < window.low.y && box.high.x - box.low.x < 0.9)) {
      continue;
    }
    const auto last = static_cast<int>(std::floor(window.high.x - box.low.x));
    for (auto turn = static_cast<int>(std::ceil(window.low.x - box.high.x)); turn <= last; ++turn) {
      Tracer(*this, request, turn, segments).trace(span);
    }
  }
  // The far side of a cap's chart is the other pole.
  return request.face == Face::kNorthCap ? southWinding_ : northWinding_;
}

}  // namespace tellurion
