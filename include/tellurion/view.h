// Drawing.
#pragma once

#include <filesystem>

#include "tellurion/entities.h"
#include "tellurion/world.h"

namespace tellurion::api {

struct Pose {
  Position position;
  double heading = 0;  // Clockwise from north.
  double pitch = 0;    // Negative downward.
  double roll = 0;     // Positive lowers the right side.
};

// The picture's edges on the camera's right and up axes: one metre ahead in perspective, as
// glFrustum takes them with a near plane of 1, or else in metres. There is no far plane.
struct Frustum {
  double left = 0, right = 0, bottom = 0, top = 0;
  bool orthographic = false;
};

struct Pixel {
  double x = 0, y = 0;  // From the top left corner. A pixel's centre is at +0.5.
};

struct Frame {
  bool complete = false;  // Waiting would not change the picture.
  bool busy = false;      // More is ready than fitted in: draw again without waiting for onReady.
  int tilesLoading = 0;
  Pose pose;  // As drawn, above the ellipsoid. The eye is kept a metre above the ground.
};

struct GlobeSetup {
  // A worker calls it when a tile has arrived, and so a frame would show more. It must not throw or
  // call the globe.
  std::function<void()> onReady;
};

// A device, and the one cache of a world's tiles that all its views draw from. Copies share them.
// Any thread may call a globe and its views. Those calls take turns; separate globes do not.
class TELLURION_API Globe {
 public:
  explicit Globe(const World& world, const GlobeSetup& setup = {});

  std::string deviceName() const;

 private:
  friend struct impl::Access;
  explicit Globe(std::shared_ptr<impl::OpenGlobe> state) : state_(std::move(state)) {}

  std::shared_ptr<impl::OpenGlobe> state_;
};

// A camera, a clock and a picture. It draws only when it is called, and keeps its globe alive.
class TELLURION_API View {
 public:
  // The options are those of `tellurion render` for the camera, the picture, the weather, the items
  // and the aids, with samples and text-scale.
  explicit View(const Globe& globe, const Options& options = {});
  // With a globe of its own.
  explicit View(const World& world, const Options& options = {});
  View(View&& other) noexcept;
  View& operator=(View&& other) noexcept;
  ~View();

  int width() const;
  int height() const;
  void resize(int width, int height);

  Pose pose() const;  // Above the ellipsoid.
  void setPose(const Pose& pose);
  // `up` need not be square to `forward`, and neither need be of unit length.
  void setPose(const Ecef& eye, const Ecef& forward, const Ecef& up);
  // From `range` metres. The heading and pitch are those of the line of sight at the target.
  void lookAt(const Position& target, double range, double heading, double pitch);

  Frustum frustum() const;
  // Centred, in perspective and with square pixels, whatever the size.
  void setFieldOfView(double horizontal);
  // It stays as it is when the size changes.
  void setFrustum(const Frustum& frustum);

  // The clock stands still unless the host sets it.
  Time time() const;
  void setTime(Time time);

  // Over the items of the world's scene, in place of any shown before.
  void show(const Entities& entities);

  // Draws with the tiles at hand, asks for those that are lacking, and does not wait for them.
  Frame draw();
  // Waits for every tile, and then draws.
  Frame drawComplete();

  // These four tell of the last frame of those two. The first two wait for the device.

  Raster<Rgba> colours();
  // Metres along the camera's forward axis to the ground or a model, and infinity in the sky.
  Raster<float> depth();
  // The ground as it was drawn, which follows the level of detail. For exact answers give
  // rayThrough to World::cast.
  std::optional<Hit> pick(Pixel pixel) const;
  std::optional<EntityId> entityAt(Pixel pixel) const;

  // These two follow the pose and frustum as they are now.

  Ray rayThrough(Pixel pixel) const;
  // It may lie outside the picture. Nothing for a point behind the eye.
  std::optional<Pixel> project(const Ecef& point) const;

  // The picture that `tellurion render` makes: complete, independent of earlier frames, and up to
  // 65,000 pixels a side.
  Raster<Rgba> still();
  // The same as a .png, .jpg, .tif, .hdr or .exr file, which appears whole or not at all.
  void save(const std::filesystem::path& path);

 private:
  friend struct impl::Access;
  std::unique_ptr<impl::OpenView> state_;
};

}  // namespace tellurion::api
