#pragma once

#include "api/entity_set.h"
#include "api/open_globe.h"
#include "apps/cli/view_arguments.h"
#include "engine/poster/still.h"

namespace tellurion::impl {

// What a view shows, and its last frame. All but making and destroying it needs lock().
struct OpenView {
  OpenView(std::shared_ptr<OpenGlobe> owner, const api::Options& options);
  OpenView(const OpenView&) = delete;
  OpenView& operator=(const OpenView&) = delete;
  ~OpenView();

  std::unique_lock<std::mutex> lock() const { return std::unique_lock(shared->mutex); }

  void resize(glm::ivec2 pixels);
  // It keeps the field of view, the projection and the body.
  void moveTo(const Camera& pose);
  View geometry() const;

  // At the clock's time, with the entities as they are now.
  Picture picture();
  api::Frame draw(bool complete, const gpu::HostImage* target);
  // It throws if there is none.
  const FrameReport& lastFrame() const;

  std::shared_ptr<OpenGlobe> shared;
  Globe* globe = nullptr;
  OpenedView shown;  // Its world is that of the camera's body.
  glm::ivec2 size{};
  StillOptions still;  // It holds the lens.
  std::shared_ptr<EntitySet> entities;
  std::optional<FrameReport> last;
  bool hasColours = false;

 private:
  bool placed_ = false;  // By the host, whom the scene's scripts do not overrule.
  scene::Time directedAt_;
  // The scene with the entities' layer, and what it was made from.
  std::shared_ptr<const scene::Scene> peopled_, bare_;
};

api::Pose poseOf(const Camera& camera);

}  // namespace tellurion::impl
