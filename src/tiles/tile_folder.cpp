#include "tiles/tile_folder.h"

#include <bit>

#include "tiles/folder_store.h"
#include "tiles/height_encoding.h"
#include "tiles/stored_tiles.h"

namespace tellurion {
namespace {

// Sets the kind and the tile size.
Result<TileFolder> examine(const TileStore& store, TileKind stated) {
  const bool detect = stated == TileKind::kAny || stated == TileKind::kElevation;
  std::optional<TileFolder> found;
  Error fault{ErrorKind::kCorrupt, store.nameOf({}) + ": no tile can be found. Make it again."};
  for (const TileKey& key : store.samples()) {
    const Result<Image> image = readTileImage(store, key);
    if (!image) {
      fault = image.error();
      continue;
    }
    if (image->width != image->height || image->width < kTileSize ||
        !std::has_single_bit(static_cast<unsigned>(image->width))) {
      fault = fail(ErrorKind::kInvalid,
                   "{}: it is {} × {} pixels. Make tiles of 256, 512 or 1024 pixels a side.",
                   store.nameOf(key), image->width, image->height)
                  .value();
      continue;
    }
    if (!detect) return TileFolder{stated, image->width};
    const std::optional<KindGuess> guess = guessKind(*image, stated);
    if (guess && guess->sure) return TileFolder{guess->kind, image->width};
    // Tiles of one colour each are heights only if all of them could be.
    if (!found) found = {stated, image->width};
    if (guess && found->kind != TileKind::kImagery) found->kind = guess->kind;
  }
  if (!found) return tl::unexpected(fault);
  if (found->kind == TileKind::kAny) found->kind = TileKind::kImagery;
  if (found->kind == TileKind::kElevation) found->kind = TileKind::kTerrarium;
  return *found;
}

// What the store says of itself, where the user leaves it open.
TileKind kindOf(const StoreInfo& info, TileKind stated) {
  if (stated != TileKind::kAny && stated != TileKind::kElevation) return stated;
  if (const auto encoding = info.metadata.find("encoding"); encoding != info.metadata.end()) {
    if (encoding->second == "terrarium") return TileKind::kTerrarium;
    if (encoding->second == "mapbox") return TileKind::kTerrainRgb;
  }
  return stated;
}

}  // namespace

bool isTileFolder(const std::filesystem::path& folder) {
  return !FolderStore(folder).empty();
}

Result<TileFolder> openTileFolder(const std::filesystem::path& folder, TileKind kind,
                                  WarningSink warn) {
  const auto store = std::make_shared<const FolderStore>(folder);
  if (store->empty()) {
    return fail(ErrorKind::kInvalid,
                "{}: it holds no tiles. Name the folder that holds ZOOM/X/Y.png, .jpg or .webp.",
                folder.string());
  }
  return openStoredTiles(store, kind, std::move(warn));
}

Result<TileFolder> openStoredTiles(const std::shared_ptr<const TileStore>& store, TileKind kind,
                                   WarningSink warn) {
  Result<TileFolder> opened = examine(*store, kindOf(store->info(), kind));
  if (!opened) return opened;
  opened->zooms = store->zooms();
  if (opened->kind == TileKind::kImagery) {
    opened->imagery = tilesOfStore<Rgba>(store, opened->kind, opened->tileSize, std::move(warn));
  } else {
    opened->elevation = tilesOfStore<float>(store, opened->kind, opened->tileSize, std::move(warn));
  }
  return opened;
}

}  // namespace tellurion
