#include "engine/render_job.h"

#include <future>

#include "engine/body_crs.h"
#include "engine/output_path.h"
#include "engine/poster/panorama.h"

namespace tellurion {
namespace {

// The 2D view is the orthographic projection of the ellipsoid (EPSG method 9840) about its middle.
GridMapping mappingOf(const Camera& camera, glm::ivec2 size, const Body& body) {
  const View view = viewOf(camera, size, body.ellipsoid);
  const double pixel = view.pixelMetres(1);
  return {orthographicCrsOf(body, camera.position.place),
          Affine{view.low.x, pixel, 0, view.high.y, 0, -pixel}};
}

// The next strip is drawn while this one is encoded.
Result<> write(Poster& poster, const PictureFile& file, std::stop_source& abandon) {
  std::future<Result<PictureRows>> ahead;
  Result<> written = writePicture(file, [&] {
    Result<PictureRows> rows = ahead.valid() ? ahead.get() : poster.nextRows();
    if (rows && !poster.finished())
      ahead = std::async(std::launch::async, [&poster] { return poster.nextRows(); });
    return rows;
  });
  abandon.request_stop();
  return written;
}

void warnOf(const FrameReport& frame, const RenderRequest& request, const WarningSink& warn) {
  const double lift = frame.camera.position.height.metres - request.camera.position.height.metres;
  if (lift > 0) {
    warn(fmt::format("The camera was raised by {:.1f} m, to stay {} m above the ground.", lift,
                     kEyeClearanceMetres));
  }
  if (frame.limited) {
    warn(
        "This view has more tiles than can be held at once, so the nearest ground is less sharp. "
        "Choose a smaller --size.");
  }
}

}  // namespace

Result<RenderReport> renderToFile(const World& world, const RenderRequest& request,
                                  const WarningSink& warn, const ProgressSink& progress,
                                  const std::stop_token& stop) {
  const PosterRequest asked{request.camera, request.picture,  request.size,
                            request.still,  request.panorama, !holdsLight(request.output),
                            request.picks};
  const auto valid =
      checkOutputPath(world, request.output, "a picture", kPictureExtensions).and_then([&] {
        return checkPoster(asked);
      });
  if (!valid) return failure(valid);

  const scene::Scene* plan = request.picture.scene.get();
  const auto body = bodyNamed(world, !request.camera.body.empty() ? request.camera.body
                                     : plan != nullptr            ? plan->settings.home.name
                                                                  : world.body.name);
  if (!body) return failure(body);
  const auto own = request.globe != nullptr ? nullptr : Globe::create(world, {.warn = warn});
  if (!own) return failure(own);
  Globe& globe = request.globe != nullptr ? *request.globe : **own;
  std::stop_source abandon;
  const std::stop_callback passOn(stop, [&] { abandon.request_stop(); });
  const auto poster = Poster::begin(globe, asked, progress, abandon.get_token());
  if (!poster) return failure(poster);

  PictureFile file{
      .path = request.output, .size = request.size, .whiteNits = (*poster)->whiteNits()};
  if (request.panorama) file.xmp = panoramaXmp(request.size, request.camera.heading);
  if (request.georeferenced && !request.still.lens && request.camera.projection == Projection::kMap)
    file.mapping = mappingOf(request.camera, request.size, *body);
  if (const auto written = write(**poster, file, abandon); !written) return failure(written);
  if (warn) warnOf((*poster)->report(), request, warn);
  const FrameReport& frame = (*poster)->report();
  const StagedSurface site(frame.surface, frame.stage,
                           body->name != world.body.name ? *body : world.body,
                           request.picture.exaggeration);
  RenderReport report;
  for (std::size_t i = 0; i < request.picks.size(); ++i) {
    report.picks.push_back(
        site.nearest((*poster)->rayThrough(request.picks[i]), (*poster)->picks()[i]));
  }
  return report;
}

}  // namespace tellurion
