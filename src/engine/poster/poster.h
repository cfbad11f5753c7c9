#pragma once

#include "engine/poster/lettering.h"
#include "engine/poster/sampler.h"
#include "engine/poster/still.h"
#include "io/pictures/picture_file.h"

namespace tellurion {

// A picture's rectangles, drawn so that they fit together.
class Blocks {
 public:
  virtual ~Blocks() = default;

  // The largest that it draws. Each starts at a multiple of this.
  virtual glm::ivec2 size() const = 0;
  // The pieces in which to draw one of those.
  virtual std::vector<PixelRect> cut(const PixelRect& block) const { return {block}; }
  virtual Result<Sampled> draw(const PixelRect& block, ProgressMeter& meter) = 0;
  virtual Ray rayThrough(glm::dvec2 pixel) const = 0;

  FrameReport report;  // Of the drawing that settled what the blocks share.
  std::shared_ptr<const Metering> metering;
  PosterLettering lettering;
};

struct PosterRequest {
  Camera camera;
  Picture picture;
  glm::ivec2 size;
  StillOptions still;
  bool panorama = false;
  bool developed = true;  // Or else it gives light, with no symbols, labels or plans.
  std::vector<glm::ivec2> picks;
  bool rehearsal = false;  // Beginning it only updates the history. It has no rows.
};

[[nodiscard]] Result<> checkPoster(const PosterRequest& request);

// Draws a picture of any size from the top, a strip at a time. One thread at a time calls it.
class Poster {
 public:
  // Draws the whole view once, reduced if it is large. The globe outlasts the poster.
  [[nodiscard]] static Result<std::unique_ptr<Poster>> begin(Globe& globe, PosterRequest request,
                                                             const ProgressSink& progress,
                                                             const std::stop_token& stop);

  bool finished() const { return top_ == request_.size.y; }
  [[nodiscard]] Result<PictureRows> nextRows();

  // The luminance of a light of 1 in cd/m², under the Sun.
  std::optional<double> whiteNits() const;

  // These are complete once it is finished.
  const FrameReport& report() const { return report_; }
  const std::vector<std::optional<SurfaceHit>>& picks() const { return picks_; }
  // Through its centre.
  Ray rayThrough(glm::ivec2 pixel) const;

 private:
  Poster(Globe& globe, PosterRequest request, const std::stop_token& stop);

  Result<> drawAtOnce(Globe& globe);
  std::vector<PixelRect> piecesFrom(int top) const;
  Result<> drawBlock(const PixelRect& block, PictureRows& rows);

  PosterRequest request_;
  Sampler sampler_;
  std::unique_ptr<Blocks> blocks_;  // Null if one drawing has made `whole_`.
  Image whole_;
  std::optional<ProgressMeter> meter_;
  int top_ = 0;
  FrameReport report_;
  std::vector<std::optional<SurfaceHit>> picks_;
};

}  // namespace tellurion
