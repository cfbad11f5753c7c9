#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "base/progress.h"
#include "engine/poster/still.h"
#include "engine/staged_surface.h"

namespace tellurion {

struct RenderRequest {
  Camera camera;
  Picture picture;
  glm::ivec2 size{1280, 720};
  std::vector<glm::ivec2> picks;  // Pixels, whose centres are picked.
  std::filesystem::path output;   // .png, .jpg or .tif; or .hdr or .exr, which hold light.
  StillOptions still;
  // All round the camera, equirectangular and level, with its heading in the middle. The size must
  // be twice as wide as it is high.
  bool panorama = false;
  // A 2D picture says where it lies: a TIFF in its tags, and the others in two files beside them.
  bool georeferenced = true;
  Globe* globe = nullptr;  // Of the same world, to draw with.
};

struct RenderReport {
  std::vector<std::optional<Pick>> picks;
};

// Without a globe it draws with a device of its own, so any thread may call it. The output appears
// whole or not at all, and never over one of the world's inputs.
[[nodiscard]] Result<RenderReport> renderToFile(const World& world, const RenderRequest& request,
                                                const WarningSink& warn,
                                                const ProgressSink& progress = {},
                                                const std::stop_token& stop = {});

}  // namespace tellurion
