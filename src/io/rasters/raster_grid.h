#pragma once

#include <functional>

#include "io/rasters/draft.h"
#include "io/rasters/placement.h"
#include "io/rasters/pyramid.h"

namespace tellurion {

// Where heights should count from, in metres above what the files count from.
using ZeroLevel = std::function<double(LatLon)>;

template <class Pixel>
class RasterGrid : public Grid<Pixel> {
 public:
  // `zero` is null if the files' heights are right as they are.
  RasterGrid(Placement placement, MosaicReader<Pixel> reader, std::shared_ptr<BlockCache> cache,
             WarningSink warn, ZeroLevel zero = {});

  const GridLayout& layout() const override { return placement_.layout(); }
  void locate(std::span<const LatLon> places, std::span<glm::dvec2> cells) const override {
    placement_.locate(places, cells);
  }
  Result<GridWindow<Pixel>> read(Window window, int reduction, Fidelity fidelity,
                                 const std::stop_token& stop) const override;

 private:
  Result<GridWindow<Pixel>> readStored(const Window& window, int reduction, Fidelity fidelity,
                                       const std::stop_token& stop) const;

  Placement placement_;
  MosaicReader<Pixel> reader_;
  Pyramid<Pixel> pyramid_;
  RasterDraft<Pixel> draft_;
  ZeroLevel zero_;
};

}  // namespace tellurion
