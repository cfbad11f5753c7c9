#pragma once

#include <string>

#include "render/picture.h"
#include "render/typeface.h"

namespace tellurion {

// The credits in the picture's bottom right corner, set again only when they change.
class CreditsPanel {
 public:
  // Its image is null if there are no credits.
  Result<Overlay> overlay(const std::vector<std::string>& credits, glm::ivec2 pictureSize,
                          double pixelRatio);

 private:
  struct Setting {
    std::string text;
    int pixelsPerEm, maxWidth;
    bool operator==(const Setting&) const = default;
  };

  std::unique_ptr<Typeface> typeface_;
  Setting setting_{};
  std::shared_ptr<const Image> image_;
};

}  // namespace tellurion
