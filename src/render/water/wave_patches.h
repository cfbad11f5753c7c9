#pragma once

#include "render/water/depth_pages.h"

namespace tellurion {

// Draws the sea near the eye with its waves raised. The grids are fixed to the globe, so crests
// hold their shape while the camera moves.
class WavePatches {
 public:
  explicit WavePatches(const gpu::Device& device);

  // How far from the eye waves of this length stand up.
  static double reachOf(double wavelength, Quality quality);

  struct Tile {
    const DrawnTile* drawn;
    glsl::TileParams params;
  };
  // To the targets of water/surface_out.glsl. `sea` says how far to go, and how high crests may be.
  struct Sea {
    MslHeight level;  // As drawn.
    double reach, crestMetres;
  };
  void record(const SunFrame& frame, std::span<const Tile> tiles, const Sea& sea,
              const DepthPages& depths, const gpu::ImageRef& opaqueDepth);

 private:
  const gpu::Buffer& gridOf(int cells);

  const gpu::Device& device_;
  gpu::Pipeline pipeline_;
  std::map<int, gpu::Buffer> grids_;  // Of indices, by their cells.
};

// For a pipeline that draws a surface which may be seen from below.
void showBothSides(const gpu::FixedState& state);

}  // namespace tellurion
