#pragma once

#include <QString>

#include <vector>

#include "navigation/stage.h"
#include "render/picture.h"

namespace tellurion::viewer {

// The compass, scale bar and loading indicator. Widgets cannot be painted over a native Vulkan
// window, so these are images for the renderer, each painted again only when it changes.
class Instruments {
 public:
  std::vector<Overlay> overlays(const Camera& camera, const Stage& stage, const QString& activity,
                                double pixelRatio);

  // In the pixels of the last overlays.
  glm::dvec2 compassCentre() const { return compassCentre_; }
  bool onCompass(glm::dvec2 pixel) const;

 private:
  struct Cached {
    QString key;
    std::shared_ptr<const Image> image;
  };

  Cached compass_, body_, scaleBar_, activity_;
  glm::dvec2 compassCentre_{0};
  double pixelRatio_ = 0;
};

}  // namespace tellurion::viewer
