#include "render/space/guides.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "astro/spin.h"
#include "render/space/space_lines.h"

namespace tellurion {
namespace {

using Kind = astro::CelestialBody::Kind;

// In the whole picture at a width of 1280.
double spanInPixels(const View& view, const Ecef& centre, double radius) {
  return radius / view.pixelMetres(glm::distance(centre, view.eye)) / pictureScale(view);
}

// A planet's line keeps its hue, so that it can be told from the others.
Rgba paled(const glm::dvec3& tint, double saturation) {
  const glm::dvec3 hue =
      glm::pow(tint / std::max({tint.r, tint.g, tint.b}), glm::dvec3(saturation));
  const glm::u8vec3 bytes(glm::mix(glm::sqrt(hue), glm::dvec3(1), 0.15) * 255.0);
  return {bytes.r, bytes.g, bytes.b, 255};
}

void addGrid(SpaceLines& lines, const SpaceView& space, const View& view, float ratio) {
  constexpr int kSpokes = 12;
  constexpr double kOpacity = 0.32;
  const Paint paint{.stroke = kEclipticColour, .width = ratio, .pixelRatio = ratio};
  const std::vector<GridCircle> circles = eclipticCircles(space, view);
  for (const GridCircle& drawn : circles)
    lines.add(drawn.circle, paint, [&](double) { return kOpacity * drawn.opacity; });
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const double angle = 2 * std::numbers::pi * spoke / kSpokes;
    for (std::size_t i = 1; i < circles.size(); ++i) {
      lines.add(circles[i - 1].circle.at(angle), circles[i].circle.at(angle), paint,
                (spoke == 0 ? 1.5 : 0.6) * kOpacity *
                    std::min(circles[i - 1].opacity, circles[i].opacity));
    }
  }
}

}  // namespace

std::optional<SpaceEllipse> orbitOf(const SpaceView& space, const SeenBody& seen) {
  if (seen.parent == nullptr) return std::nullopt;
  // It takes the velocity of its barycentre, or the whole line would swing with its moons.
  double own = seen.body->gm;
  glm::dvec3 momentum(0);
  for (const SeenBody& moon : space.bodies) {
    if (moon.parent != &seen) continue;
    own += moon.body->gm;
    momentum += moon.velocity * moon.body->gm;
  }
  const glm::dvec3 velocity = seen.velocity + (own > 0 ? momentum / own : momentum);
  const glm::dvec3 position = seen.centre - seen.parent->centre;
  const double gm = seen.parent->body->gm + own;
  const double metres = glm::length(position);
  const double semiMajor = 1 / (2 / metres - glm::dot(velocity, velocity) / gm);
  if (semiMajor <= 0 || !std::isfinite(semiMajor)) return std::nullopt;
  // Lagrange's f and g, in the eccentric anomaly gone since now.
  return SpaceEllipse{
      seen.centre, velocity * metres * std::sqrt(semiMajor / gm),
      (velocity * (glm::dot(position, velocity) / gm) - position / metres) * semiMajor};
}

bool isSlight(const SeenBody& seen) {
  return seen.body->kind == Kind::kMinor ||
         (seen.body->kind == Kind::kMoon && seen.radius() < 190e3 && seen.parent->radius() > 1e7);
}

bool isMapOfEarth(const SpaceView& space) {
  return space.home->body->name == kEarth && space.home->metres < 6 * space.home->radius();
}

double orbitOpacity(const SpaceView& space, const View& view, const scene::Space& settings,
                    const SeenBody& seen) {
  if (settings.orbits == false || seen.isStar() || seen.parent == nullptr) return 0;
  const double radius = glm::distance(seen.centre, seen.parent->centre);
  const double least = isSlight(seen) ? 60 : 12;
  double opacity =
      glm::smoothstep(least, 3 * least, spanInPixels(view, seen.parent->centre, radius));
  if (seen.body->kind != Kind::kPlanet)
    opacity *= isSlight(seen) ? 0.3 : seen.body->kind == Kind::kMoon ? 0.7 : 0.4;
  if (settings.orbits == true || opacity == 0) return opacity;

  // The nearest body sets the scale of the view, whichever the camera belongs to.
  double metres = seen.metres;
  double radii = std::numeric_limits<double>::max();
  for (const SeenBody& other : space.bodies) {
    if (!isSlight(other)) metres = std::min(metres, other.metres);
    radii = std::min(radii, other.metres / other.radius());
  }
  const View whole = view.whole();
  const double breadth = std::min(whole.high.x - whole.low.x, 1.0) * metres;
  const double fit = seen.body->kind == Kind::kPlanet ? 0.06 : isSlight(seen) ? 0.7 : 0.12;
  return opacity * glm::smoothstep(fit, 3 * fit, breadth / radius) *
         glm::smoothstep(6.0, 12.0, radii);
}

Rgba colourOf(const SeenBody& seen) {
  return paled(seen.body->tint, seen.body->kind == Kind::kPlanet ? 2 : 1);
}

std::vector<GridCircle> eclipticCircles(const SpaceView& space, const View& view) {
  const SeenBody& star = *space.home->star;
  // Another system's is the plane that its planets' orbits are stated in.
  astro::Pole pole = astro::kEclipticPole;
  for (const SeenBody& seen : space.bodies) {
    if (star.parent != nullptr && seen.parent == &star && seen.body->orbit)
      pole = seen.body->orbit->plane;
  }
  const glm::dmat3 axes = space.ecefFromIcrf * astro::icrfFromPlane(pole);
  std::vector<GridCircle> circles;
  for (const double au : {0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0}) {
    const double radius = au * astro::kAuMetres;
    const double opacity = glm::smoothstep(25.0, 70.0, spanInPixels(view, star.centre, radius)) *
                           glm::smoothstep(0.02, 0.06, star.metres / radius);
    if (opacity > 0) {
      circles.push_back(
          {au, {star.centre + axes[0] * radius, axes[1] * radius, -axes[0] * radius}, opacity});
    }
  }
  return circles;
}

std::vector<ScreenLines::Piece> guideLines(const SpaceView& space, const View& view,
                                           const scene::Space& settings, double pixelRatio) {
  std::optional<SpaceLines> lines;
  const auto ratio = static_cast<float>(pixelRatio);
  if (settings.eclipticGrid) addGrid(lines.emplace(space, view), space, view, ratio);
  for (const SeenBody& seen : space.bodies) {
    const double opacity = orbitOpacity(space, view, settings, seen);
    const auto orbit = opacity > 0.01 ? orbitOf(space, seen) : std::nullopt;
    if (!orbit) continue;
    if (!lines) lines.emplace(space, view);
    Paint paint{.stroke = colourOf(seen), .width = 1.25F * ratio, .pixelRatio = ratio};
    // It is brightest just behind the body, which shows the way that it goes.
    lines->add(*orbit, paint, [&](double share) { return opacity * (0.2 + 0.5 * share * share); });
    // A dot stands for a body that is too faint to see.
    if (seen.magnitude > -1 && radiusInPixels(seen, view) < 1) {
      paint.width = 3.5F * ratio;
      lines->add(seen.centre, seen.centre, paint,
                 std::sqrt(opacity) * glm::smoothstep(-1.0, 2.0, seen.magnitude));
    }
  }
  return lines ? lines->pieces() : std::vector<ScreenLines::Piece>();
}

}  // namespace tellurion
