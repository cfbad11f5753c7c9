#pragma once

#include "apps/viewer/map_view.h"
#include "apps/viewer/search/findings.h"

namespace tellurion::viewer {

// A pin with a name, which stands on the map where a search has led.
class FoundMark {
 public:
  // It takes the map's annotation while that has nothing else to show.
  explicit FoundMark(MapView& map);

  void set(std::optional<Finding> finding);
  const std::optional<Finding>& finding() const { return finding_; }

 private:
  Overlay overlay();

  MapView& map_;
  std::optional<Finding> finding_;
  std::shared_ptr<const Image> image_;
  double pixelRatio_ = 0;
};

}  // namespace tellurion::viewer
