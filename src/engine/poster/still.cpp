#include "engine/poster/still.h"

#include "engine/poster/poster.h"

namespace tellurion {

Result<Globe::Capture> drawStill(Globe& globe, const Camera& camera, const Picture& picture,
                                 glm::ivec2 size, const StillOptions& options,
                                 const std::stop_token& stop) {
  const auto poster = Poster::begin(globe, {camera, picture, size, options}, {}, stop);
  if (!poster) return failure(poster);
  Image image(size.x, size.y);
  for (auto to = image.pixels.begin(); !(*poster)->finished();) {
    const auto rows = (*poster)->nextRows();
    if (!rows) return failure(rows);
    to = std::ranges::copy(rows->colours.pixels, to).out;
  }
  return Globe::Capture{std::move(image), (*poster)->report()};
}

Result<> rehearseStill(Globe& globe, const Camera& camera, const Picture& picture, glm::ivec2 size,
                       const StillOptions& options) {
  const PosterRequest request{
      .camera = camera, .picture = picture, .size = size, .still = options, .rehearsal = true};
  return Poster::begin(globe, request, {}, {}).map([](const auto&) {});
}

}  // namespace tellurion
