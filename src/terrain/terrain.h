#pragma once

#include "base/clock.h"
#include "terrain/side_tiles.h"
#include "terrain/streamer.h"

namespace tellurion {

// The pools grow with the largest view so far, up to these many slots. Three of each at least.
struct PoolLimits {
  std::size_t imagery = 8192, heights = 4096, meshes = 8192;
};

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
          TerrainOptions options = {});

  // Uploads what has arrived, selects, and asks for what is lacking. It never waits.
  TerrainFrame update(const TerrainRequest& request);

  // Waits until the frame is complete. `betweenSteps` may submit the uploads made so far.
  TerrainFrame complete(const TerrainRequest& request, const std::function<void()>& betweenSteps);

  // Until more tiles have arrived, or none is on its way.
  void waitForTiles() { streamer_.waitForTiles(); }

 private:
  // A selection, and how much of it is not yet resident.
  struct Plan {
    View view;
    double exaggeration;
    Selection selection;
    int lackingInView;
    bool lackingAny, limited;
  };

  void uploadArrivals(Instant deadline);
  Plan plan(const TerrainRequest& request);
  TerrainFrame frameFor(TerrainRequest request, Instant deadline);

  Body body_;
  TileUploader& uploader_;
  TerrainOptions options_;
  ResidentTiles resident_;
  std::uint64_t arrivals_ = 0;
  MeshPool meshes_;
  SideTiles sides_;
  // Each requested tile's place among the wants of its kind.
  std::array<std::unordered_map<TileKey, std::size_t>, 2> ranks_;
  std::shared_ptr<const Snapshot> previous_;
  Streamer streamer_;
};

}  // namespace tellurion
