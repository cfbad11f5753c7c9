// The ground as a RAW heightmap, for game engines and terrain editors.
#pragma once

#include <glm/vec2.hpp>

#include <stop_token>

#include "base/progress.h"
#include "engine/world.h"

namespace tellurion {

enum class HeightmapFormat : std::uint8_t { kRaw16, kFloat32 };

struct HeightmapRange {
  double lowest = 0, highest = 0;
};

inline constexpr int kMaxHeightmapSide = 32769;

struct HeightmapRequest {
  std::filesystem::path output;  // Its header is written beside it, with .hdr added to the name.
  // The outermost samples lie on its edges, so that neighbouring maps share them. By default it is
  // that of the elevation inputs.
  std::optional<Bounds> bounds;
  std::optional<glm::ivec2> size;         // By default 1,025 on the longer side.
  std::optional<HeightmapFormat> format;  // By default as the extension says.
  std::optional<HeightmapRange> range;    // What 0 and 65,535 stand for. By default the ground's.
};

struct HeightmapReport {
  HeightmapFormat format{};
  glm::ivec2 size{};
  Bounds bounds;
  glm::dvec2 cellMetres{};  // Eastward and northward, in the middle.
  HeightmapRange ground;
  double scale = 1, offset = 0;  // Height = number × scale + offset.
  std::filesystem::path header;
};

// Little-endian rows from the north, evenly spaced in latitude and longitude. Heights are metres
// above sea level, and those of the floor where there is sea. Memory does not grow with the rows.
[[nodiscard]] Result<HeightmapReport> writeHeightmap(const World& world,
                                                     const HeightmapRequest& request,
                                                     const WarningSink& warn,
                                                     const ProgressSink& progress = {},
                                                     const std::stop_token& stop = {});

}  // namespace tellurion
