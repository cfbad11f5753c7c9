#pragma once

#include <mutex>

#include "analysis/height_window.h"
#include "base/lru_cache.h"

namespace tellurion {

// Keeps what was last read of another ground, for work that reads the same small parts many times.
class KeptGround : public Ground {
 public:
  explicit KeptGround(const Ground& ground) : ground_(ground) {}

  Window extent() const override { return ground_.extent(); }
  double cellMetres() const override { return ground_.cellMetres(); }
  Ellipsoid ellipsoid() const override { return ground_.ellipsoid(); }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    ground_.locate(places, cells);
  }
  Result<> read(Window window, std::span<float> heights,
                const std::stop_token& stop) const override;

 private:
  using Block = std::shared_ptr<const HeightWindow>;
  Result<Block> blockAt(int x, int y, const std::stop_token& stop) const;

  const Ground& ground_;
  mutable std::mutex mutex_;
  mutable LruCache<std::uint64_t, Block> blocks_{std::size_t{256} << 20};
};

}  // namespace tellurion
