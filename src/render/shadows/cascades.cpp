#include "render/shadows/cascades.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/trigonometric.hpp>

#include <limits>

#include "render/shadows/shadow_params.h"

namespace tellurion {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
// The nearest cascades serve everything nearer too.
constexpr int kFirstForGround = 7;
constexpr int kFirstForObjects = 3;
// Where a pixel is wider, no mountain's shadow fills one.
constexpr double kWidestPixelMetres = 3000;
constexpr double kLightStep = glm::radians(0.02);
// A window grows in blocks, so that a small turn changes nothing.
constexpr int kBlocksPerSide = 8;
constexpr int kFilterTexels = 8;
// Of a cascade's reach: how far its middle moves at once, and how far from that a receiver may be.
constexpr double kMiddleStep = 0.25;
constexpr double kAroundMiddle = 1.25;

template <class Vector>
Vector snapped(const Vector& value, double step) {
  return glm::round(value / step) * step;
}

// The share of its reach from which a cascade is read, as the one before fades into it.
const double kReadFrom = kCascadeFadeFrom / 2;

double reachOf(int number) {
  return static_cast<double>(std::int64_t{1} << number);
}

int cascadeReaching(double metres) {
  int number = 0;
  while (number <= kLastCascade && reachOf(number) < metres) ++number;
  return number;
}

void widen(Cascades& cascades, double nearest, double furthest, HeightRange range) {
  const int first = cascadeReaching(nearest);
  for (int number = first; number <= kLastCascade; ++number) {
    if (number > first && kReadFrom * reachOf(number) > furthest) break;
    // In steps, with room for waves and for what stands on the ground.
    const auto step = static_cast<float>(reachOf(std::max(number - 6, 5)));
    auto& heights = cascades.heights[number];
    // Most of a crowd of objects would change nothing.
    if (heights && range.low > heights->low + step / 2 && range.high < heights->high - step / 2)
      continue;
    const HeightRange wider{(std::round(range.low / step) - 1) * step,
                            (std::round(range.high / step) + 1) * step};
    heights = wider.with(heights.value_or(wider));
  }
}

// Inside where dot(xyz, point) + w >= 0.
using Plane = glm::dvec4;

// The corners of what lies inside all of the planes.
std::vector<glm::dvec3> cornersWithin(std::span<const Plane> planes, double slack) {
  std::vector<glm::dvec3> corners;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const glm::dmat3 normals{glm::dvec3(planes[i]), glm::dvec3(planes[j]),
                                 glm::dvec3(planes[k])};
        if (std::abs(glm::determinant(normals)) < 1e-12) continue;
        const glm::dvec3 corner =
            -glm::dvec3(planes[i].w, planes[j].w, planes[k].w) * glm::inverse(normals);
        const auto holds = [&](const Plane& plane) {
          return glm::dot(plane, glm::dvec4(corner, 1)) >= -slack;
        };
        if (std::ranges::all_of(planes, holds)) corners.push_back(corner);
      }
    }
  }
  return corners;
}

// The maps' rows lie level, so that a low light's can be the finer. That holds over 100 km or so.
glm::dmat3 lightAxes(const glm::dvec3& toLight, const glm::dvec3& up) {
  const glm::dvec3 forward = -glm::normalize(snapped(toLight, kLightStep));
  glm::dvec3 above = glm::normalize(snapped(up, 1.0 / 64));
  // The Sun and the Moon are never near the pole of the sky.
  if (std::abs(glm::dot(above, forward)) > 0.9) above = {0, 0, 1};
  const glm::dvec3 right = glm::normalize(glm::cross(forward, above));
  return {right, glm::cross(right, forward), forward};
}

}  // namespace

Cascades::Cascades(const Snapshot& ground, const Ecef& eye, double coveredMetres) {
  const auto exaggeration = static_cast<float>(ground.exaggeration());
  for (const DrawnTile& tile : ground.tiles()) {
    const HeightRange land = tile.shape->heights->rangeOver(tile.key);
    const HeightRange sea = tile.shape->heights->seaLevelRange();
    const float top = std::max(land.high, static_cast<float>(coveredMetres));
    const double flood = (top - land.high) * exaggeration;
    widen(*this, tile.box.distanceTo(eye) - flood,
          glm::length(glm::abs(tile.box.local(eye)) + tile.box.halfSize) + flood,
          {land.low * exaggeration + sea.low, top * exaggeration + sea.high});
  }
}

void Cascades::include(std::span<const BoundingSphere> objects, const Ecef& eye,
                       const Ellipsoid& body) {
  const glm::dvec3 roundness(1, 1, 1 / (1 - body.flattening));
  for (const auto& [centre, radius] : objects) {
    const double distance = glm::distance(centre, eye);
    // Along the line from the body's middle, which is within 6 mm a kilometre, and far quicker.
    const double height =
        glm::length(centre) * (1 - body.equatorialRadius / glm::length(centre * roundness));
    widen(*this, distance - radius, distance + radius,
          {static_cast<float>(height - radius), static_cast<float>(height + radius)});
  }
}

glm::dmat4 Cascade::clipFrom(const Ecef& eye) const {
  const glm::dvec2 half = glm::dvec2(size) * texelMetres / 2.0;
  const glm::dvec3 zero(glm::dvec2(first) * texelMetres + half, middle.z + kAroundMiddle * reach());
  // Vulkan's y runs down the picture.
  const glm::dvec3 scale = 1.0 / glm::dvec3(half.x, -half.y, -kCascadeDepth * reach());
  return glm::translate(glm::scale(glm::dmat4(1), scale), (eye - origin) * ecefFromLight - zero) *
         glm::dmat4(glm::transpose(ecefFromLight));
}

SideView Cascade::casters(int mapSide) const {
  // Larger maps have finer meshes, but not in proportion.
  const double pixel = std::max(texelMetres.x, texelMetres.y) * std::sqrt(mapSide / 1024.0);
  const int half = static_cast<int>(std::ceil(kAroundMiddle * reach() / pixel));
  const View whole{origin + ecefFromLight * middle,
                   ecefFromLight,
                   glm::ivec2(2 * half),
                   glm::dvec2(-half * pixel),
                   glm::dvec2(half * pixel),
                   true};
  const auto pixelOf = [&](glm::ivec2 texel) {
    return (glm::dvec2(texel) * texelMetres - glm::dvec2(middle)) / pixel;
  };
  const glm::ivec2 low(glm::floor(pixelOf(first)));
  const glm::ivec2 high(glm::ceil(pixelOf(first + size)));
  return {whole.part({{half + low.x, half - high.y}, high - low}), SideView::Purpose::kShadow};
}

int shadowMapSide(const View& whole, Quality quality) {
  constexpr std::array kTexelsPerPixel{1.0, 1.2, 1.6};
  constexpr int kStep = 256;
  const int pixels = std::max(whole.size.x, whole.size.y);
  const double wanted = pixels * kTexelsPerPixel[static_cast<std::size_t>(quality)];
  return std::clamp(static_cast<int>(std::ceil(wanted / kStep)) * kStep, 768,
                    pixels > 4096 ? 3072 : 2048);
}

CascadeFitter::CascadeFitter(const View& whole, const Ellipsoid& ellipsoid,
                             const glm::dvec3& toLight, int mapSide)
    : view_(whole), radius_(ellipsoid.equatorialRadius), mapSide_(mapSide) {
  const Geodetic eye = ellipsoid.toGeodetic(whole.eye);
  eyeHeight_ = eye.height.metres;
  up_ = upAt(eye.place);
  ecefFromLight_ = lightAxes(toLight, up_);

  // The view's diagonal fits a map, however the window's blocks fall. Zooming changes it in steps.
  const double across = std::min(2.0, glm::distance(whole.low, whole.high));
  const double texel = across / (mapSide - 2.0 * mapSide / kBlocksPerSide);
  texelRadians_ = glm::dvec2(std::exp2(std::round(4 * std::log2(texel)) / 4));
  // A low light draws each row out over the ground, and sees little height.
  const double rise = std::abs(glm::dot(ecefFromLight_[2], up_));
  if (rise < 0.35) texelRadians_.y /= 2;
}

std::vector<Cascade> CascadeFitter::forGround(const Cascades& receivers) const {
  const int last = std::min(
      kLastCascade, static_cast<int>(std::log2(2 * kWidestPixelMetres / view_.pixelMetres(1))));
  int furthest = last;
  while (furthest > 0 && !receivers.heights[furthest]) --furthest;
  std::vector<Cascade> cascades;
  for (const Needed& one :
       needed(receivers, std::max(kFirstForGround, furthest + 1 - kMostCascades), last)) {
    cascades.push_back(cascadeOver(one));
  }
  return cascades;
}

std::vector<Cascade> CascadeFitter::forObjects(const Cascades& receivers,
                                               std::span<const BoundingSphere> casters) const {
  const std::vector<Needed> seen = needed(receivers, kFirstForObjects, kLastCascade);
  std::vector<Bounds> cast(seen.size(), {glm::dvec2(kInfinity), glm::dvec2(-kInfinity)});
  for (const auto& [centre, radius] : casters) {
    const glm::dvec3 at = (centre - view_.eye) * ecefFromLight_;
    const double nearest = std::max({std::abs(at.x), std::abs(at.y), at.z}) - radius;
    for (std::size_t i = seen.size(); i-- > 0;) {
      const double reach = reachOf(seen[i].number);
      if (nearest > reach) break;
      if (2 * radius < texelRadians_.x * reach) continue;
      const Bounds one{glm::max(seen[i].bounds.low, glm::dvec2(at) - radius),
                       glm::min(seen[i].bounds.high, glm::dvec2(at) + radius)};
      if (!one.isEmpty())
        cast[i] = {glm::min(cast[i].low, one.low), glm::max(cast[i].high, one.high)};
    }
  }
  std::vector<Cascade> cascades;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (cast[i].isEmpty()) continue;
    if (!cascades.empty() && seen[i].number >= cascades.front().number + kMostCascades) break;
    cascades.push_back(cascadeOver({seen[i].number, cast[i]}));
  }
  return cascades;
}

std::vector<CascadeFitter::Needed> CascadeFitter::needed(const Cascades& receivers, int first,
                                                         int last) const {
  std::vector<Needed> all;
  std::optional<HeightRange> heights;
  for (int number = 0; number <= last; ++number) {
    if (const auto& own = receivers.heights[number]) heights = own->with(heights.value_or(*own));
    if (number < first || !heights) continue;
    const double reach = std::ldexp(1.0, number);
    const Bounds bounds = boundsOf(number == first ? 0 : kReadFrom * reach, reach, *heights);
    if (!bounds.isEmpty()) all.push_back({number, bounds});
    heights.reset();
  }
  return all;
}

// Of what is in view between two distances and two heights.
CascadeFitter::Bounds CascadeFitter::boundsOf(double nearest, double furthest,
                                              HeightRange heights) const {
  const glm::dmat3& axes = view_.ecefFromView;
  const glm::dvec2 corner = glm::max(-view_.low, view_.high);
  // Ground at that distance has curved away by no more than this.
  const double clearance = std::max(0.0, eyeHeight_ - heights.high);
  const double aside = std::sqrt(std::max(0.0, furthest * furthest - clearance * clearance));
  const double drop = 0.51 * aside * aside / (radius_ + std::max(0.0, eyeHeight_));
  const std::array<Plane, 8> planes{
      Plane(axes[0] - axes[2] * view_.low.x, 0),
      Plane(axes[2] * view_.high.x - axes[0], 0),
      Plane(axes[1] - axes[2] * view_.low.y, 0),
      Plane(axes[2] * view_.high.y - axes[1], 0),
      Plane(axes[2], -nearest / std::sqrt(1 + glm::dot(corner, corner))),
      Plane(-axes[2], furthest),
      Plane(up_, eyeHeight_ - heights.low + drop),
      Plane(-up_, heights.high - eyeHeight_)};
  Bounds bounds{glm::dvec2(kInfinity), glm::dvec2(-kInfinity)};
  for (const glm::dvec3& point : cornersWithin(planes, 1e-6 * furthest)) {
    const glm::dvec2 at(point * ecefFromLight_);
    bounds = {glm::min(bounds.low, at), glm::max(bounds.high, at)};
  }
  return {glm::max(bounds.low, -furthest), glm::min(bounds.high, furthest)};
}

Cascade CascadeFitter::cascadeOver(const Needed& needed) const {
  Cascade cascade{needed.number, ecefFromLight_};
  const double reach = cascade.reach();
  // As the light turns, the texels turn about this point. About a far one, they would sweep past.
  cascade.origin = snapped(view_.eye, 4 * reach);
  const glm::dvec3 eye = (view_.eye - cascade.origin) * ecefFromLight_;
  cascade.middle = snapped(eye, kMiddleStep * reach);
  cascade.texelMetres = texelRadians_ * reach;
  const int block = mapSide_ / kBlocksPerSide;
  for (int axis = 0; axis < 2; ++axis) {
    // Only a long lens, or steep ground under a low light, needs coarser texels to fit.
    for (double& texel = cascade.texelMetres[axis];; texel *= 2) {
      const double low = (eye[axis] + needed.bounds.low[axis]) / texel - kFilterTexels;
      const double high = (eye[axis] + needed.bounds.high[axis]) / texel + kFilterTexels;
      cascade.first[axis] = static_cast<int>(std::floor(low / block)) * block;
      cascade.size[axis] = static_cast<int>(std::ceil(high / block)) * block - cascade.first[axis];
      if (cascade.size[axis] <= mapSide_) break;
    }
  }
  return cascade;
}

}  // namespace tellurion
