#include "render/satellites/orbit_tracer.h"

#include <algorithm>

#include "astro/satellites/teme.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

constexpr double kTolerancePixels = 0.25;
constexpr int kFirstPieces = 16, kMostSplits = 14;
constexpr std::size_t kMostCompared = 256;

// Enough of an orbit to tell whether another would be drawn over it.
struct OrbitMark {
  std::array<Ecef, 2> points;
  double slackMetres;
  glm::uvec4 paint;

  bool covers(const OrbitMark& other) const {
    return paint == other.paint && glm::distance(points[0], other.points[0]) <= slackMetres &&
           glm::distance(points[1], other.points[1]) <= slackMetres;
  }
};

class Tracer {
 public:
  Tracer(const OrbitLine& orbit, scene::Time time, const View& view, double exaggeration,
         ScreenLines& lines)
      : sgp4_(orbit.satellite->orbit->elements),
        period_(orbit.satellite->orbit->elements.period()),
        time_(time),
        fixedFromTeme_(astro::fixedFromTeme(time)),
        paint_(orbit.paint),
        view_(view),
        exaggeration_(exaggeration),
        lines_(lines) {}

  std::optional<OrbitMark> mark(const astro::Elements& elements) {
    const auto here = knotAt(0), ahead = knotAt(0.25);
    if (!here || !ahead) return std::nullopt;
    const double eye = glm::length(view_.eye) - kWgs84.equatorialRadius;
    const double nearest = std::max({eye - elements.apogeeMetres() * exaggeration_,
                                     elements.perigeeMetres() * exaggeration_ - eye, 1.0});
    return OrbitMark{{here->point, ahead->point}, 0.5 * view_.pixelMetres(nearest), paint_.head()};
  }

  void trace() {
    if (const auto behind = knotAt(-0.5), ahead = knotAt(0.5); behind && ahead)
      gap_ = ahead->point - behind->point;
    auto from = knotAt(-0.5);
    for (int piece = 1; piece <= kFirstPieces; ++piece) {
      const auto to = knotAt(-0.5 + static_cast<double>(piece) / kFirstPieces);
      if (from && to) split(*from, *to, kMostSplits);
      from = to;
    }
  }

 private:
  struct Knot {
    double turns;  // Ahead of the satellite.
    Ecef point;
  };

  // An orbit does not quite close. The gap is taken up on the side away from the satellite.
  std::optional<Knot> knotAt(double turns) {
    const astro::Propagated then = sgp4_.at(time_ + turns * period_);
    if (!then) return std::nullopt;
    Ecef point = (fixedFromTeme_ * then.state.position).xyz;
    if (exaggeration_ != 1) {
      const Geodetic at = kWgs84.toGeodetic(point);
      point += upAt(at.place) * (at.height.metres * (exaggeration_ - 1));
    }
    return Knot{turns, point - gap_ * (4 * turns * turns * turns)};
  }

  void split(const Knot& from, const Knot& to, int splitsLeft) {
    const double length = glm::distance(from.point, to.point);
    const auto middle = knotAt((from.turns + to.turns) / 2);
    if (!middle) return;
    const double bulge =
        glm::length(glm::cross(middle->point - from.point, to.point - from.point)) / length;
    if (!lines_.mayShow(from.point, to.point, length + 2 * bulge)) return;
    const double nearest = std::max(glm::distance(view_.eye, middle->point) - length, 1.0);
    if (splitsLeft == 0 || !(bulge > kTolerancePixels * view_.pixelMetres(nearest)))
      return lines_.add(from.point, to.point, paint_);
    split(from, *middle, splitsLeft - 1);
    split(*middle, to, splitsLeft - 1);
  }

  astro::Sgp4 sgp4_;
  scene::Seconds period_;
  scene::Time time_;
  astro::Rotation<astro::Fixed, astro::Teme> fixedFromTeme_;
  const Paint& paint_;
  const View& view_;
  double exaggeration_;
  ScreenLines& lines_;
  Ecef gap_{0};
};

}  // namespace

void traceOrbits(std::span<const OrbitLine> orbits, scene::Time time, const View& view,
                 double exaggeration, ScreenLines& lines) {
  // A station's modules and ships share one line. Drawn again and again, its soft edge would turn
  // jagged.
  std::vector<OrbitMark> drawn;
  for (const OrbitLine& orbit : orbits) {
    Tracer tracer(orbit, time, view, exaggeration, lines);
    if (const auto mark = orbits.size() <= kMostCompared
                              ? tracer.mark(orbit.satellite->orbit->elements)
                              : std::nullopt) {
      if (std::ranges::any_of(drawn, [&](const OrbitMark& one) { return one.covers(*mark); }))
        continue;
      drawn.push_back(*mark);
    }
    tracer.trace();
  }
}

}  // namespace tellurion
