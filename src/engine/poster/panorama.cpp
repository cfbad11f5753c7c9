#include "engine/poster/panorama.h"

#include "engine/poster/surroundings.h"
#include "engine/poster/view_parts.h"

namespace tellurion {
namespace {

constexpr int kFewestBlocksRound = 8, kLargestBlock = 1024;
// A view is at most this much larger than its block, before its margin.
constexpr double kViewPerBlock = 1.25;
// Turns and pitches, in degrees.
constexpr std::array<glm::dvec2, 6> kFaces{
    {{0, 0}, {90, 0}, {180, 0}, {270, 0}, {0, 90}, {0, -90}}};

Camera turned(Camera camera, glm::dvec2 degrees, Degrees fov) {
  camera.heading = Degrees(camera.heading.degrees + degrees.x);
  camera.pitch = Degrees(degrees.y);
  camera.roll = Degrees(0);
  camera.fov = fov;
  return camera;
}

// Catmull and Rom's cubic, held between the nearest pixels so that the Sun has no dark ring.
glm::vec3 cubicAt(const Raster<glm::vec3>& light, glm::dvec2 point) {
  const glm::ivec2 first(glm::floor(point - 0.5));
  const glm::vec2 share(point - 0.5 - glm::dvec2(first));
  const auto between = [](const glm::vec3* p, float t) {
    const glm::vec3 bend =
        2.0F * p[0] - 5.0F * p[1] + 4.0F * p[2] - p[3] + t * (3.0F * (p[1] - p[2]) + p[3] - p[0]);
    return glm::clamp(p[1] + 0.5F * t * (p[2] - p[0] + t * bend), glm::min(p[1], p[2]),
                      glm::max(p[1], p[2]));
  };
  std::array<glm::vec3, 4> rows{};
  for (int y = 0; y < 4; ++y) rows[y] = between(&light.at(first.x - 1, first.y - 1 + y), share.x);
  return between(rows.data(), share.y);
}

class Panorama : public Blocks {
 public:
  Panorama(Sampler& sampler, const PosterRequest& request)
      : sampler_(sampler),
        camera_(turned(request.camera, {0, 0}, Degrees(90))),
        size_(request.size) {
    const int part = request.still.largestPart.value_or(kLargestPictureSide);
    const int side = std::min({(size_.x - 1) / kFewestBlocksRound + 1, kLargestBlock,
                               static_cast<int>((part - 2 * kPartMargin) / kViewPerBlock)});
    block_ = {side, std::min(side, mostRowsOf(request))};
  }

  Result<> settle(Globe& globe, const Picture& picture) {
    constexpr int kCells = Surroundings::kCellsPerFace;
    const int side = std::clamp(size_.x / 8 / kCells, 12, 32) * kCells;
    std::vector<DrawnTile> tiles;
    std::vector<Caption> captions;
    std::shared_ptr<const Snapshot> last;
    for (const glm::dvec2 degrees : kFaces) {
      const auto face = sampler_.survey(
          {.terrain = {turned(camera_, degrees, camera_.fov), {side, side}}, .wantsLight = true});
      if (!face) return failure(face);
      if (!last) report = face->report;
      camera_.position = report.camera.position = face->report.camera.position;
      last = face->snapshot;
      ellipsoid_ = last->body().ellipsoid;
      metering = face->state.metering;
      if (!face->light.empty()) surroundings_.add(last->view(), face->light);
      tiles.insert(tiles.end(), last->tiles().begin(), last->tiles().end());
      if (auto added = addCaptions(globe, picture, *last, captions); !added) return added;
    }
    Metering allRound = *metering;
    allRound.stops = surroundings_.stops(allRound.expectation);
    metering = std::make_shared<Metering>(allRound);

    view_ = viewOf(camera_, size_, ellipsoid_);
    const Snapshot whole(view_, last->body(), last->exaggeration(), std::move(tiles), {});
    ViewState state{.aidScale = scale_};
    return globe.annotate(picture, whole, state).and_then([&](Picture noted) {
      noted.captions = std::move(captions);
      return lettering.layOut(whole, noted, /*panorama=*/true, state);
    });
  }

  glm::ivec2 size() const override { return block_; }

  Ray rayThrough(glm::dvec2 pixel) const override {
    return {view_.eye, view_.ecefFromView * panoramaDirection(pixel, size_)};
  }

  Result<Sampled> draw(const PixelRect& block, ProgressMeter& meter) override {
    ShotRequest request{facing(block), {.aidScale = scale_}};
    const View view = viewOf(request.terrain, ellipsoid_);
    Metering own = *metering;
    if (own.glow) own.glow = std::make_shared<Glow>(surroundings_.glowOver(view));
    request.state.metering = std::make_shared<Metering>(own);
    return sampler_.draw(std::move(request), nullptr, meter).map([&](const Sampled& seen) {
      Sampled bent{{block.size.x, block.size.y}, seen.surface};
      for (int y = 0; y < block.size.y; ++y) {
        for (int x = 0; x < block.size.x; ++x) {
          const Ray ray = rayThrough(glm::dvec2(block.topLeft + glm::ivec2(x, y)) + 0.5);
          bent.light.at(x, y) =
              cubicAt(seen.light, *view.project(ray.origin + kFar * ray.direction));
        }
      }
      return bent;
    });
  }

 private:
  static constexpr double kFar = 1e6;  // So that the eye's rounding turns no direction.

  double pixelRadians() const { return 2 * std::numbers::pi / size_.x; }

  // Each belongs to the one face that shows its place.
  Result<> addCaptions(Globe& globe, const Picture& picture, const Snapshot& face,
                       std::vector<Caption>& captions) {
    View view = face.view();
    view.size = glm::ivec2(std::max(static_cast<int>(2 / pixelRadians()), 1));
    const Snapshot enlarged = seenAs(face, view);
    ViewState state{.aidScale = scale_};
    return globe.annotate(picture, enlarged, state).map([&](const Picture& noted) {
      scale_ = state.aidScale;
      if (scale_) scale_->fixed = true;
      const GroundIndex ground(enlarged);
      for (const Caption& caption : noted.captions) {
        const auto point = ground.place(upAt(caption.place), {0, Datum::kGround});
        const auto pixel = point ? view.project(*point) : std::nullopt;
        if (pixel && *pixel == glm::clamp(*pixel, glm::dvec2(0), glm::dvec2(view.size)))
          captions.push_back(caption);
      }
    });
  }

  // With the panorama's pixels at its middle.
  TerrainRequest facing(const PixelRect& block) const {
    const glm::dvec2 corner(block.topLeft), extent(block.size);
    const glm::dvec2 degrees = glm::degrees(panoramaAngles(corner + extent / 2.0, size_));
    const glm::dmat3 axes = ecefFromView(turned(camera_, degrees, camera_.fov));
    glm::dvec2 half(0);
    constexpr int kSteps = 16;
    for (int i = 0; i <= kSteps; ++i) {
      for (int j = 0; j <= kSteps; ++j) {
        const glm::dvec3 seen =
            rayThrough(corner + extent * glm::dvec2(i, j) / (1.0 * kSteps)).direction * axes;
        half = glm::max(half, glm::abs(glm::dvec2(seen) / seen.z));
      }
    }
    // A small panorama's whole margin would reach round the sky.
    const int margin = std::clamp(block_.x / 4, 4, kPartMargin);
    const glm::ivec2 pixels = glm::ivec2(half / pixelRadians()) + margin;
    const Degrees fov(2 * glm::degrees(std::atan(pixels.x * pixelRadians())));
    return {turned(camera_, degrees, fov), 2 * pixels};
  }

  Sampler& sampler_;
  Camera camera_;  // Level.
  glm::ivec2 size_, block_{};
  Ellipsoid ellipsoid_ = kWgs84;
  View view_{};
  Surroundings surroundings_;
  std::optional<AidScale> scale_;
};

}  // namespace

Result<std::unique_ptr<Blocks>> panoramaBlocks(Globe& globe, Sampler& sampler,
                                               const PosterRequest& request) {
  auto panorama = std::make_unique<Panorama>(sampler, request);
  if (const auto settled = panorama->settle(globe, request.picture); !settled)
    return failure(settled);
  return panorama;
}

std::string panoramaXmp(glm::ivec2 size, Degrees heading) {
  const long tenths = (std::lround(10 * heading.degrees) % 3600 + 3600) % 3600;
  return fmt::format(R"(<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/">
<GPano:ProjectionType>equirectangular</GPano:ProjectionType>
<GPano:UsePanoramaViewer>True</GPano:UsePanoramaViewer>
<GPano:PoseHeadingDegrees>{2}.{3}</GPano:PoseHeadingDegrees>
<GPano:FullPanoWidthPixels>{0}</GPano:FullPanoWidthPixels>
<GPano:FullPanoHeightPixels>{1}</GPano:FullPanoHeightPixels>
<GPano:CroppedAreaImageWidthPixels>{0}</GPano:CroppedAreaImageWidthPixels>
<GPano:CroppedAreaImageHeightPixels>{1}</GPano:CroppedAreaImageHeightPixels>
<GPano:CroppedAreaLeftPixels>0</GPano:CroppedAreaLeftPixels>
<GPano:CroppedAreaTopPixels>0</GPano:CroppedAreaTopPixels>
</rdf:Description>
</rdf:RDF>
</x:xmpmeta>)",
                     size.x, size.y, tenths / 10, tenths % 10);
}

}  // namespace tellurion
