#include "net/web_store.h"

#include <algorithm>

#include "base/text.h"
#include "base/user_folders.h"
#include "geo/tiling.h"
#include "net/http_source.h"
#include "net/tile_fetcher.h"
#include "net/url.h"
#include "net/url_template.h"
#include "net/web_cache.h"
#include "tiles/compression.h"
#include "tiles/pmtiles_store.h"
#include "tiles/store_metadata.h"

namespace tellurion {
namespace {

constexpr int kFetchThreads = 9;  // A tile and its neighbours.
constexpr std::uint64_t kMaxTileBytes = 32 << 20;
// Without an area, tiles are sought down to this zoom.
constexpr std::uint32_t kDeepestBlindSearch = 2;

// Claims every tile within its zooms and its area.
class Template final : public TileStore {
 public:
  Template(TileService service, WebAccess web, std::stop_token stop)
      : service_(std::move(service)), web_(std::move(web)), stop_(std::move(stop)) {}

  // Finds the first zoom, and a tile in it.
  Result<> open() {
    const std::uint32_t last =
        service_.area ? service_.zooms.last : std::max(service_.zooms.first, kDeepestBlindSearch);
    for (std::uint32_t& zoom = service_.zooms.first; zoom <= std::min(last, zooms().last); ++zoom) {
      std::vector<TileKey> keys{tileAt(bounds().centre(), zoom)};
      if (zoom <= kDeepestBlindSearch) {
        forEachTile(zoom, [&](const TileKey& key) {
          if (key != keys[0]) keys.push_back(key);
          return true;
        });
      }
      for (const TileKey& key : keys) {
        sample_ = key;
        const auto tile = read(key);
        if (tile) format_ = tileFormatOf(*tile);
        if (tile || tile.error().kind != ErrorKind::kMissing) return tile.map([](auto&) {});
      }
    }
    return fail(ErrorKind::kMissing,
                "{}: the server has none of the tiles that were tried. Check the address. If it "
                "covers only a region, put area=WEST,SOUTH,EAST,NORTH: before it.",
                name_);
  }

  StoreInfo info() const override {
    const std::string host = hostOf(*urlOfTile(service_.pattern, {}));
    const bool osm = host.ends_with("openstreetmap.org");
    return {"Web tiles", format_, {{"attribution", osm ? "© OpenStreetMap contributors" : host}}};
  }

  LevelRange zooms() const override { return service_.zooms; }
  Bounds bounds() const override {
    return service_.area.value_or(
        Bounds{-180, -kMercatorLimit.degrees, 180, kMercatorLimit.degrees});
  }
  Bounds extent() const override { return united(bounds(), boundsOf(sample_)); }
  std::vector<TileKey> samples() const override { return {sample_}; }

  bool holds(const TileKey& key) const override {
    return key.level >= zooms().first && holdsAtOrBelow(key);
  }
  bool holdsAtOrBelow(const TileKey& key) const override {
    return key.level <= zooms().last && boundsOf(key).intersects(bounds());
  }

  Result<Bytes> read(const TileKey& key) const override {
    const std::string url = *urlOfTile(service_.pattern, key);
    auto response = web_.cache->get(*web_.client, {.url = url, .maxBytes = kMaxTileBytes}, stop_);
    if (!response) {
      // Under the service's name, an outage is one warning and not one for each tile.
      const auto& [kind, message] = response.error();
      return fail(kind, "{}{}", name_, message.substr(withoutKeys(url).size()));
    }
    const int status = response->status == 200 && response->body.empty() ? 204 : response->status;
    if (status != 200) return tl::unexpected(errorOfStatus(name_, status));
    if (response->body.front() == '<') {
      return fail(ErrorKind::kUnavailable,
                  "{}: a web page came in place of a tile. Check the address, and whether the "
                  "network wants you to sign in.",
                  name_);
    }
    auto plain = decompress(std::move(response->body), Compression::kUnknown);
    if (!plain) return fail(ErrorKind::kCorrupt, "{}: {}.", nameOf(key), plain.error().message);
    return plain;
  }

  std::string nameOf(const TileKey& key) const override {
    return fmt::format("{}, tile {}", name_, toString(key));
  }

 private:
  TileService service_;
  WebAccess web_;
  std::stop_token stop_;
  std::string name_ = withoutKeys(service_.pattern);
  TileKey sample_;
  TileFormat format_ = TileFormat::kUnknown;
};

// Hides a slow store's latency.
class WebStore final : public TileStore {
 public:
  // `closing` stops the requests of `direct`. If that is not `indexed`, it claims too many tiles.
  WebStore(std::shared_ptr<const TileStore> direct, bool indexed, std::stop_source closing,
           const Clock& clock)
      : direct_(std::move(direct)),
        indexed_(indexed),
        closing_(std::move(closing)),
        fetcher_([this](const TileKey& key) { return direct_->read(key); }, kFetchThreads, clock) {}
  ~WebStore() override { closing_.request_stop(); }

  StoreInfo info() const override { return direct_->info(); }
  LevelRange zooms() const override { return direct_->zooms(); }
  Bounds bounds() const override { return direct_->bounds(); }
  Bounds extent() const override { return direct_->extent(); }
  std::vector<TileKey> samples() const override { return direct_->samples(); }
  std::string nameOf(const TileKey& key) const override { return direct_->nameOf(key); }
  Result<Bytes> read(const TileKey& key) const override { return *fetcher_.get(key); }

  bool holds(const TileKey& key) const override {
    if (!direct_->holds(key)) return false;
    if (indexed_) return true;
    const auto tile = fetcher_.get(key);
    return *tile || tile->error().kind != ErrorKind::kMissing;
  }

  // The parent is at hand already, where asking for the tile itself would cost a request.
  bool holdsAtOrBelow(const TileKey& key) const override {
    return direct_->holdsAtOrBelow(key) &&
           (indexed_ || key.level <= zooms().first || fetcher_.get(key.parent())->has_value());
  }

  void anticipate(std::span<const TileKey> keys, const std::stop_token& stop) const override {
    std::vector<TileKey> held;
    std::ranges::copy_if(keys, std::back_inserter(held),
                         [&](const TileKey& key) { return direct_->holds(key); });
    fetcher_.await(held, stop);
  }

 private:
  std::shared_ptr<const TileStore> direct_;
  bool indexed_;
  std::stop_source closing_;
  mutable TileFetcher fetcher_;
};

}  // namespace

WebAccess usualWebAccess(bool bulk) {
  const HttpPolicy viewing{.attempts = 3,
                           .longestWait = std::chrono::seconds(15),
                           .timeOut = std::chrono::seconds(10),
                           .restAfterOutage = std::chrono::seconds(10)};
  return {std::make_shared<HttpClient>(bulk ? HttpPolicy{.attempts = 6} : viewing),
          std::make_shared<WebCache>(userDirectory(UserFiles::kCache))};
}

Result<std::shared_ptr<const TileStore>> openTileService(const TileService& service,
                                                         const WebAccess& web) {
  if (const auto url = urlOfTile(service.pattern, {}); !url) return failure(url);
  const std::stop_source closing;
  const auto direct = std::make_shared<Template>(service, web, closing.get_token());
  if (const auto opened = direct->open(); !opened) return failure(opened);
  return std::make_shared<WebStore>(direct, false, closing, web.clock);
}

Result<std::shared_ptr<const TileStore>> openWebPmtiles(const std::string& url,
                                                        const WebAccess& web) {
  const std::stop_source closing;
  const auto direct =
      openHttpSource(url, web.client, web.cache, closing.get_token()).and_then(openPmtiles);
  if (!direct) return failure(direct);
  return std::make_shared<WebStore>(*direct, true, closing, web.clock);
}

}  // namespace tellurion
