#include "render/space/body_look.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "astro/brightness.h"
#include "render/night/night_params.h"
#include "render/scene_frame.h"
#include "render/space/body_maps.h"
#include "render/space/eclipse.h"
#include "render/space/guides.h"

namespace tellurion {
namespace {

using std::numbers::pi;

// A disc appears from the first radius in pixels, and its point has gone by the second.
constexpr double kLeastDisc = 0.25, kLargestPoint = 4;
// A fainter star is one among the others.
constexpr double kFaintestSun = -9;
constexpr double kGlareRadii = 9;

float narrowed(double value) {
  return static_cast<float>(value);
}

// A star keeps its glare at any distance, and so is never drawn smaller than this.
double starPixelsOf(const View& view, const HeavensLook& look, const SeenBody& seen) {
  return std::max(radiusInPixels(seen, view), std::max(1.2 * look.scale, 1.0));
}

double starGlareRadii(const View& view, const HeavensLook& look, const SeenBody& seen) {
  return std::max(look.sunlit ? 0 : 90 * look.scale / starPixelsOf(view, look, seen), 6.0);
}

// The mean light of the full disc, were it exposed as the rest of the picture is.
double trueLight(const HeavensLook& look, const SeenBody& seen) {
  return seen.body->geometricAlbedo * seen.star->luxAt(seen.centre) * look.exposure / pi;
}

// The share of its disc that is lit.
double phaseOf(const SpaceView& space, const SeenBody& seen) {
  return (1 - glm::dot(space.towards(seen), glm::normalize(seen.star->centre - seen.centre))) / 2;
}

// From 0 to 1. At night a moon that is small in the picture has no face to show, and dazzles.
double dazzleOf(const View& view, const HeavensLook& look, const SeenBody& seen) {
  if (seen.parent != look.space.home) return 0;
  const double light = trueLight(look, seen) * seen.sunlit;
  return glm::smoothstep(0.6, 1.0, light / (light + 1.3)) * (1 - look.space.aloft()) *
         (1 - glm::smoothstep(5.0, 30.0, radiusInPixels(seen, view) / look.scale));
}

// In space each body is exposed as its own ground would be. Under air it has its true brightness,
// until that would burn out its face, or that of the planet that it is seen with.
double gainOf(const View& view, const HeavensLook& look, const SeenBody& seen, double meanAlbedo) {
  constexpr double kBrightestFace = 0.62;
  const double own = std::min(look.sunlit ? 1.9 : 1.45, kBrightestFace / meanAlbedo);
  if (!look.sunlit) return own;
  const bool escorted = !seen.parent->isStar() && seen.parent != look.space.home;
  // A crescent is lit at a slant, and so bears more.
  const double most = kBrightestFace / std::lerp(0.25, 1.0, phaseOf(look.space, seen));
  const double held = trueLight(look, seen) /
                      (1 + trueLight(look, escorted ? *seen.parent : seen) / most) *
                      (1 + 3 * dazzleOf(view, look, seen));
  return std::lerp(held / meanAlbedo, own, look.space.aloft());
}

glsl::BodyParams placed(const View& view, const HeavensLook& look, const SeenBody& seen,
                        const glm::dmat3& ecefFromBody) {
  const SpaceView& space = look.space;
  const glm::dvec3 offset = seen.centre - view.eye;
  const bool beforeHome = &seen != space.home && seen.metres < space.eyeHeight;
  return {.bodyFromView = glm::mat3(glm::transpose(ecefFromBody) * view.ecefFromView),
          .centre = glm::normalize(offset * view.ecefFromView),
          .radii = narrowed(glm::length(offset) / seen.radius()),
          .depth = narrowed(kNearMetres / seen.radius()),
          .forward = 1,
          .opacity = narrowed(look.opacity),
          .globeOpacity = 1,
          .veiled = beforeHome ? 0.0F : 1.0F};
}

// Air that is thinner than a pixel would flicker along the limb, so it is spread out.
void addAir(glsl::BodyParams& params, const Atmosphere& air, double radius, double pixels) {
  const double least = std::min(0.3 / pixels, 0.02);
  const double gasScale = std::max(air.rayleighScaleMetres / radius, least);
  const double hazeScale = std::max(air.mieScaleMetres / radius, least);
  const double sunk = std::clamp(1 - air.ozoneMetres / air.ozoneHalfWidthMetres, 0.0, 1.0);
  const glm::dvec3 absorbed = air.ozone * air.ozoneHalfWidthMetres * (1 - sunk * sunk / 2);
  params.gas = air.rayleigh * air.rayleighScaleMetres / gasScale;
  params.gasScale = narrowed(gasScale);
  params.gasExtinction = params.gas + glm::vec3(absorbed / gasScale);
  params.haze = air.mie * air.mieScaleMetres / hazeScale;
  params.hazeScale = narrowed(hazeScale);
  params.hazeExtinction = narrowed(1 / air.mieAlbedo);
  params.hazeAsymmetry = narrowed(air.mieAsymmetry);
  params.top = narrowed(1 + std::max(air.topMetres / radius, 9 * least));
}

// `lift` is how much dimmer than true the body is drawn. What is faint is spared some of that.
void addNeighbours(glsl::BodyParams& params, const HeavensLook& look, const SeenBody& seen,
                   const glm::dmat3& axes, double lift) {
  double brightest = 0;
  for (const SeenBody* other : look.space.familyOf(seen)) {
    const glm::dvec3 offset = other->centre - seen.centre;
    const double share =
        other->body->geometricAlbedo * std::pow(other->radius() / glm::length(offset), 2) *
        astro::phaseFunction(*other->body,
                             astro::phaseAngle({seen.star->centre - other->centre}, {-offset}));
    if (share <= brightest) continue;
    brightest = share;
    params.toShine = glm::normalize(offset * axes);
    params.shine = other->body->tint * std::min(share * lift, std::max(share, std::sqrt(share)));
  }

  std::vector<Occluder> occluders = occludersOf(look.space, seen, params.top * seen.radius());
  occluders.resize(std::min<std::size_t>(occluders.size(), 4));
  for (int i = 0; i < std::ssize(occluders); ++i) {
    params.occluders[i] =
        glm::dvec4((occluders[i].centre - seen.centre) * axes, occluders[i].radius) / seen.radius();
  }
  // Beside sunlit ground the umbra is all but black.
  if (!occluders.empty() && occluders[0].refracts)
    params.umbra = kRefractedLight * std::min(lift, 2200.0) / (1 + 5 * seen.sunlit);
}

}  // namespace

std::optional<glm::vec4> boxOf(const View& view, const SeenBody& seen, double radii) {
  const glm::dvec3 centre = (seen.centre - view.eye) * view.ecefFromView;
  const double radius = radii * seen.radius() + 2 * view.pixelMetres(seen.metres);
  glm::dvec2 low = view.low, high = view.high;
  for (const int axis : {0, 1}) {
    const double distance = std::hypot(centre[axis], centre.z);
    if (distance <= radius) continue;
    const double middle = std::atan2(centre[axis], centre.z);
    const double half = std::asin(radius / distance);
    const double first = std::max(middle - half, std::atan(low[axis]));
    const double last = std::min(middle + half, std::atan(high[axis]));
    if (first >= last) return std::nullopt;
    low[axis] = std::tan(first);
    high[axis] = std::tan(last);
  }
  const auto clipOf = [&](glm::dvec2 corner) {
    return (2.0 * (corner - view.low) / (view.high - view.low) - 1.0) * glm::dvec2(1, -1);
  };
  return glm::dvec4(clipOf(low), clipOf(high));
}

bool isDisc(const View& view, const SeenBody& seen) {
  return (seen.isStar() && seen.magnitude < kFaintestSun) ||
         radiusInPixels(seen, view) > kLeastDisc;
}

double reachOf(const View& view, const HeavensLook& look, const SeenBody& seen) {
  const double pixels = radiusInPixels(seen, view);
  if (seen.isStar())
    return starGlareRadii(view, look, seen) * starPixelsOf(view, look, seen) / pixels;
  if (dazzleOf(view, look, seen) > 0) return kGlareRadii;
  const auto& air = seen.body->atmosphere;
  return std::max(1 + (air ? std::max(air->topMetres / seen.radius(), 3 / pixels) : 0),
                  ringsLengthMetres(*seen.body) / seen.radius());
}

glsl::BodyParams globeParams(const View& view, const HeavensLook& look, const SeenBody& seen,
                             const glm::dvec3& tint, double albedo) {
  const SpaceView& space = look.space;
  const astro::CelestialBody& body = *seen.body;
  const bool home = &seen == space.home;
  const glm::dmat3 axes = space.ecefFromBody(seen);
  const glm::dvec3 toStar = seen.star->centre - seen.centre;
  const double pixels = radiusInPixels(seen, view);
  // A bare disc is as bright at its limb as in its middle. Thin air changes that little.
  const double regolith = !body.solid ? 0 : body.atmosphere ? 0.25 : 1;
  const double meanAlbedo = albedo * std::lerp(0.85, 1.0, regolith);
  const double gain = gainOf(view, look, seen, meanAlbedo);

  glsl::BodyParams params = placed(view, look, seen, axes);
  params.toStar = home ? look.toHomeLight : glm::normalize(toStar * axes);
  params.starRadius = narrowed(seen.star->radius() / glm::length(toStar));
  params.starNearness = narrowed(seen.radius() / glm::length(toStar));
  params.tint = tint;
  params.gain = narrowed(gain);
  params.stretch = narrowed(1 / (1 - body.ellipsoid.flattening));
  params.regolith = narrowed(regolith);
  params.fill = look.sunlit ? 0.0F : 0.012F;
  params.ringsLength = narrowed(ringsLengthMetres(body) / seen.radius());
  params.opacity *= narrowed(glm::smoothstep(kLeastDisc, 3 * kLeastDisc, pixels));
  params.top = 1;
  if (body.atmosphere) addAir(params, *body.atmosphere, seen.radius(), pixels);

  const double lift = std::max(trueLight(look, seen) / (gain * meanAlbedo), 1.0);
  if (!home || look.sunlit || space.remoteness() > 0.5)
    addNeighbours(params, look, seen, axes, std::max(lift, 500 * space.aloft()));
  params.spared = narrowed(0.85 * glm::smoothstep(1.2, 3.5, lift) * (1 - space.aloft()));
  const double phase = phaseOf(space, seen);
  params.glare = narrowed(0.3 * dazzleOf(view, look, seen) * phase * phase * seen.sunlit);
  params.glareRadii = kGlareRadii;
  if (home) {
    params.globeOpacity = narrowed(space.globeShare(view));
    params.forward = 1.5;  // So that it lies over its own terrain.
    params.veiled *= narrowed(1 - space.aloft());
  }
  return params;
}

glsl::BodyParams starParams(const View& view, const HeavensLook& look, const SeenBody& seen) {
  const SpaceView& space = look.space;
  const double pixels = starPixelsOf(view, look, seen);
  const double enlarged = pixels / radiusInPixels(seen, view);
  glsl::BodyParams params = placed(view, look, seen, space.ecefFromBody(seen));
  params.radii /= narrowed(enlarged);
  params.depth /= narrowed(enlarged);
  params.tint = seen.body->tint;
  params.glareRadii = narrowed(starGlareRadii(view, look, seen));

  double showing = 1;
  for (const SeenBody& other : space.bodies) {
    if (other.metres < seen.metres && (&other != space.home || space.aloft() > 0))
      showing *= starShowingAt(view.eye, seen, {other.centre, other.radius()});
  }
  // The larger its disc is in the picture, the less each pixel may have, or its glare would fill
  // it.
  const double size = pixels / look.scale;
  if (look.sunlit) {
    constexpr double kCoronaShare = 4e-6, kBrightestCorona = 5;
    const double radiance = seen.luxAt(seen.centre) / pi * look.exposure;
    const double inSpace = std::clamp(1.2e6 / std::pow(size, 3), 1.3, 16000.0);
    params.gain = narrowed(radiance / (enlarged * enlarged));
    // The less of it shows, the more the rest may have.
    const double underAir =
        std::min((400 + 16000 / std::pow(look.zoom, 3)) / std::max(showing, 0.1), 16400.0);
    params.peak = narrowed(std::lerp(underAir, inSpace, space.aloft()));
    params.corona = narrowed(std::min(kCoronaShare * radiance, kBrightestCorona) *
                             (1 - glm::smoothstep(0.0, 0.01, showing)));
    params.glare = narrowed(0.25 * glm::smoothstep(30.0, 90.0, size) * space.aloft() * showing);
  } else {
    params.peak = narrowed(std::lerp(8.0, 1.3, glm::smoothstep(10.0, 90.0, size)));
    params.glare =
        narrowed(std::clamp(40 / (size * std::sqrt(size)), 0.25, 24.0) * std::sqrt(showing));
    params.corona = narrowed(3 * (1 - glm::smoothstep(0.0, 0.01, showing)));
  }
  return params;
}

std::optional<Star> pointOf(const View& view, const HeavensLook& look, const SeenBody& seen) {
  const SpaceView& space = look.space;
  const glm::dvec3 inView = (seen.centre - view.eye) * view.ecefFromView;
  const double pixels = radiusInPixels(seen, view);
  const double size = pixels / std::max(look.scale, 1.0);
  if (size >= kLargestPoint || inView.z <= 0 || (seen.isStar() && isDisc(view, seen)))
    return std::nullopt;

  // In space a near moon would outshine its planet's disc, which is exposed for the day.
  const double knee = std::lerp(-5.0, isSlight(seen) ? 2.0 : -1.5, space.aloft());
  const double beyond = std::max(knee - seen.magnitude, 0.0);
  double light = look.lightOf(seen.magnitude + beyond - 2.5 * beyond / (beyond + 5));
  // As its disc grows, its light moves towards the disc's own.
  const double grown =
      glm::smoothstep(std::log(kLeastDisc), std::log(kLargestPoint), std::log(size));
  const double discLight = 0.5 * pixels * pixels * seen.sunlit;
  if (light > discLight) light *= std::pow(discLight / light, grown);
  light *= (1 - grown) * (&seen == space.home ? space.globeShare(view) : 1);

  const double magnitude = std::log(light / look.starlight) / std::log(glsl::kLightPerMagnitude);
  if (!(magnitude < look.limitingMagnitude())) return std::nullopt;
  return Star{glm::normalize(inView), narrowed(magnitude), seen.body->tint,
              narrowed(kNearMetres / inView.z)};
}

}  // namespace tellurion
