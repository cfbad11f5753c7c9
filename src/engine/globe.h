#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/clock.h"
#include "engine/rings/ring_coverage.h"
#include "engine/world.h"
#include "gpu/instance.h"
#include "render/markers/marker_hits.h"
#include "render/picture.h"
#include "render/sheet_part.h"
#include "terrain/lens.h"
#include "terrain/surface.h"

namespace tellurion {

namespace gpu {
class Device;
struct HostImage;
}  // namespace gpu

class Snapshot;
struct Shot;
struct ShotRequest;
struct ViewState;

struct GlobeOptions {
  std::shared_ptr<gpu::Instance> instance;  // One is made if this is null.
  VkSurfaceKHR_T* window = nullptr;         // Must outlive the globe. Null draws off screen.
  // A worker calls this when a tile or a ring's coverage has arrived, and so a frame would show
  // more.
  std::function<void()> onTileReady;
  // Hears once of each item that cannot be drawn as it asks, on the thread that draws. May be null.
  WarningSink warn;
  std::shared_ptr<gpu::Device> device;  // In place of an instance and a window. May be null.
  bool keepsDepth = false;              // For readDepth.
};

struct FrameOptions {
  std::optional<Lens> lens;
  const gpu::HostImage* target = nullptr;  // In place of the window, or of the globe's own image.
};

struct PassCost {
  std::string name;
  Milliseconds time;
};

struct FrameReport {
  // The camera that was asked for, raised if it would have been in the ground. While coarse tiles
  // stand in, the lift may be too great, so keep it only from a complete frame.
  Camera camera;
  std::shared_ptr<const Surface> surface;
  bool complete = false;  // Waiting would not change the picture.
  // Work is ready that did not fit in this frame: draw again without waiting for onTileReady.
  bool busy = false;
  bool idle = false;     // The view's tiles are loaded, and those of the margin around it.
  bool limited = false;  // The view has more detail than the pools can hold.
  int tilesLoading = 0;  // For the view; the margin around it is not counted.
  int tiles = 0;
  int triangles = 0;
  std::shared_ptr<const MarkerHits> markers;  // Null if nothing was marked.
  double contourMetres = 0;                   // The interval drawn, or 0.
  std::vector<RingCoverage> coverages;        // Of the shown rings that have a sensor.
  std::shared_ptr<const scene::Stage> stage;  // Null if the scene has no nodes.
  std::shared_ptr<const SpaceView> space;     // Null if no other body was drawn.
};

// Streams a world and draws it, to a window or off screen. One thread calls it.
class Globe {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Globe>> create(World world, GlobeOptions options);
  ~Globe();

  // Another view on the same device, off screen. Only one of them may be called at a time. With
  // `sameTiles` they share one cache, and so must keep to one world and one Picture::drainSea.
  [[nodiscard]] Result<std::unique_ptr<Globe>> sibling(bool sameTiles) const;

  void setWorld(World world);

  // What it draws next owes nothing to earlier frames. The tiles stay.
  void forgetHistory();

  // Each of these draws the ground of the camera's own body.

  // Draws with the tiles at hand, asks for those that are lacking, and does not wait for them.
  Result<FrameReport> draw(const Camera& camera, const Picture& picture, glm::ivec2 size,
                           const FrameOptions& options = {});

  // Waits for every tile of the view and every ring's exact coverage, then draws it off screen.
  Result<FrameReport> drawComplete(const Camera& camera, const Picture& picture, glm::ivec2 size,
                                   const FrameOptions& options = {});

  // Of the last picture, which for the colours was drawn off screen. They wait for the device.
  Result<Image> readColours();
  Result<Raster<float>> readDepth();  // Metres ahead of the eye. Infinity is the sky.

  // Draws it complete, and reads it back.
  struct Capture {
    Image image;
    FrameReport report;
  };
  Result<Capture> capture(const Camera& camera, const Picture& picture, glm::ivec2 size);

  // A part of a MapSheet. It has no credits or legend, and leaves the view's history as it was.
  Result<Image> capture(SheetPart part, const Picture& picture);

  // One complete drawing for an export. It too leaves the view's history as it was.
  Result<Shot> shoot(ShotRequest request, const Picture& picture);

  // `picture` with the captions and overlays that drawing the snapshot would add. It settles the
  // spacing of contours and grids in `state`.
  Result<Picture> annotate(const Picture& picture, const Snapshot& snapshot, ViewState& state);

  Quality qualityOf(const Picture& picture) const;

  // Draws off screen with the tiles at hand, and tells what the device spent on each pass.
  Result<std::vector<PassCost>> timePasses(const Camera& camera, const Picture& picture,
                                           glm::ivec2 size);

  // Until the device has finished every frame drawn so far.
  Result<> waitUntilDrawn();

  // Until more of the tiles that the last frame asked for have arrived, or none is on its way;
  // and until the work that it began on rings is done.
  void waitForTiles();

  std::string deviceName() const;

 private:
  struct State;
  explicit Globe(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tellurion
