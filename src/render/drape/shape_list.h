#pragma once

#include "render/drape/charted_paths.h"
#include "render/drape/paint.h"
#include "render/drape/sight_map.h"
#include "render/picture.h"

namespace tellurion {

// The paths of an item's drawing, ground image and track. They outlast changes of its style.
struct Outlines {
  std::shared_ptr<const scene::Figure> figure;  // What a drawing stands for.
  std::unique_ptr<const ChartedPaths> areas, lines, waypoints, trail;
  bool figureAloft = false, trailAloft = false;  // In 3D they leave the ground.
  ChartBox box;
  std::size_t vertices = 0;
};

// What a ring's sensor sees, in place of the ring's fill.
struct SightLook {
  // Tiles that have left the view must not keep it alive, so only the shape owns it.
  std::shared_ptr<const SightMap> map;
  Rgba visible{};
  // The opacity of the hatching, and 1 if that also covers the parts of the ring that have no cell.
  glm::vec2 hatching{0};
  bool operator==(const SightLook&) const = default;
};

// An item as it shows at one time. When anything about it changes, another takes its place.
struct ShownShape {
  struct Look {
    Paint paint;
    scene::Position centre;                // Of a ring.
    std::optional<scene::Period> trail;    // The part of the track that shows.
    std::shared_ptr<const Bytes> picture;  // Of a ground image.
    SightLook sight;
    bool operator==(const Look&) const = default;
  };
  scene::ItemPtr item;
  std::shared_ptr<const Outlines> outlines;
  Look look;
};

// Keeps up with the items of a scene that have a shape or a track. It looks only into the lists and
// the items whose pointers have changed, and at those that depend on the time.
class ShapeList {
 public:
  struct Entry {
    ChartBox box;  // On the Mercator chart.
    float reach;   // How many pixels beyond that it may colour.
    float edges;
    std::uint64_t serial;  // Names the shape, and is never used again.
    const ShownShape* shape;
  };

  // `further` items, which may be null, lie over the scene's.
  void update(const Picture& picture, const scene::ItemList& further = nullptr);

  // From the bottom up. They are valid until the next update.
  const std::vector<Entry>& entries() const { return entries_; }
  const std::vector<const ShownShape*>& aloft() const { return aloft_; }
  // Changes whenever they do.
  std::uint64_t version() const { return version_; }

 private:
  struct Slot {
    std::size_t index;  // In its layer.
    bool timed = false, settled = false, aloft = false;
    std::shared_ptr<const Outlines> outlines;
    std::unique_ptr<const ShownShape> shown;
    Entry entry{};
  };
  struct Shelf {
    scene::Id layer;
    double opacity = 0;  // 0 while it is hidden.
    scene::ItemList items = std::make_shared<const std::vector<scene::ItemPtr>>();
    std::vector<Slot> slots;
  };

  static bool restock(Shelf& shelf, const scene::ItemList& items);
  bool refresh(Slot& slot, const Shelf& shelf, const Picture& picture);
  void relist();

  std::shared_ptr<const scene::Scene> scene_;
  std::shared_ptr<const scene::IdSet> selection_;
  std::shared_ptr<const RingSights> sights_;
  scene::Layer further_;
  scene::Time time_;
  double pixelRatio_ = 0;
  std::vector<Shelf> shelves_;
  std::vector<Entry> entries_;
  std::vector<const ShownShape*> aloft_;
  std::uint64_t version_ = 0, serials_ = 0;
};

}  // namespace tellurion
