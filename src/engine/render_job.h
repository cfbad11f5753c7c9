#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "engine/world.h"
#include "render/picture.h"
#include "terrain/surface.h"

namespace tellurion {

struct RenderRequest {
  Camera camera;
  Picture picture;
  glm::ivec2 size{1280, 720};
  std::vector<glm::ivec2> picks;  // Pixels, whose centres are picked.
  std::filesystem::path output;   // PNG or JPEG, by its extension.
};

struct RenderReport {
  std::vector<std::optional<SurfaceHit>> picks;
};

// Refuses to write over one of the world's inputs.
[[nodiscard]] Result<RenderReport> renderToFile(const World& world, const RenderRequest& request,
                                                const WarningSink& warn);

}  // namespace tellurion
