#include "apps/viewer/globe_window.h"

#include <QGuiApplication>
#include <QPlatformSurfaceEvent>

namespace tellurion::viewer {
namespace {

tl::unexpected<Error> noVulkanWindows() {
  return fail(ErrorKind::kUnavailable,
              "Vulkan cannot draw to windows of this display (Qt platform '{}'). Run the viewer "
              "under X11 or Wayland, or make a picture with `tellurion render`.",
              QGuiApplication::platformName().toStdString());
}

}  // namespace

Result<std::unique_ptr<Graphics>> Graphics::create() {
  auto instance = gpu::Instance::create({.windows = true});
  if (!instance) return failure(instance);
  auto graphics = std::make_unique<Graphics>();
  graphics->instance = *instance;
  graphics->qt.setVkInstance(graphics->instance->handle());
  graphics->qt.setFlags(QVulkanInstance::NoDebugOutputRedirect);
  if (!graphics->qt.create()) return noVulkanWindows();
  return graphics;
}

GlobeWindow::GlobeWindow(Graphics& graphics, World world, Task onFrameDue)
    : graphics_(graphics), world_(std::move(world)), onFrameDue_(std::move(onFrameDue)) {
  setSurfaceType(QSurface::VulkanSurface);
  setVulkanInstance(&graphics.qt);
  setFlag(Qt::WindowTransparentForInput);
}

// The globe goes first, being a member; ~QWindow then destroys the surface.
GlobeWindow::~GlobeWindow() = default;

void GlobeWindow::setWorld(World world) {
  world_ = std::move(world);
  if (globe_) globe_->setWorld(world_);
}

Result<FrameReport> GlobeWindow::draw(const Camera& camera, const Picture& picture) {
  if (!globe_) {
    const auto surface = QVulkanInstance::surfaceForWindow(this);
    if (!surface) return noVulkanWindows();
    const auto wake = [this, send = mailbox_.courier()] { send([this] { requestUpdate(); }); };
    auto globe = Globe::create(
        world_,
        {.instance = graphics_.instance, .window = surface, .onTileReady = wake, .warn = warn});
    if (!globe) return failure(globe);
    globe_ = std::move(*globe);
  }
  auto report = globe_->draw(camera, picture, pixelSize());
  graphics_.qt.presentQueued(this);
  // It may have stopped halfway through a frame.
  if (!report) globe_.reset();
  return report;
}

glm::ivec2 GlobeWindow::pixelSize() const {
  const QSize pixels = size() * devicePixelRatio();
  return {std::max(pixels.width(), 1), std::max(pixels.height(), 1)};
}

std::string GlobeWindow::deviceName() const {
  return globe_ ? globe_->deviceName() : "";
}

bool GlobeWindow::event(QEvent* event) {
  switch (event->type()) {
    case QEvent::Expose:
    case QEvent::Resize:
      requestUpdate();
      break;
    case QEvent::UpdateRequest:
      if (isExposed()) onFrameDue_();
      break;
    case QEvent::PlatformSurface:
      if (static_cast<QPlatformSurfaceEvent*>(event)->surfaceEventType() ==
          QPlatformSurfaceEvent::SurfaceAboutToBeDestroyed) {
        globe_.reset();
      }
      break;
    default:
      break;
  }
  return QWindow::event(event);
}

}  // namespace tellurion::viewer
