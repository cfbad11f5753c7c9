#include "terrain/snapshot.h"

#include <limits>

#include "terrain/tile_mesh.h"
#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

// Lets a ray along a shared edge meet one of its triangles, despite rounding.
constexpr double kEdgeSlack = 1e-9;

double cross2(glm::dvec2 a, glm::dvec2 b) {
  return a.x * b.y - a.y * b.x;
}

// The weights of a triangle's corners at the origin, if it lies inside. The corners are clockwise
// in (x, y), which is anticlockwise as seen with y downward; other triangles face away.
std::optional<glm::dvec3> weightsAtOrigin(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  const glm::dvec3 areas(cross2(c, b), cross2(a, c), cross2(b, a));
  const double whole = areas.x + areas.y + areas.z;
  if (whole <= 0 || std::min({areas.x, areas.y, areas.z}) < -kEdgeSlack * whole)
    return std::nullopt;
  return areas / whole;
}

double heightOf(const MeshVertex& vertex, const DrawnTile& tile, const SubRectangle& part) {
  return tile.shape->heights->heightAt(part.offset + vertex.uv() * part.scale);
}

// Above sea level, at true scale.
std::optional<double> meshHeightAt(const DrawnTile& tile, LatLon place) {
  const TileMesh& mesh = *tile.shape->mesh;
  const SubRectangle part = rectangleIn(tile.shape->heights->key(), tile.key);
  const glm::dvec2 uv = glm::clamp(uvInTile(tile.key, place), 0.0, 1.0);
  for (std::size_t i = 0; i < mesh.groundIndices; i += 3) {
    const MeshVertex& a = mesh.vertices[mesh.indices[i]];
    const MeshVertex& b = mesh.vertices[mesh.indices[i + 1]];
    const MeshVertex& c = mesh.vertices[mesh.indices[i + 2]];
    if (const auto weights = weightsAtOrigin(a.uv() - uv, b.uv() - uv, c.uv() - uv)) {
      return glm::dot(*weights, glm::dvec3(heightOf(a, tile, part), heightOf(b, tile, part),
                                           heightOf(c, tile, part)));
    }
  }
  return std::nullopt;
}

}  // namespace

Snapshot::Snapshot(const View& view, Body body, double exaggeration, std::vector<DrawnTile> tiles,
                   std::vector<std::shared_ptr<const HeightTile>> nearby, std::vector<Beside> sides)
    : view_(view),
      body_(std::move(body)),
      exaggeration_(exaggeration),
      tiles_(std::move(tiles)),
      nearby_(std::move(nearby)),
      sides_(std::move(sides)) {}

int Snapshot::triangles() const {
  std::size_t indices = 0;
  for (const DrawnTile& tile : tiles_) indices += tile.shape->mesh->indices.size();
  return static_cast<int>(indices / 3);
}

std::optional<SurfaceHit> Snapshot::cast(const Ray& ray) const {
  Crossing nearest{std::numeric_limits<double>::infinity()};
  const DrawnTile* struck = nullptr;
  for (const DrawnTile& tile : tiles_) {
    TileBox withSkirt = tile.box;
    withSkirt.halfSize += static_cast<double>(tile.skirtMetres);
    if (!withSkirt.isHitBy(ray, nearest.metres)) continue;
    if (const auto crossing = firstCrossing(tile, ray);
        crossing && crossing->metres < nearest.metres) {
      nearest = *crossing;
      struck = &tile;
    }
  }
  if (struck == nullptr) return std::nullopt;

  const HeightTile& heights = *struck->shape->heights;
  const SubRectangle part = rectangleIn(heights.key(), struck->key);
  const glm::dvec2 uv = part.offset + nearest.uv * part.scale;
  const Ecef position = ray.at(nearest.metres);
  // A flattened mesh ignores relief, so its corners say little about the ground between them.
  const MslHeight height(exaggeration_ == 0 ? heights.heightAt(uv) : nearest.height);
  return SurfaceHit{position, body_.ellipsoid.toGeodetic(position).place, height,
                    heights.knownAt(uv), struck->key};
}

std::optional<Snapshot::Crossing> Snapshot::firstCrossing(const DrawnTile& tile,
                                                          const Ray& ray) const {
  // Seen along the ray, with y downward, the ray is the origin and the test is two-dimensional.
  const glm::dvec3 aside = std::abs(ray.direction.z) < 0.9 ? Ecef(0, 0, 1) : Ecef(1, 0, 0);
  const glm::dvec3 right = glm::normalize(glm::cross(ray.direction, aside));
  const glm::dmat3 axes(right, glm::cross(ray.direction, right), ray.direction);

  const TileMesh& mesh = *tile.shape->mesh;
  const SubRectangle part = rectangleIn(tile.shape->heights->key(), tile.key);
  std::vector<glm::dvec3> points;
  points.reserve(mesh.vertices.size());
  for (const MeshVertex& vertex : mesh.vertices) {
    const double rise = heightOf(vertex, tile, part) * exaggeration_ -
                        static_cast<double>(vertex.skirt) * tile.skirtMetres;
    points.push_back((mesh.centre - ray.origin + Ecef(vertex.position) + Ecef(vertex.up) * rise) *
                     axes);
  }

  std::optional<Crossing> first;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const std::span corners = std::span(mesh.indices).subspan(i, 3);
    const auto weights =
        weightsAtOrigin(points[corners[0]], points[corners[1]], points[corners[2]]);
    if (!weights) continue;
    Crossing crossing{0, glm::dvec2(0), 0};
    for (int corner = 0; corner < 3; ++corner) {
      const MeshVertex& vertex = mesh.vertices[corners[corner]];
      crossing.metres += (*weights)[corner] * points[corners[corner]].z;
      crossing.uv += (*weights)[corner] * vertex.uv();
      crossing.height += (*weights)[corner] * heightOf(vertex, tile, part);
    }
    if (crossing.metres >= 0 && (!first || crossing.metres < first->metres)) first = crossing;
  }
  return first;
}

const HeightTile* Snapshot::finestAt(LatLon place) const {
  const TileKey spot = tileAt(place, kMaxLevel);
  const HeightTile* finest = nullptr;
  for (const auto& heights : nearby_) {
    if (heights->key().contains(spot) && (!finest || heights->key().level > finest->key().level)) {
      finest = heights.get();
    }
  }
  return finest;
}

double Snapshot::waterDepthAt(LatLon place) const {
  const HeightTile* finest = finestAt(place);
  if (finest == nullptr || !finest->water().tile) return 0;
  return std::max(finest->water().tile->depthAt(uvInTile(finest->key(), place)), 0.0F);
}

EllipsoidHeight Snapshot::floorAt(LatLon place) const {
  double metres = groundAt(place).metres - waterDepthAt(place);
  // While neighbours differ in height, an eye under the higher one's flared skirt would look out
  // beneath the ground.
  const glm::dvec2 inWorld = uvInTile({}, place);
  for (const DrawnTile& tile : tiles_) {
    if (tile.key.face != Face::kMercator) continue;
    const double across = std::ldexp(1.0, static_cast<int>(tile.key.level));
    glm::dvec2 off = inWorld * across - glm::dvec2(tile.key.x, tile.key.y) - 0.5;
    if (std::abs(off.y) > 1) continue;
    off.x = std::remainder(off.x, across);
    const double beyond = std::max(std::abs(off.x), std::abs(off.y)) - 0.5;
    constexpr double kHair = 1e-4;
    if (beyond < -kHair || beyond > kSkirtFlare) continue;
    const LatLon edge = placeInTile(tile.key, glm::clamp(off + 0.5, kHair, 1 - kHair));
    metres = std::max(metres, groundAt(edge).metres - waterDepthAt(edge));
  }
  return EllipsoidHeight(metres);
}

MslHeight Snapshot::heightAt(LatLon place) const {
  const HeightTile* finest = finestAt(place);
  return MslHeight(finest ? finest->heightAt(uvInTile(finest->key(), place)) : 0);
}

EllipsoidHeight Snapshot::groundAt(LatLon place) const {
  const TileKey spot = tileAt(place, kMaxLevel);
  double metres = heightAt(place).metres;
  for (const DrawnTile& tile : tiles_) {
    if (tile.key.contains(spot))
      metres = std::max(metres, meshHeightAt(tile, place).value_or(metres));
  }
  return body_.geoid.toEllipsoid(MslHeight(metres * exaggeration_), place);
}

}  // namespace tellurion
