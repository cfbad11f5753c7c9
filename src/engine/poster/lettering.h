#pragma once

#include "render/markers/marker_layout.h"
#include "render/picture.h"

namespace tellurion {

// A poster's symbols, labels, credits and legends. They are laid out once, over the whole, and
// painted on its rows once the samples have been averaged and a panorama has been bent.
class PosterLettering {
 public:
  // `noted` is from Globe::annotate. The snapshot's view has the poster's size; its tiles may be
  // coarser. A panorama goes round that view.
  [[nodiscard]] Result<> layOut(const Snapshot& snapshot, const Picture& noted, bool panorama,
                                ViewState& state);

  // `top` is the poster's row at which they start.
  void paintOn(Image& rows, int top) const;

 private:
  MarkerLayout layout_;  // Owns the sprites' images.
  std::vector<Sprite> sprites_;
  std::vector<Overlay> overlays_;
};

}  // namespace tellurion
