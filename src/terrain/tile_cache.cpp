#include "terrain/tile_cache.h"

namespace tellurion {
namespace {

template <class Entry>
bool serves(const Entry* entry, const TileRequest& request) {
  if (entry == nullptr) return false;
  if constexpr (std::is_same_v<decltype(entry->value), TileDetail>) {
    return entry->value.fidelity >= request.fidelity;
  } else {
    return entry->value->detail().fidelity >= request.fidelity &&
           entry->value->water().seaLevel == request.seaLevel;
  }
}

}  // namespace

// A tile that is wanted and not resident.
struct TileCache::Lack {
  TileRequest request;
  std::size_t rank;
  enum class Need : std::uint8_t { kView, kSide, kMargin, kOtherView } need;
};

TileCache::TileCache(std::shared_ptr<const TileProvider> provider, const Body& body,
                     TileUploader& uploader, const StreamerOptions& streaming,
                     const PoolLimits& limits)
    : uploader_(uploader), limits_(limits), streamer_(std::move(provider), body, streaming) {}

std::uint32_t TileCache::join() {
  std::uint32_t view = 0;
  while (!views_.try_emplace(view).second) ++view;
  return view;
}

// Wants beyond the pool's capacity are dropped, so that whatever is requested will find a slot.
template <class Value>
void TileCache::mark(SlotPool<Value>& pool, std::size_t limit, TileContent kind, std::uint32_t view,
                     std::vector<Lack>& lacks) const {
  const auto index = static_cast<std::size_t>(kind);
  const auto requestOf = [kind](const Want& want, const Wanted& by) {
    return TileRequest{want.key, kind, want.fidelity,
                       kind == TileContent::kHeights ? by.seaLevel : std::nullopt};
  };
  const Wanted& own = views_.at(view);
  const Wants& wants = own.byKind[index];
  std::vector<TileRequest> all;
  all.reserve(wants.tiles.size());
  for (const Want& want : wants.tiles) all.push_back(requestOf(want, own));

  // What other views ask, by rank, of tiles that an earlier one wants as a draft.
  std::unordered_map<std::size_t, TileRequest> finer;
  if (views_.size() > 1) {
    std::unordered_map<TileKey, std::size_t> ranks;
    for (std::size_t rank = 0; rank < all.size(); ++rank) ranks.emplace(all[rank].key, rank);
    for (const auto& [other, wanted] : views_) {
      if (other == view) continue;
      for (const Want& want : wanted.byKind[index].tiles) {
        const TileRequest request = requestOf(want, wanted);
        const auto [place, isNew] = ranks.try_emplace(want.key, all.size());
        if (isNew) all.push_back(request);
        const TileRequest& first = all[place->second];
        if (request.fidelity > first.fidelity && request.seaLevel == first.seaLevel)
          finer.emplace(place->second, request);
      }
    }
  }

  pool.reserve(slotsFor(all.size(), limit));
  pool.beginFrame();
  using enum Lack::Need;
  for (std::size_t rank = 0; rank < std::min(all.size(), pool.capacity()); ++rank) {
    const auto* entry = pool.want(all[rank].key, rank);
    if (!serves(entry, all[rank])) {
      lacks.push_back({all[rank], rank,
                       rank < wants.inView                  ? kView
                       : rank < wants.inView + wants.beside ? kSide
                       : rank < wants.tiles.size()          ? kMargin
                                                            : kOtherView});
    } else if (const auto more = finer.find(rank);
               more != finer.end() && !serves(entry, more->second)) {
      lacks.push_back({more->second, rank, kOtherView});
    }
  }
}

TileCache::Shortage TileCache::want(std::uint32_t view, const Selection& selection,
                                    std::optional<float> seaLevel) {
  views_.at(view) = {{selection.imagery, selection.heights}, seaLevel};
  std::vector<Lack> lacks;
  mark(resident_.heights, limits_.heights, TileContent::kHeights, view, lacks);
  mark(resident_.imagery, limits_.imagery, TileContent::kImagery, view, lacks);
  std::ranges::stable_sort(lacks, {}, [](const Lack& lack) {
    return std::tuple(lack.need, lack.request.fidelity, lack.request.key.level);
  });
  // An exact read of a large file is slow, so it yields the workers to any draft of the view.
  const bool draftsFirst = !lacks.empty() && lacks[0].need == Lack::Need::kView &&
                           lacks[0].request.fidelity == Fidelity::kDraft;
  std::vector<TileRequest> requests;
  for (auto& ranks : ranks_) ranks.clear();
  for (const Lack& lack : lacks) {
    if (draftsFirst && lack.request.fidelity == Fidelity::kExact) continue;
    requests.push_back(lack.request);
    ranks_[static_cast<std::size_t>(lack.request.kind)].emplace(lack.request.key, lack.rank);
  }
  streamer_.request(requests);

  const auto shows = [](const Lack& lack) { return lack.need < Lack::Need::kMargin; };
  return {.inView = static_cast<int>(std::ranges::count_if(lacks, shows)),
          .any = !lacks.empty() && lacks[0].need != Lack::Need::kOtherView,
          .limited = selection.imagery.inView > resident_.imagery.capacity() ||
                     selection.heights.inView > resident_.heights.capacity()};
}

void TileCache::uploadArrivals(const std::function<bool()>& hasTime) {
  // Each waits in staging memory, which stays as large as it has ever had to be.
  constexpr int kMostAtOnce = 12;
  for (int i = 0; i < kMostAtOnce && (i == 0 || hasTime()); ++i) {
    const std::optional<DecodedTile> tile = streamer_.take();
    if (!tile) return;
    ++arrivals_;
    const TileKey& key = tile->request.key;
    const std::size_t rank = ranks_[static_cast<std::size_t>(tile->request.kind)].at(key);
    if (tile->heights) {
      auto& entry = *resident_.heights.claim(key, rank);
      entry.value = tile->heights;
      uploader_.uploadHeights(entry.slot, *tile->heights, tile->texture);
    } else {
      auto& entry = *resident_.imagery.claim(key, rank);
      entry.value = tile->detail;
      uploader_.uploadImagery(entry.slot, tile->texture);
    }
  }
}

}  // namespace tellurion
