// Which lamps reach each cell of a view: Olsson, Billeter and Assarsson, "Clustered Deferred and
// Forward Shading", 2012. No Vulkan.
#pragma once

#include <glm/mat3x4.hpp>

#include "render/lamps/lamp_list.h"
#include "terrain/view.h"

namespace tellurion {

// As lamps.glsl reads it. Cells are tiles of the picture, cut into slices that deepen with
// distance. The outermost tiles lie beside the picture and have no end, and the last slice is
// empty.
struct ClusterGrid {
  glm::mat3x4 tileFromEye;  // By rows: the column and the row times the depth, and the depth.
  glm::ivec3 cells;
  std::uint32_t directional;
  float slicesPerOctave, sliceOffset;
  glm::vec2 unused{0};

  float sliceAt(float depth) const { return std::log2(depth) * slicesPerOctave + sliceOffset; }
};

class LampClusters {
 public:
  // `eye` is the one that `list` was gathered for.
  void build(const LampList& list, const Ecef& eye, const View& view);

  const ClusterGrid& grid() const { return grid_; }
  // For each cell and one more, where in this same table its lamps start. Then those, in order.
  std::span<const std::uint32_t> table() const { return table_; }
  // What a shader finds at a point, but for the directional lamps.
  std::span<const std::uint32_t> lampsAround(const glm::vec3& fromEye) const;

 private:
  // A lamp's reach on the view's axes, and the bounds of its image one metre ahead.
  struct Seen {
    std::uint32_t number;
    glm::vec3 centre;
    float radius;
    glm::vec2 low, high;
  };
  // The cells of one slice that a lamp reaches.
  struct Block {
    std::uint32_t number, firstCell;
    int columns, rows;
  };

  void chooseGrid(const View& view, const glm::dvec3& eyeInView);
  void addBlocks(const Seen& seen);
  void fillTable();
  glm::ivec2 tileAt(const glm::vec2& onWindow) const;

  ClusterGrid grid_{};
  glm::vec2 tileScale_{0}, tileOffset_{0};
  std::vector<float> sliceDepths_;  // Where each starts.
  std::vector<Seen> seen_;
  std::vector<Block> blocks_;
  std::vector<std::uint32_t> table_;
};

}  // namespace tellurion
