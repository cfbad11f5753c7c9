#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "tiles/tile_store.h"

namespace tellurion {

// The files z/x/y.EXT of a folder. Each subfolder is listed when it is first needed, so that a
// folder of any size opens at once.
class FolderStore final : public TileStore {
 public:
  // In a TMS folder, rows count from the south. By default, one that has a tilemapresource.xml is.
  explicit FolderStore(std::filesystem::path folder, std::optional<bool> tms = {});

  bool empty() const { return zooms_.empty(); }

  std::vector<TileKey> samples() const override;

  StoreInfo info() const override;
  LevelRange zooms() const override;
  Bounds bounds() const override;
  Bounds extent() const override;
  bool holds(const TileKey& key) const override;
  bool holdsAtOrBelow(const TileKey& key) const override;
  Result<Bytes> read(const TileKey& key) const override;
  std::string nameOf(const TileKey& key) const override;

 private:
  struct File {
    std::uint32_t y;
    std::uint8_t extension;
  };
  using Column = std::vector<File>;                             // Sorted.
  using Zoom = std::map<std::uint32_t, std::optional<Column>>;  // By x.

  struct Estimate {
    Bounds bounds;  // West and east are always exact.
    bool exact;
  };
  Estimate boundsAt(std::uint32_t zoom) const;

  // Between the rows of keys and those of file names, either way.
  std::uint32_t rowOf(std::uint32_t zoom, std::uint32_t y) const {
    return tms_ ? (1U << zoom) - 1 - y : y;
  }

  // Callers of these hold the mutex.
  Zoom& columnsOf(std::uint32_t zoom) const;
  const Column& filesOf(std::uint32_t zoom, Zoom::value_type& column) const;
  const File* find(const TileKey& key) const;

  std::filesystem::path folder_;
  bool tms_;
  mutable std::mutex mutex_;
  mutable std::map<std::uint32_t, std::optional<Zoom>> zooms_;  // The keys never change.
};

}  // namespace tellurion
