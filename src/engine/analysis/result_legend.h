// A result's legend as a picture.
#pragma once

#include "engine/analysis/result_key.h"
#include "render/picture.h"
#include "render/typeface.h"
#include "terrain/snapshot.h"

namespace tellurion {

Image pictureOf(const ResultKey& key, Typeface& typeface, double scale = 1);

// That of the topmost result that a view shows, set again only when it changes.
class ResultLegend {
 public:
  // It stands in the corner above and to the left of `bottomRight`. It has no image if no result
  // shows, or if it would hide much of a small picture.
  Result<Overlay> overlay(const Picture& picture, const Snapshot& snapshot, glm::ivec2 bottomRight);

 private:
  std::unique_ptr<Typeface> typeface_;
  std::pair<ResultKey, double> setting_;
  std::shared_ptr<const Image> image_;
};

}  // namespace tellurion
