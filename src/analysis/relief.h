#pragma once

#include "analysis/height_window.h"

namespace tellurion {

// A window of ground, with bounds on each of its blocks. Any number of viewsheds may share it.
class Relief {
 public:
  struct Bounds {
    float top = -std::numeric_limits<float>::infinity();  // Of the known heights.
    float hasVoid = 0;                                    // 0 or 1.
    // Along x and y: the most that neighbours differ, and that the slope falls at a centre.
    glm::vec2 step{0}, crest{0};
  };

  [[nodiscard]] static Result<Relief> read(const Ground& ground, Window window, int threads,
                                           const std::stop_token& stop);

  const HeightWindow& heights() const { return heights_; }

  // Over the centres from `low` to `high`, inclusive. What lies outside the window is a void.
  Bounds over(glm::ivec2 low, glm::ivec2 high) const {
    const glm::ivec2 first = glm::max(low, 0);
    const glm::ivec2 last = glm::min(high, heights_.size() - 1);
    Bounds all{.hasVoid = first != low || last != high ? 1.0F : 0.0F};
    if (first.x > last.x || first.y > last.y) return all;
    for (int y = first.y / kBlock; y <= last.y / kBlock; ++y) {
      for (int x = first.x / kBlock; x <= last.x / kBlock; ++x) {
        const Bounds& block = blocks_.at(x, y);
        all = {std::max(all.top, block.top), std::max(all.hasVoid, block.hasVoid),
               glm::max(all.step, block.step), glm::max(all.crest, block.crest)};
      }
    }
    return all;
  }

 private:
  static constexpr int kBlock = 8;

  explicit Relief(HeightWindow heights) : heights_(std::move(heights)) {}
  void measure(int blockRow);

  HeightWindow heights_;
  Raster<Bounds> blocks_;
};

}  // namespace tellurion
