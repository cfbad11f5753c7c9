#include "engine/poster/still.h"

namespace tellurion {

Result<Globe::Capture> drawStill(Globe& globe, const Camera& camera, const Picture& picture,
                                 glm::ivec2 size, const StillOptions& /*options*/,
                                 const std::stop_token& /*stop*/) {
  return globe.capture(camera, picture, size);
}

}  // namespace tellurion
