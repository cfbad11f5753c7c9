#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "tiles/layer.h"
#include "tiles/tile_provider.h"

namespace tellurion {

// The ground of another body, beneath the user's layers.
//
// Sources and tiles know only angles: their resolutions, like texelMetres(), are those that they
// would have on the Earth. Heights are true metres, and so is all that a LayerStack answers.
struct OtherGround {
  double radiusMetres = 0;
  Rgba colour{};
  std::string name;  // Empty to leave heights unknown where no layer has any. Else they are 0.
  std::shared_ptr<const TileSource<float>> elevation;  // May be null, and so may the imagery.
  std::shared_ptr<const TileSource<Rgba>> imagery;
  bool sea = false;  // It fills all that is below 0.
};

struct StackContents {
  std::vector<ElevationLayer> elevation;  // From the bottom up.
  std::vector<ImageryLayer> imagery;      // From the bottom up.
  bool builtInEarth = true;               // Beneath them all.
  // If set, it is given the built-in imagery and makes what lies over it.
  std::function<std::shared_ptr<const TileSource<Rgba>>(std::shared_ptr<const TileSource<Rgba>>)>
      outlinesOver;
  WarningSink warn;                  // Hears if the built-in Earth is damaged.
  bool distant = false;              // Some layer is on a server.
  std::optional<OtherGround> other;  // In place of the Earth.
};

// A height read from one layer's own grid, so that it never depends on a view.
struct GroundSample {
  MslHeight height;  // Of the floor, where there is sea.
  bool sea = false;
  bool builtIn = false;
  std::string source;
  double resolutionMetres = 0;
};

// Composes layers into tiles and answers heights from the same stack. Any thread may call it.
class LayerStack : public TileProvider {
 public:
  [[nodiscard]] static Result<std::shared_ptr<const LayerStack>> create(StackContents contents);

  std::shared_ptr<const ImageryTile> imagery(const TileKey& key, Fidelity fidelity,
                                             const std::stop_token& stop) const override;
  std::shared_ptr<const ElevationTile> elevation(const TileKey& key, Fidelity fidelity,
                                                 const std::stop_token& stop) const override;

  LandCover landCover(const TileKey& key) const override;
  Raster<float> floodBarriers(const TileKey& key) const override;

  bool waitsForServers() const override;
  bool hasSea() const;

  // Nothing in a void that no other input covers, or where there is no layer at all. Fails if the
  // file that holds the answer is damaged.
  Result<std::optional<GroundSample>> ground(LatLon place) const;

  // The credits of the layers that show in these tiles, each once. Does no I/O.
  std::vector<std::string> credits(std::span<const TileKey> drawn) const;

  // What create() assembles.
  struct Parts;
  explicit LayerStack(std::unique_ptr<const Parts> parts);
  ~LayerStack() override;

 private:
  std::unique_ptr<const Parts> parts_;
};

}  // namespace tellurion
