#pragma once

#include "gpu/instance.h"
#include "render/picture.h"
#include "render/post/metering.h"
#include "render/view_state.h"
#include "terrain/snapshot.h"
#include "terrain/tile_uploader.h"

namespace tellurion {

namespace gpu {
class Device;
struct HostImage;
}  // namespace gpu

// Draws snapshots. One thread calls it. If the device fails or runs out of memory, any call, the
// uploader's too, throws std::system_error.
class Renderer {
 public:
  // `window` may be null.
  [[nodiscard]] static Result<std::unique_ptr<Renderer>> create(
      std::shared_ptr<gpu::Instance> instance, VkSurfaceKHR_T* window);
  static std::unique_ptr<Renderer> on(std::shared_ptr<gpu::Device> device);
  ~Renderer();

  // Another on the same device, with passes and a history of its own and no window. Only one of
  // them may be called at a time.
  std::unique_ptr<Renderer> sibling(bool samePools) const;

  std::string deviceName() const;
  bool isSoftware() const;
  int maxPictureSide() const;
  Quality qualityOf(const Picture& picture) const;

  TileUploader& uploader();
  // Sends the uploads so far on their way. Drawing does that too.
  void submitUploads();

  // The history that drawing reads and updates.
  ViewState& viewState();

  // Those that the snapshot of a view should have. `latest` is the last one selected, or null.
  std::vector<SideView> sideViews(const View& view, const Body& body, const Picture& picture,
                                  const Snapshot* latest);

  // The numbers of contours and grids that drawing would add. It settles their spacing in `state`.
  std::vector<Caption> captionsOfAids(const Snapshot& snapshot, const Picture& picture,
                                      ViewState& state);

  // False if the window could not take a picture of this size just now.
  bool drawToWindow(const Snapshot& snapshot, const Picture& picture);
  void drawOffScreen(const Snapshot& snapshot, const Picture& picture);
  void drawTo(const gpu::HostImage& target, const Snapshot& snapshot, const Picture& picture);

  // The second waits for that frame, and gives the device's time for each pass in milliseconds.
  void timeNextFrame();
  std::vector<std::pair<std::string, double>> passTimes();

  // The last picture drawn off screen.
  Image readBack();
  HalfLight readBackLight();  // Before post, if it was sunlit.

  // From now on. The second gives the last picture's, in metres ahead; infinity is the sky.
  void keepDepth();
  Raster<float> readDepth();

  void waitUntilDrawn();

 private:
  class Passes;
  explicit Renderer(std::unique_ptr<Passes> passes);

  std::unique_ptr<Passes> passes_;
};

}  // namespace tellurion
