#pragma once

#include <QVulkanInstance>
#include <QWindow>

#include "apps/viewer/background.h"
#include "engine/globe.h"

namespace tellurion::viewer {

// The Vulkan instance as both the engine and Qt know it. It must outlive every window.
struct Graphics {
  [[nodiscard]] static Result<std::unique_ptr<Graphics>> create();

  std::shared_ptr<gpu::Instance> instance;
  QVulkanInstance qt;
};

// A native window that a Globe draws to. It lets input through to the widget behind it.
class GlobeWindow : public QWindow {
 public:
  // `onFrameDue` is called after requestUpdate(), on exposure and when a tile arrives.
  GlobeWindow(Graphics& graphics, World world, Task onFrameDue);
  ~GlobeWindow() override;

  void setWorld(World world);
  Result<FrameReport> draw(const Camera& camera, const Picture& picture);

  glm::ivec2 pixelSize() const;
  std::string deviceName() const;

  // Hears of items that cannot be drawn as they ask. Set it before the first frame.
  WarningSink warn;

 private:
  bool event(QEvent* event) override;

  Graphics& graphics_;
  World world_;
  Task onFrameDue_;
  Mailbox mailbox_;
  std::unique_ptr<Globe> globe_;  // Lives only while the window has a surface.
};

}  // namespace tellurion::viewer
