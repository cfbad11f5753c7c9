#include "vector/map_tile.h"

#include <glm/geometric.hpp>

#include <algorithm>

#include "vector/clipping.h"

namespace tellurion {
namespace {

// A line's vertices are passed over until it has moved this many pixels.
constexpr double kLeastStep = 0.75;

void addPieces(const VectorTile& tile, const VectorTile::Feature& feature, MapTile::Group& group) {
  for (const Slice path : feature.paths.of(tile.paths)) {
    group.pieces.push_back({path, Envelope::around(path.of(tile.vertices))});
  }
}

Envelope envelopeOf(const VectorTile& tile, const VectorTile::Layer& layer) {
  MapTile::Group all;
  for (const VectorTile::Feature& feature : layer.features) addPieces(tile, feature, all);
  Envelope envelope;
  for (const MapTile::Piece& piece : all.pieces) envelope.add(piece.envelope);
  return envelope;
}

// Features keep their order, so only those that follow each other share a group.
void addPlainLayer(const VectorTile& tile, const VectorTile::Layer& layer,
                   std::vector<MapTile::Group>& groups) {
  std::array<std::uint32_t, kSimpleStyleKeys.size()> keys{};
  std::ranges::transform(kSimpleStyleKeys, keys.begin(),
                         [&](std::string_view name) { return layer.keyNamed(name); });
  std::map<Shape, std::size_t> latest;
  for (const VectorTile::Feature& feature : layer.features) {
    std::array<VectorTile::Value, kSimpleStyleKeys.size()> values;
    std::ranges::transform(keys, values.begin(),
                           [&](std::uint32_t key) { return tile.valueOf(layer, feature, key); });
    const SimpleStyle look = SimpleStyle::of(feature.shape, values);
    const auto [entry, first] = latest.try_emplace(feature.shape);
    if (first || std::get<SimpleStyle>(groups[entry->second].look) != look) {
      entry->second = groups.size();
      groups.push_back({look, feature.shape});
    }
    addPieces(tile, feature, groups[entry->second]);
  }
}

// Where an area was cut to fit its tile, it has no outline.
bool isCut(Vertex a, Vertex b) {
  const auto outside = [](int at) { return at <= 0 || at >= kTileUnits; };
  return (a.x == b.x && outside(a.x)) || (a.y == b.y && outside(a.y));
}

class Painter {
 public:
  Painter(const MapTile& tile, const TilePlacement& placement, Canvas& canvas)
      : tile_(tile), placement_(placement), canvas_(canvas), pen_(canvas) {}

  void apply(const Coat& coat, const MapTile::Group& group) {
    const Envelope shown = placement_.unitsIn(canvas_.size(), coat.stroke.width);
    pen_.setStroke(coat.stroke);
    for (const MapTile::Piece& piece : group.pieces) {
      if (!piece.envelope.meets(shown)) continue;
      const std::span<const Vertex> path = piece.vertices.of(tile_.vertices);
      if (group.shape == Shape::kPoints) {
        for (const Vertex point : path) pen_.dot(placement_.pixelOf(point));
      } else if (coat.stroke.width > 0) {
        follow(path, group.shape == Shape::kArea);
      } else {
        enclose(path);
      }
    }
    canvas_.fill(coat.colour);
  }

 private:
  void enclose(std::span<const Vertex> ring) {
    glm::dvec2 last = placement_.pixelOf(ring.back());
    for (const Vertex vertex : ring) {
      const glm::dvec2 next = placement_.pixelOf(vertex);
      canvas_.addEdge(last, next);
      last = next;
    }
  }

  void follow(std::span<const Vertex> path, bool isRing) {
    Vertex last = isRing ? path.back() : path.front();
    glm::dvec2 at = placement_.pixelOf(last);
    pen_.moveTo(at);
    for (std::size_t i = isRing ? 0 : 1; i < path.size(); last = path[i++]) {
      const glm::dvec2 next = placement_.pixelOf(path[i]), step = next - at;
      if (isRing && isCut(last, path[i])) {
        pen_.moveTo(at = next);
      } else if (glm::dot(step, step) >= kLeastStep * kLeastStep || i + 1 == path.size()) {
        pen_.lineTo(at = next);
      }
    }
    pen_.lift();
  }

  const MapTile& tile_;
  const TilePlacement& placement_;
  Canvas& canvas_;
  Pen pen_;
};

}  // namespace

MapTile MapTile::of(VectorTile tile, bool isStreetMap) {
  MapTile map{.isStreetMap = isStreetMap};
  std::map<MapClass, std::size_t> groupOf;
  for (const VectorTile::Layer& layer : tile.layers) {
    if (layer.name == kNamesLayer) continue;
    if (!isStreetMap || !isStreetLayer(layer.name)) {
      addPlainLayer(tile, layer, map.groups);
      continue;
    }
    if (layer.name == kExtractLayer) {
      map.extract = envelopeOf(tile, layer);
      continue;
    }
    const Classifier classifier(tile, layer);
    for (const VectorTile::Feature& feature : layer.features) {
      const std::optional<MapClass> kind = classifier.classOf(feature);
      if (!kind) continue;
      const auto [entry, first] = groupOf.try_emplace(*kind, map.groups.size());
      if (first) map.groups.push_back({*kind, feature.shape});
      addPieces(tile, feature, map.groups[entry->second]);
    }
  }
  map.vertices = std::move(tile.vertices);
  map.vertices.shrink_to_fit();
  return map;
}

bool MapTile::reaches(const Envelope& box) const {
  return std::ranges::any_of(groups, [&](const Group& group) {
    return std::ranges::any_of(group.pieces,
                               [&](const Piece& piece) { return piece.envelope.meets(box); });
  });
}

bool MapTile::hasDetailIn(const Envelope& box) const {
  for (const Group& group : groups) {
    for (const Piece& piece : group.pieces) {
      if (!piece.envelope.meets(box)) continue;
      const std::span<const Vertex> path = piece.vertices.of(vertices);
      Vertex last = group.shape == Shape::kArea ? path.back() : path.front();
      for (const Vertex next : path) {
        const auto [from, to] = stretchWithin(last, next, box.low, box.high);
        if (from <= to && !(group.shape == Shape::kArea && isCut(last, next))) return true;
        last = next;
      }
    }
  }
  return false;
}

std::size_t MapTile::bytes() const {
  std::size_t total = vertices.capacity() * sizeof(Vertex);
  for (const Group& group : groups) total += sizeof group + group.pieces.capacity() * sizeof(Piece);
  return total;
}

Envelope TilePlacement::unitsIn(glm::dvec2 canvasSize, double margin) const {
  const auto units = [&](glm::dvec2 pixel) {
    return glm::clamp((pixel - corner) / side, -4.0, 4.0) * double{kTileUnits};
  };
  return {glm::floor(units(glm::dvec2(-margin))), glm::ceil(units(canvasSize + margin))};
}

void paint(const MapTile& tile, const TilePlacement& placement, const Stylist& stylist,
           Canvas& canvas) {
  std::vector<std::pair<Coat, const MapTile::Group*>> coats;
  for (const MapTile::Group& group : tile.groups) {
    for (const Coat& coat : stylist(group)) {
      if (coat.colour.a > 0) coats.emplace_back(coat, &group);
    }
  }
  std::ranges::stable_sort(coats, {}, [](const auto& entry) { return entry.first.order; });
  Painter painter(tile, placement, canvas);
  for (const auto& [coat, group] : coats) painter.apply(coat, *group);
}

}  // namespace tellurion
