#pragma once

#include "render/equirectangular.h"
#include "terrain/view.h"

namespace tellurion {

// The picture on which markers are laid out: a view, or the panorama round its eye. It refers to
// the view.
struct MarkerView {
  // NOLINTNEXTLINE(google-explicit-constructor): a view is nearly always meant as it is.
  MarkerView(const View& seen, bool allRound = false)
      : view(seen), size(seen.size), panorama(allRound) {}

  std::optional<glm::dvec2> project(const Ecef& point) const {
    return panorama ? panoramaPixel((point - view.eye) * view.ecefFromView, size)
                    : view.project(point);
  }

  const View& view;
  glm::ivec2 size;
  bool panorama;
};

}  // namespace tellurion
