#include "render/renderer.h"

#include <cstring>

#include "gpu/host_image.h"
#include "gpu/swapchain.h"
#include "render/aids/map_aids.h"
#include "render/attachment.h"
#include "render/depth/depth_reader.h"
#include "render/drape/shape_passes.h"
#include "render/lamps/lamp_pass.h"
#include "render/markers/marker_layout.h"
#include "render/markers/sprite_pass.h"
#include "render/models/model_pass.h"
#include "render/overlay/overlay_pass.h"
#include "render/particles/particle_pass.h"
#include "render/shading/user_passes.h"
#include "render/sky/sky_pass.h"
#include "render/space/guide_pass.h"
#include "render/space/space_pass.h"
#include "render/sun/sun_passes.h"
#include "render/terrain/terrain_pass.h"
#include "render/tone_map/tone_map_pass.h"

namespace tellurion {
namespace {

using Usage = vk::ImageUsageFlagBits;

// Around a map, and until the first tiles arrive.
constexpr Rgba kSpace{0, 0, 0, 255};

// What renderers that draw from the same tiles share.
struct Workplace {
  explicit Workplace(std::shared_ptr<gpu::Device> chosen)
      : device(std::move(chosen)), ring(*device), pools(*device, ring) {}

  std::shared_ptr<gpu::Device> device;
  gpu::CommandRing ring;
  TilePools pools;
};

}  // namespace

class Renderer::Passes {
 public:
  Passes(std::shared_ptr<Workplace> shared, vk::SurfaceKHR window)
      : workplace(std::move(shared)),
        terrain_(*device),
        aids_(*device),
        shapes_(*device),
        models_(*device),
        particles_(*device),
        sky_(*device),
        space_(*device),
        guides_(*device),
        toneMap_(*device),
        userPasses_(*device),
        overlays_(*device) {
    if (window) swapchain.emplace(*device, window);
  }

  // A lost device has nothing left to wait for, so the result does not matter.
  ~Passes() { vkQueueWaitIdle(device->queue()); }

  void record(const Snapshot& snapshot, const Picture& picture, const gpu::ImageRef& output) {
    gpu::CommandList& commands = ring.current();
    const Quality quality = qualityOf(picture);
    const glsl::FrameParams params = frameParams(snapshot, picture);
    clipFromView_ = params.clipFromView;
    const GroundIndex ground(snapshot);
    const SceneFrame frame{commands,
                           snapshot,
                           picture,
                           ground,
                           state,
                           quality,
                           commands.stage(std::as_bytes(std::span(&params, 1)))};
    // From afar the camera's own body is drawn as the others are, and only plans use its tiles.
    std::optional<Snapshot> bare;
    if (globeShareIn(snapshot.view(), picture) == 1)
      bare = Snapshot(snapshot.view(), snapshot.body(), snapshot.exaggeration(), {}, {});
    const SceneFrame solid{commands, bare ? *bare : snapshot, picture, ground, state,
                           quality,  frame.uniforms};
    std::vector<Caption> captions;
    aids_.prepare(frame, captions);
    // Passes upload here, before the drawing begins.
    shapes_.prepare(frame);
    models_.prepare(frame);
    particles_.prepare(frame);
    unlitLamps_.check(frame);
    if (picture.space && !isSunlit(snapshot.view(), picture))
      space_.prepare(solid, {snapshot.view(), *picture.space, params.light});
    prepareMarkers(frame, captions);
    overlays_.prepare(commands, picture.overlays);
    const gpu::ImageRef canvas = userPasses_.prepare(frame, output);
    pools.finishUploads();

    const Rgba backdrop = picture.background.value_or(kSpace);
    const glm::vec3 background = glm::vec3(backdrop.r, backdrop.g, backdrop.b) / 255.0F;

    if (isSunlit(snapshot.view(), picture)) {
      sun().record(solid, pools, canvas, samplesDepth());
      // Plans keep their own colours in any light.
      recordOnGround(frame);
      recordAloft(frame);
    } else if (quality == Quality::kLow) {
      recordScene(frame, solid, {canvas, {{background.r, background.g, background.b, 1}}});
    } else {
      const gpu::ImageRef scene = recordHdrScene(frame, solid, output.size);
      commands.beginDrawing({{{canvas}}});
      toneMap_.record(commands, scene, picture.light, background);
    }
    userPasses_.record(frame, sceneDepth_, output);
    if (sprites_) sprites_->record(commands);
    overlays_.record(commands);
    commands.endDrawing();
    commands.mark(userPasses_.empty() ? "output" : "user passes");
  }

  Quality qualityOf(const Picture& picture) const {
    return picture.quality.value_or(device->isSoftware() ? Quality::kLow : Quality::kHigh);
  }

  std::vector<Caption> captionsOfAids(const Snapshot& snapshot, const Picture& picture,
                                      ViewState& settled) {
    std::vector<Caption> captions;
    aids_.prepare({ring.current(), snapshot, picture, GroundIndex(snapshot), settled}, captions);
    return captions;
  }

  SunPasses& sun() { return sun_ ? *sun_ : sun_.emplace(*device, models_, particles_); }

  Raster<float> readDepth() {
    if (!std::exchange(depthSampled_, true))
      ring.current().transition(sceneDepth_, gpu::Use::kTarget, gpu::Use::kSampled);
    if (!depthReader_) depthReader_.emplace(*device);
    return depthReader_->read(ring, sceneDepth_, clipFromView_);
  }

  std::shared_ptr<Workplace> workplace;
  gpu::Device* device = workplace->device.get();
  gpu::CommandRing& ring = workplace->ring;
  TilePools& pools = workplace->pools;
  std::optional<gpu::Swapchain> swapchain;
  Attachment offScreen;
  ViewState state;
  gpu::CommandList* timed = nullptr;
  bool keepsDepth = false;

 private:
  void prepareMarkers(const SceneFrame& frame, std::span<const Caption> captions) {
    const View& view = frame.snapshot.view();
    const std::vector<Sprite> sprites =
        markers_.layOut(view, frame.ground, frame.picture, captions, state);
    if (!sprites_ && !sprites.empty()) sprites_.emplace(*device);
    if (sprites_) sprites_->prepare(frame.commands, sprites, view.size);
  }

  void recordOnGround(const SceneFrame& frame) {
    aids_.recordAids(frame, pools);
    shapes_.recordDraped(frame, pools);
    aids_.recordPulses(frame, pools);
  }

  bool samplesDepth() const { return keepsDepth || shapes_.samplesDepth() || !userPasses_.empty(); }

  // The last that tests the depth.
  void recordAloft(const SceneFrame& frame) {
    const std::optional<gpu::ImageRef>& unsampled = frame.commands.targets().sampledDepth;
    if (unsampled) sceneDepth_ = *unsampled;
    guides_.record(frame);
    shapes_.recordAloft(frame);
    if (unsampled && !userPasses_.empty()) frame.commands.sampleDepth();
    depthSampled_ = !unsampled;
  }

  // Leaves the drawing open.
  void recordScene(const SceneFrame& frame, const SceneFrame& solid,
                   const gpu::Targets::Colour& colour) {
    gpu::TextureSpec depth{vk::Format::eD32Sfloat, colour.image.size,
                           Usage::eDepthStencilAttachment | Usage::eSampled, colour.image.samples};
    gpu::Targets targets{{colour}, depth_.fit(*device, frame.commands, depth)};
    if (samplesDepth()) {
      depth.samples = vk::SampleCountFlagBits::e1;
      targets.sampledDepth =
          colour.resolve ? resolvedDepth_.fit(*device, frame.commands, depth) : targets.depth;
    }
    frame.commands.beginDrawing(std::move(targets));
    models_.aimAt(frame);
    terrain_.record(solid, pools);
    models_.drawPlain(frame);
    const bool bare = &solid.snapshot != &frame.snapshot;
    if (!bare) recordOnGround(frame);
    if (!frame.picture.background) sky_.record(solid);
    space_.record(solid);
    if (bare) recordOnGround(frame);
    models_.drawPlainClear(frame);
    particles_.drawPlain(frame);
    recordAloft(frame);
  }

  gpu::ImageRef recordHdrScene(const SceneFrame& frame, const SceneFrame& solid, glm::ivec2 size) {
    const gpu::ImageRef scene =
        hdr_.fit(*device, frame.commands,
                 {SceneFrame::kHdrFormat, size, Usage::eColorAttachment | Usage::eSampled});
    gpu::Targets::Colour colour{scene, std::array<float, 4>{}};
    if (frame.quality == Quality::kHigh) {
      colour.resolve = scene;
      colour.image = multisampled_.fit(
          *device, frame.commands,
          {SceneFrame::kHdrFormat, size, Usage::eColorAttachment, vk::SampleCountFlagBits::e4});
    }
    recordScene(frame, solid, colour);
    frame.commands.endDrawing();
    frame.commands.transition(scene, gpu::Use::kTarget, gpu::Use::kSampled);
    return scene;
  }

  TerrainPass terrain_;
  MapAids aids_;
  ShapePasses shapes_;
  ModelPass models_;
  ParticlePass particles_;
  UnlitLampsNotice unlitLamps_;
  SkyPass sky_;
  SpacePass space_;  // In the plain light.
  GuidePass guides_;
  std::optional<SunPasses> sun_;
  ToneMapPass toneMap_;
  UserPasses userPasses_;
  gpu::ImageRef sceneDepth_;  // For those, and for readDepth.
  bool depthSampled_ = false;
  glm::mat4 clipFromView_{};
  std::optional<DepthReader> depthReader_;
  MarkerLayout markers_;
  std::optional<SpritePass> sprites_;
  OverlayPass overlays_;
  Attachment depth_, resolvedDepth_, hdr_, multisampled_;
};

Result<std::unique_ptr<Renderer>> Renderer::create(std::shared_ptr<gpu::Instance> instance,
                                                   VkSurfaceKHR_T* window) {
  auto device = gpu::Device::create(std::move(instance), window);
  if (!device) return failure(device);
  return std::unique_ptr<Renderer>(new Renderer(
      std::make_unique<Passes>(std::make_shared<Workplace>(std::move(*device)), window)));
}

std::unique_ptr<Renderer> Renderer::on(std::shared_ptr<gpu::Device> device) {
  return std::unique_ptr<Renderer>(new Renderer(
      std::make_unique<Passes>(std::make_shared<Workplace>(std::move(device)), nullptr)));
}

std::unique_ptr<Renderer> Renderer::sibling(bool samePools) const {
  if (!samePools) return on(passes_->workplace->device);
  return std::unique_ptr<Renderer>(
      new Renderer(std::make_unique<Passes>(passes_->workplace, nullptr)));
}

Renderer::Renderer(std::unique_ptr<Passes> passes) : passes_(std::move(passes)) {}

Renderer::~Renderer() = default;

std::string Renderer::deviceName() const {
  return passes_->device->name();
}

bool Renderer::isSoftware() const {
  return passes_->device->isSoftware();
}

int Renderer::maxPictureSide() const {
  const vk::PhysicalDeviceLimits& limits = passes_->device->limits();
  return static_cast<int>(std::min(
      {limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight}));
}

Quality Renderer::qualityOf(const Picture& picture) const {
  return passes_->qualityOf(picture);
}

std::vector<Caption> Renderer::captionsOfAids(const Snapshot& snapshot, const Picture& picture,
                                              ViewState& state) {
  return passes_->captionsOfAids(snapshot, picture, state);
}

TileUploader& Renderer::uploader() {
  return passes_->pools;
}

ViewState& Renderer::viewState() {
  return passes_->state;
}

std::vector<SideView> Renderer::sideViews(const View& view, const Body& body,
                                          const Picture& picture, const Snapshot* latest) {
  if (!isSunlit(view, picture)) return {};
  if (globeShareIn(view, picture) == 1) latest = nullptr;
  return passes_->sun().sideViews(view, body, picture, latest, passes_->state);
}

void Renderer::submitUploads() {
  passes_->pools.finishUploads();
  passes_->ring.submit();
}

bool Renderer::drawToWindow(const Snapshot& snapshot, const Picture& picture) {
  gpu::Swapchain& swapchain = passes_->swapchain.value();
  const auto output = swapchain.acquire(passes_->ring, snapshot.view().size);
  if (!output) {
    submitUploads();
    return false;
  }
  passes_->record(snapshot, picture, *output);
  swapchain.present(passes_->ring);
  return output->size == snapshot.view().size;
}

void Renderer::drawOffScreen(const Snapshot& snapshot, const Picture& picture) {
  gpu::CommandList& commands = passes_->ring.current();
  const gpu::ImageRef output =
      passes_->offScreen.fit(*passes_->device, commands,
                             {vk::Format::eR8G8B8A8Unorm, snapshot.view().size,
                              Usage::eColorAttachment | Usage::eTransferSrc});
  passes_->record(snapshot, picture, output);
  commands.transition(output, gpu::Use::kTarget, gpu::Use::kCopySource);
  passes_->ring.submit();
}

void Renderer::drawTo(const gpu::HostImage& target, const Snapshot& snapshot,
                      const Picture& picture) {
  passes_->record(snapshot, picture, target.image);
  target.handBack(passes_->ring);
}

void Renderer::timeNextFrame() {
  passes_->timed = &passes_->ring.current();
  passes_->timed->timePasses();
}

std::vector<std::pair<std::string, double>> Renderer::passTimes() {
  waitUntilDrawn();
  std::vector<std::pair<std::string, double>> times;
  for (const auto& [name, time] : passes_->timed->passTimes()) times.emplace_back(name, time);
  return times;
}

Image Renderer::readBack() {
  const gpu::ImageRef source = passes_->offScreen.ref();
  Image image(source.size.x, source.size.y);
  const gpu::Buffer buffer(*passes_->device, image.bytes(), vk::BufferUsageFlagBits::eTransferDst,
                           gpu::Memory::kReadBack);
  passes_->ring.current().copy(source, buffer);
  submitUploads();
  waitUntilDrawn();
  std::memcpy(image.pixels.data(), buffer.mapped(), image.bytes());
  return image;
}

HalfLight Renderer::readBackLight() {
  return passes_->sun().readLight(passes_->ring.current());
}

void Renderer::keepDepth() {
  passes_->keepsDepth = true;
}

Raster<float> Renderer::readDepth() {
  return passes_->readDepth();
}

void Renderer::waitUntilDrawn() {
  passes_->ring.wait();
}

}  // namespace tellurion
