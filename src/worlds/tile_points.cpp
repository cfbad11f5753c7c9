#include "worlds/tile_points.h"

#include <numbers>

#include "geo/tiling.h"
#include "tiles/tile.h"

namespace tellurion::worlds {
namespace {

constexpr double kPi = std::numbers::pi;

std::int64_t texelsAcross(const TileKey& key) {
  return std::int64_t{kTileSize} << key.level;
}

// From −1 to 1 across the face.
double inSquare(const TileKey& key, std::int64_t texel) {
  return static_cast<double>(2 * texel + 1) / static_cast<double>(texelsAcross(key)) - 1;
}

struct Turn {
  double cosine, sine;
};

// Good to 10⁻¹¹ up to an eighth of a turn.
[[gnu::always_inline]] inline Turn smallTurn(double angle) {
  const double s = angle * angle;
  return {
      1 + s * (-1.0 / 2 +
               s * (1.0 / 24 + s * (-1.0 / 720 + s * (1.0 / 40320 + s * (-1.0 / 3628800 +
                                                                         s * (1.0 / 479001600)))))),
      angle * (1 + s * (-1.0 / 6 +
                        s * (1.0 / 120 +
                             s * (-1.0 / 5040 + s * (1.0 / 362880 + s * (-1.0 / 39916800))))))};
}

TELLURION_WIDEST void placeOnParallel(Strip& strip, const Lanes<double>& x, const Lanes<double>& y,
                                      const Lanes<double>& z, double radius, glm::dvec3 centre) {
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    strip.place(i, x[i] * radius + centre.x, y[i] * radius + centre.y, z[i] * radius + centre.z);
  }
}

TELLURION_WIDEST void placeOnCap(Strip& strip, const Lanes<double>& columns, double y,
                                 const glm::dmat3& frame, double hemisphere) {
  constexpr double kCapRadians = (90 - kMercatorLimit.degrees) * kRadiansPerDegree;
  const glm::dvec3 a = frame[0], b = frame[1] * hemisphere, c = frame[2] * hemisphere;
  for (int i = 0, count = strip.padded(); i < count; ++i) {
    const double x = columns[i];
    const bool wide = std::abs(x) > std::abs(y);
    const double ring = wide ? x : y;
    const Turn round = smallTurn(kPi / 4 * (wide ? y : x) / ring),
               down = smallTurn(ring * kCapRadians);
    const double u = down.sine * (wide ? round.cosine : round.sine);
    const double v = down.sine * (wide ? round.sine : round.cosine);
    strip.place(i, a.x * u + b.x * v + c.x * down.cosine, a.y * u + b.y * v + c.y * down.cosine,
                a.z * u + b.z * v + c.z * down.cosine);
  }
}

}  // namespace

TilePoints::TilePoints(const TileKey& key, const glm::dmat3& frame, std::int64_t firstColumn,
                       int step, int count)
    : key_(key), frame_(frame), count_(count), x_{}, y_{}, z_{} {
  for (int i = 0; i < count; ++i) {
    const std::int64_t column = firstColumn + std::int64_t{i} * step;
    if (key.face != Face::kMercator) {
      x_[i] = inSquare(key, column);
      continue;
    }
    const double longitude = kPi * inSquare(key, column & (texelsAcross(key) - 1));
    const glm::dvec3 point = frame[0] * std::cos(longitude) + frame[1] * std::sin(longitude);
    x_[i] = point.x;
    y_[i] = point.y;
    z_[i] = point.z;
  }
}

void TilePoints::place(std::int64_t row, Strip& strip) const {
  strip.count = count_;
  const double y = -inSquare(key_, row);
  if (key_.face == Face::kMercator) {
    placeOnParallel(strip, x_, y_, z_, 1 / std::cosh(kPi * y), frame_[2] * std::tanh(kPi * y));
  } else {
    placeOnCap(strip, x_, y, frame_, key_.face == Face::kNorthCap ? 1 : -1);
  }
}

double TilePoints::texelRadians(const TileKey& key, std::int64_t row) {
  const double y = key.face == Face::kMercator ? std::min(std::abs(inSquare(key, row)), 1.0) : 1;
  return std::ldexp(2 * kPi / kTileSize, -static_cast<int>(key.zoom())) / std::cosh(kPi * y);
}

}  // namespace tellurion::worlds
