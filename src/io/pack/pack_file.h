#pragma once

#include <filesystem>
#include <memory>

#include "io/pack/pack_layer.h"
#include "vector/places.h"

namespace tellurion {

class Connection;

// Whether the file starts as a pack or a shard does, of whatever version.
bool isPackFile(const std::filesystem::path& path);

// Reads a pack. Opening reads only the list of layers. Any thread may call it. Errors name the
// file.
class PackFile {
 public:
  // Refuses a newer version of the format, and never writes.
  [[nodiscard]] static Result<std::shared_ptr<const PackFile>> open(
      const std::filesystem::path& path);

  // Of a database that is still being written.
  [[nodiscard]] static Result<std::shared_ptr<const PackFile>> of(
      std::shared_ptr<Connection> database);

  const std::string& name() const;
  const std::vector<PackLayer>& layers() const { return layers_; }

  // Set if it is only a part of a job, which cannot be drawn. Shards of one job share `job`.
  const std::optional<Shard>& shard() const { return shard_; }
  const std::string& job() const { return job_; }

  // Where damage hides the answer these say yes, and tile() then tells of the damage.
  bool holds(const PackLayer& layer, const TileKey& key) const;
  bool holdsAtOrBelow(const PackLayer& layer, const TileKey& key) const;

  // As stored, with the checksum verified. kMissing if there is none.
  Result<Bytes> tile(const PackLayer& layer, const TileKey& key) const;
  Result<Bytes> chunk(const PackLayer& layer, glm::ivec2 index) const;

  // Depth first, parents before their children, for as long as `visit` returns true.
  Result<> forEachTile(const PackLayer& layer,
                       const std::function<bool(const TileKey&)>& visit) const;
  Result<> forEachChunk(const PackLayer& layer, const std::function<bool(glm::ivec2)>& visit) const;

  // The most important first.
  Result<std::vector<Place>> places(const PackLayer& layer) const;

  // SQLite's own check of every page.
  Result<> checkStructure() const;

  // For what a caller finds wrong with the contents: "the tile 3/4/2 of alps.tif".
  tl::unexpected<Error> damaged(const PackLayer& layer, const TileKey& key) const;
  tl::unexpected<Error> damaged(const PackLayer& layer, glm::ivec2 chunk) const;

 private:
  bool holdsBetween(const PackLayer& layer, std::int64_t first, std::int64_t last) const;

  std::shared_ptr<Connection> database_;
  std::vector<PackLayer> layers_;
  std::optional<Shard> shard_;
  std::string job_;
};

}  // namespace tellurion
