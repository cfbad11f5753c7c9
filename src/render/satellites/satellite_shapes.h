#pragma once

#include <unordered_map>

#include "render/drape/paint.h"
#include "render/picture.h"

namespace tellurion {

struct OrbitLine {
  scene::ItemPtr satellite;
  Paint paint;
};

// What is drawn of satellites besides their markers: what their orbits ask for, and all of it for
// a few that are selected.
class SatelliteShapes {
 public:
  // A flat view shows an orbit as its ground track.
  void update(const Picture& picture, bool flat);

  const std::vector<OrbitLine>& lines() const { return lines_; }
  // Ground tracks and footprints, as ordinary items. The list is another when they change.
  const scene::ItemList& draped() const { return draped_; }

 private:
  // The satellites of a layer that ask for anything.
  struct Shelf {
    scene::ItemList items = scene::Layer().items;
    std::vector<std::size_t> asking;

    void restock(const scene::ItemList& newer);
  };
  struct Track {
    scene::ItemPtr satellite, item;
    double stage = 0, opacity = 0;
  };
  struct Parts {
    bool line, groundTrack, footprint;
  };

  void add(const scene::ItemPtr& satellite, Parts parts, double opacity, const Picture& picture);
  scene::ItemPtr trackOf(const scene::ItemPtr& satellite, double opacity, scene::Time time);

  std::shared_ptr<const scene::Scene> scene_;
  std::shared_ptr<const scene::IdSet> selection_;
  scene::Time time_;
  double pixelRatio_ = 0;
  bool flat_ = false;
  std::unordered_map<scene::Id, Shelf> shelves_;
  std::unordered_map<scene::Id, Track> tracks_, earlierTracks_;
  std::vector<OrbitLine> lines_;
  std::vector<scene::ItemPtr> gathered_;
  scene::ItemList draped_ = scene::Layer().items;
};

}  // namespace tellurion
