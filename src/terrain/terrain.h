#pragma once

#include "base/clock.h"
#include "terrain/lens.h"
#include "terrain/side_tiles.h"
#include "terrain/tile_cache.h"

namespace tellurion {

struct TerrainOptions {
  StreamerOptions streaming;
  PoolLimits pools;
  Clock clock = steadyNow;
  Milliseconds frameBudget{2};  // For uploads and meshes.
};

struct TerrainRequest {
  Camera camera;
  glm::ivec2 size;
  double exaggeration = 1;
  double margin = 0;                       // As in SelectionOptions.
  double meshErrorPixels = 1;              // As in SelectionOptions.
  std::optional<MercatorWindow> mercator;  // In place of the camera and the size.
  std::optional<PixelRect> part;           // Only this of the picture.
  std::vector<SideView> sides;
  glm::dvec2 jitter{0};  // Shifts the view by a fraction of a pixel.
  // Fills the sea to this level, and finds lakes and depths. Tiles are replaced when it changes.
  std::optional<float> seaLevel;
  std::optional<Lens> lens;

  bool operator==(const TerrainRequest&) const = default;
};

View viewOf(const TerrainRequest& request, const Ellipsoid& ellipsoid);

struct TerrainFrame {
  Camera camera;  // Raised, if it was in the ground.
  std::shared_ptr<const Snapshot> snapshot;
  int tilesLoading;  // For the view and its side views.
  bool complete;     // Waiting would not change the picture.
  bool busy;         // Work is ready that the budget had no room for.
  bool idle;         // The margin is complete too.
  bool limited;      // The pools are too small for the view's detail.
};

// Keeps the pools filled for a moving camera. The render thread calls it.
class Terrain {
 public:
  Terrain(std::shared_ptr<const TileProvider> provider, const Body& body, TileUploader& uploader,
          const TerrainOptions& options = {});
  // One more view of a cache. The body, the uploader and the options are those that it was made
  // with.
  Terrain(std::shared_ptr<TileCache> cache, const Body& body, TileUploader& uploader,
          TerrainOptions options);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;
  ~Terrain() { cache_->leave(view_); }

  const std::shared_ptr<TileCache>& cache() const { return cache_; }

  // Uploads what has arrived, selects, and asks for what is lacking. It never waits.
  TerrainFrame update(const TerrainRequest& request);

  // Waits until the frame is complete. `betweenSteps` may submit the uploads made so far.
  TerrainFrame complete(const TerrainRequest& request, const std::function<void()>& betweenSteps);

  // Until more tiles have arrived, or none is on its way.
  void waitForTiles() { cache_->waitForTiles(); }

 private:
  // A selection, and how much of it is not yet resident.
  struct Plan {
    View view;
    double exaggeration;
    Selection selection;
    TileCache::Shortage lacking;
  };

  void uploadArrivals(Instant deadline);
  Plan plan(const TerrainRequest& request);
  TerrainFrame frameFor(TerrainRequest request, Instant deadline);

  Body body_;
  TerrainOptions options_;
  std::shared_ptr<TileCache> cache_;
  std::uint32_t view_;
  MeshPool meshes_;
  SideTiles sides_;
  std::shared_ptr<const Snapshot> previous_;
};

}  // namespace tellurion
