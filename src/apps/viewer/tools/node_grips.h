#pragma once

#include "apps/viewer/tools/canvas.h"
#include "scene/stage.h"

namespace tellurion::viewer {

// The handles of the one selected node. They keep their size on the screen.
struct NodeGrips {
  enum class Kind : std::uint8_t { kMove, kRaise, kTurn, kScale };

  // Nothing unless one node is selected, which is shown and not locked.
  static std::optional<NodeGrips> of(const Canvas& canvas);
  std::optional<Kind> at(glm::dvec2 pixel) const;

  Ecef origin;
  glm::dmat3 axes;  // Of unit length: those of its carrier.
  glm::dvec2 middle, raiser;
  double metresPerPixel;             // That it rises, as the raiser is drawn away from the middle.
  std::vector<glm::dvec2> ring;      // Closed. Empty if turning would not show.
  std::optional<glm::dvec2> scaler;  // Only a model has one.
  double reach;                      // Of each, in pixels.
};

// The frame of a node's parent and socket, or else the level one where it stands.
scene::Frame carrierOf(const scene::Stage& stage, const scene::PlacedNode& node);

}  // namespace tellurion::viewer
