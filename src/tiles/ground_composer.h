#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "tiles/shared_cache.h"
#include "tiles/survey.h"
#include "tiles/void_fill.h"

namespace tellurion {

// Where a height comes from. From kCoarseSurvey on, a user's layer measured it.
enum class Origin : std::uint8_t { kNothing, kFilledVoid, kBuiltIn, kCoarseSurvey, kFineSurvey };

struct ComposedGround {
  Raster<float> heights;  // Finite.
  Raster<Origin> origins;
  // 1 on ground with more detail than the built-in imagery, fading to 0 around it.
  Raster<float> detail;
  // The first survey that hides all beneath it, or the number of surveys.
  std::size_t lowestShown = 0;
  Fidelity fidelity = Fidelity::kExact;
  bool shifted = false;  // Perhaps, somewhere.

  std::size_t bytes() const { return heights.bytes() + origins.bytes() + detail.bytes(); }
};

// Stacks elevation. Where a survey has a void, and for some way around its edge, the ground beneath
// is shifted to meet it. Any thread may call it.
class GroundComposer {
 public:
  // `base` may be null. With `smoothBody` the ground is then level, and is shifted like any other.
  GroundComposer(std::vector<ElevationLayer> layers, std::shared_ptr<const TileSource<float>> base,
                 double baseImageryMetres, bool smoothBody = false);

  const std::vector<SourceSurvey<float>>& surveys() const { return surveys_; }

  // Over tileArea(kTileBorder). After a stop the result is incomplete.
  ComposedGround compose(const TileKey& key, Fidelity fidelity, const std::stop_token& stop) const;

 private:
  // What a survey adds to the ground beneath it: metres, and ComposedGround::detail.
  struct Shift {
    Field field;
    Fidelity fidelity;
    std::size_t bytes() const { return field.bytes(); }
  };
  struct ShiftKey {
    TileKey tile;
    std::size_t survey;
    std::uint32_t zoom;
    Fidelity fidelity;
    bool operator==(const ShiftKey&) const = default;
  };
  struct ShiftHash {
    std::size_t operator()(const ShiftKey& key) const {
      return std::hash<TileKey>()(key.tile) * 31 + key.survey;
    }
  };
  struct Request {
    std::uint32_t zoom;  // Decides which surveys are drawn, also in the tile's ancestors.
    Fidelity fidelity;
    const std::stop_token& stop;
    // Keeps the work linear, even when the cache is too small for a deep stack.
    std::unordered_map<ShiftKey, std::shared_ptr<const Shift>, ShiftHash> shifts;
  };

  // The surveys from `first` down.
  ComposedGround stack(std::size_t first, const TileKey& key, int margin, Request& request) const;
  ComposedGround baseGround(const TileKey& key, int margin, Request& request) const;
  ComposedGround solidGround(Patch<float> patch, std::size_t survey) const;
  ComposedGround filledGround(std::size_t survey, const TileKey& key, Patch<float> patch,
                              Request& request) const;
  std::shared_ptr<const Shift> shiftOf(std::size_t survey, const TileKey& key,
                                       const Patch<float>& patch, const ComposedGround& beneath,
                                       Request& request) const;
  std::shared_ptr<const Shift> shiftOf(std::size_t survey, const TileKey& key,
                                       Request& request) const;
  std::uint32_t firstFillLevel(std::size_t survey, Face face) const;
  bool mayShift(std::size_t survey, const TileKey& key) const;
  float detailOf(const Patch<float>& patch) const;

  std::vector<SourceSurvey<float>> surveys_;
  // On the Mercator face, and on caps.
  std::vector<std::array<std::uint32_t, 2>> firstFillLevels_, firstFeatherLevels_;
  std::shared_ptr<const TileSource<float>> base_;
  double baseImageryMetres_;
  bool smoothBody_;
  mutable SharedCache<ShiftKey, Shift, ShiftHash> shifts_{std::size_t{20} << 20};
};

}  // namespace tellurion
