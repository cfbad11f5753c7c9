#include "terrain/side_tiles.h"

#include "terrain/skirts.h"

namespace tellurion {
namespace {

bool drawsAlike(const DrawnTile& a, const DrawnTile& b) {
  return a.shape == b.shape && a.imagery == b.imagery && a.imagerySlot == b.imagerySlot;
}

// Each tile once, where it first stands, at the best fidelity that is asked of it.
Wants merged(const Wants& picture, const std::vector<const Wants*>& sides) {
  Wants all{.inView = picture.inView};
  std::unordered_map<TileKey, std::size_t> places(4 * picture.tiles.size());
  const auto add = [&](std::span<const Want> wants) {
    for (const Want& want : wants) {
      const auto [place, isNew] = places.try_emplace(want.key, all.tiles.size());
      if (isNew) all.tiles.push_back(want);
      Fidelity& fidelity = all.tiles[place->second].fidelity;
      fidelity = std::max(fidelity, want.fidelity);
    }
  };
  add(std::span(picture.tiles).first(picture.inView));
  for (const Wants* side : sides) add(side->tiles);
  all.beside = all.tiles.size() - all.inView;
  add(std::span(picture.tiles).subspan(picture.inView));
  return all;
}

}  // namespace

SideTiles::SideTiles(const Body& body, TileUploader& uploader, std::size_t mostMeshes,
                     std::uint32_t firstSlot)
    : body_(body),
      mostMeshes_(mostMeshes),
      meshes_{MeshPool(body, uploader, firstSlot + kSlotsPerRange),
              MeshPool(body, uploader, firstSlot + 2 * kSlotsPerRange)} {}

void SideTiles::select(std::span<const SideView> views, const ResidentTiles& resident,
                       std::uint64_t arrivals, const SelectionOptions& options) {
  std::vector<Side> earlier = std::exchange(sides_, {});
  for (const SideView& view : views) {
    SelectionOptions own = options;
    own.margin = 0;
    own.purpose = view.purpose;
    own.maxDrawn =
        std::max(kRootTiles.size(),
                 mostMeshes_ / std::ranges::count(views, view.purpose, &SideView::purpose));
    if (view.purpose == SideView::Purpose::kShadow) own.viewerHeight.reset();

    const auto same = std::ranges::find(earlier, view, &Side::view);
    const bool known = same != earlier.end();
    Side& side = sides_.emplace_back(known ? std::move(*same) : Side{view});
    if (known) earlier.erase(same);
    if (known && side.arrivals == arrivals && side.options == own) continue;
    side.options = own;
    side.arrivals = arrivals;
    side.selection = selectTiles({&view.view, 1}, body_.ellipsoid, resident, own);
    side.fresh = false;
  }
  // A view that has gone may have decided the mesh of a tile that others share.
  if (!earlier.empty()) {
    for (Side& side : sides_) side.fresh = false;
  }
}

void SideTiles::addWants(Selection& picture) const {
  for (Wants Selection::*kind : {&Selection::imagery, &Selection::heights}) {
    std::vector<const Wants*> wants;
    for (const Side& side : sides_) {
      if (!(side.selection.*kind).tiles.empty()) wants.push_back(&(side.selection.*kind));
    }
    if (!wants.empty()) picture.*kind = merged(picture.*kind, wants);
  }
}

SideTiles::Update SideTiles::update(const ResidentTiles& resident,
                                    const std::function<bool()>& hasTime) {
  for (const auto purpose : {SideView::Purpose::kShadow, SideView::Purpose::kReflection}) {
    const auto stale = [&](const Side& side) {
      return side.view.purpose == purpose && !side.fresh;
    };
    if (std::ranges::any_of(sides_, stale)) updateMeshes(purpose, resident, hasTime);
  }
  Update result{.fresh = std::ranges::all_of(sides_, &Side::fresh)};
  for (const Side& side : sides_) result.sides.push_back({side.view.purpose, side.snapshot});
  return result;
}

void SideTiles::updateMeshes(SideView::Purpose purpose, const ResidentTiles& resident,
                             const std::function<bool()>& hasTime) {
  // A tile that several views draw has the mesh that the first of them asks for.
  Selection all;
  std::unordered_map<TileKey, std::size_t> places;
  for (const Side& side : sides_) {
    if (side.view.purpose != purpose) continue;
    for (const SelectedTile& tile : side.selection.draw) {
      if (places.try_emplace(tile.key, all.draw.size()).second) all.draw.push_back(tile);
    }
  }
  MeshPool& pool = meshes_[static_cast<std::size_t>(purpose)];
  pool.reserve(std::max(all.draw.size(), slotsFor(all.draw.size(), mostMeshes_)));
  const MeshPool::Update meshes = pool.update(all, resident, hasTime);

  for (Side& side : sides_) {
    if (side.view.purpose != purpose) continue;
    side.fresh = meshes.viewFresh;
    std::vector<DrawnTile> tiles;
    tiles.reserve(side.selection.draw.size());
    for (const SelectedTile& tile : side.selection.draw) {
      tiles.push_back(meshes.tiles[places.at(tile.key)]);
    }
    const double exaggeration = side.options.exaggeration;
    if (side.snapshot && side.snapshot->exaggeration() == exaggeration &&
        std::ranges::equal(side.snapshot->tiles(), tiles, drawsAlike)) {
      continue;
    }
    fitSkirts(tiles, exaggeration, body_.ellipsoid);
    side.snapshot =
        std::make_shared<const Snapshot>(side.view.view, body_, exaggeration, std::move(tiles),
                                         std::vector<std::shared_ptr<const HeightTile>>());
  }
}

}  // namespace tellurion
