#pragma once

#include "engine/analysis/result_legend.h"
#include "engine/place_names.h"
#include "render/contours/slope_legend.h"
#include "render/credits.h"
#include "tiles/layer_stack.h"

namespace tellurion {

// If it meets `lower`, and there is room above that.
void liftAbove(const Overlay& lower, Overlay& overlay);

// Adds what a picture says of its ground: place names, legends and the credits. It keeps
// them from frame to frame.
class PictureNotes {
 public:
  [[nodiscard]] Result<Picture> addTo(Picture picture, const Snapshot& snapshot,
                                      const std::shared_ptr<const LayerStack>& layers);

 private:
  std::vector<std::string> creditsOf(const Snapshot& snapshot,
                                     const std::shared_ptr<const LayerStack>& layers);

  std::optional<PlaceNames> placeNames_;
  CreditsPanel creditsPanel_;
  SlopeLegend slopeLegend_;
  ResultLegend resultLegend_;
  std::weak_ptr<const LayerStack> creditedLayers_;
  std::vector<TileKey> creditedKeys_;
  std::vector<std::string> credits_;
};

}  // namespace tellurion
