// Sources of Web Mercator tiles. They are spooled as a folder of z/x/y files.
#include <algorithm>

#include "base/in_parallel.h"
#include "engine/area.h"
#include "engine/fetch/daily_limit.h"
#include "engine/fetch/indexes.h"
#include "engine/fetch/source_plan.h"
#include "tiles/codecs.h"
#include "tiles/pmtiles_store.h"
#include "tiles/store_metadata.h"
#include "vector/street_map.h"

namespace tellurion {
namespace {

constexpr std::uint64_t kMostTiles = 2'000'000;
constexpr std::size_t kSamples = 8;
constexpr std::uint64_t kMostTileBytes = 32 << 20;
// Neighbours in an archive share a request, up to this size and over gaps of this size.
constexpr std::uint64_t kRequestBytes = 2 << 20;
constexpr std::uint64_t kGapBytes = 8 << 10;
constexpr std::uint32_t kRegionZoom = 6;

TileFormat formatOf(const Source& source, TileFormat stated) {
  return source.content == Content::kMap ? TileFormat::kVector : stated;
}

// Pictures are decoded by their contents, so any extension will do for one of unknown format.
std::string pieceOf(const TileKey& key, TileFormat format) {
  return toString(key) + (format == TileFormat::kVector ? ".pbf"
                          : format == TileFormat::kJpeg ? ".jpg"
                          : format == TileFormat::kWebp ? ".webp"
                                                        : ".png");
}

Result<> spoolTile(const Spool& spool, const TileKey& key, TileFormat format, Result<Bytes> tile,
                   const std::string& url) {
  const Result<> sound = tile.and_then([&](const Bytes& bytes) {
    return format == TileFormat::kVector ? checkVectorTile(bytes)
                                         : decodeImage(bytes).map([](const Image&) {});
  });
  if (!sound) return badDownload(url, "tile " + toString(key) + ": " + sound.error().message);
  return spool.put(pieceOf(key, format), *tile);
}

// `whole` says that the last of the zooms is not patchy.
Result<std::vector<TileKey>> keysOfArea(const Planner& planner, LevelRange zooms, bool whole) {
  const Source& source = planner.plan.source;
  const std::uint32_t sizeLevels = source.tileSize / 512;
  const std::uint32_t last = std::clamp(std::max(planner.plan.level, sizeLevels) - sizeLevels,
                                        source.minZoom, source.maxZoom);
  std::uint32_t first = std::max(zooms.first, source.minZoom);
  // Coarser heights are averaged from the finest, and would only hide better ones around the area.
  if (source.content == Content::kElevation && whole)
    first = std::max(first, std::min(last, zooms.last));
  std::vector<TileKey> keys;
  for (auto zoom = first; zoom <= std::min(last, zooms.last); ++zoom) {
    const TileBlock block(planner.area, zoom);
    if (keys.size() + block.count() > kMostTiles) {
      return fail(ErrorKind::kInvalid,
                  "{}: from level {} on, this area passes the limit of {} tiles for one fetch. "
                  "Choose less detail, or fetch it in parts.",
                  source.id, zoom + sizeLevels, kMostTiles);
    }
    std::ranges::copy(block.keys(), std::back_inserter(keys));
  }
  return keys;
}

void describe(Planner& planner, std::uint32_t lastZoom) {
  planner.plan.detail = fmt::format("to level {}", lastZoom + planner.plan.source.tileSize / 512);
}

// An address for each tile.
struct TileService {
  std::string urlOf(const TileKey& key) const {
    std::string address = filledIn(url, "{z}", std::to_string(key.level));
    address = filledIn(address, "{x}", std::to_string(key.x));
    address = filledIn(address, "{-y}", std::to_string((1U << key.level) - 1 - key.y));
    return filledIn(address, "{y}", std::to_string(key.y));
  }

  // Nothing if the service has no such tile.
  Result<std::optional<Bytes>> get(const TileKey& key, const std::stop_token& stop) const {
    auto response = client->get({.url = urlOf(key), .maxBytes = kMostTileBytes}, stop);
    if (!response) return failure(response);
    if (response->status == 200) return std::move(response->body);
    const Error error = errorOfStatus(urlOf(key), response->status);
    if (error.kind == ErrorKind::kMissing) return std::nullopt;
    return tl::unexpected(error);
  }

  Result<> download(const TileKey& key, const Spool& spool, const std::stop_token& stop) const {
    const auto sample = samples.find(key);
    auto body = sample == samples.end() ? get(key, stop) : sample->second;
    if (!body) return failure(body);
    if (!*body) return spool.markAbsent(pieceOf(key, format));
    return spoolTile(spool, key, format, decompress(std::move(**body), Compression::kUnknown),
                     urlOf(key));
  }

  std::string url;
  TileFormat format;
  std::shared_ptr<const HttpClient> client;
  std::map<TileKey, std::optional<Bytes>> samples;
};

struct StoredTile {
  TileKey key;
  ByteRange range;
};

Download downloadOf(std::vector<StoredTile> tiles, ByteRange whole,
                    std::shared_ptr<const ByteSource> file, Compression compression,
                    TileFormat format) {
  return {whole.length,
          [=, tiles = std::move(tiles), file = std::move(file)](
              const Spool& spool, const std::stop_token&) -> Result<> {
            const auto bytes = file->read(whole);
            if (!bytes) return failure(bytes);
            for (const auto& [key, range] : tiles) {
              const auto part = ByteSpan(*bytes).subspan(range.offset - whole.offset, range.length);
              auto tile = decompress(Bytes(part.begin(), part.end()), compression);
              if (auto put = spoolTile(spool, key, format, std::move(tile), file->name()); !put) {
                return put;
              }
            }
            return {};
          }};
}

// Gives the last zoom that it was asked for and has.
Result<std::uint32_t> planArchive(Planner& planner, const std::string& url, const TileKey& region) {
  const Source& source = planner.plan.source;
  const auto file = planner.open(url);
  if (!file) return failure(file);
  const auto archive = openPmtiles(*file);
  if (!archive) return failure(archive);
  auto keys = keysOfArea(planner, (*archive)->header().zooms, region.level == 0);
  if (!keys) return failure(keys);
  std::erase_if(*keys, [&](const TileKey& key) { return !region.contains(key); });
  // In the archive's order, so that each of its directories is read once.
  std::ranges::sort(*keys, {}, pmtiles::idOf);

  const TileFormat format = formatOf(source, (*archive)->header().format);
  std::vector<StoredTile> tiles;
  for (const TileKey& key : *keys) {
    const std::string piece = pieceOf(key, format);
    if (!planner.wants(piece)) continue;
    const auto range = (*archive)->locate(key);
    if (!range) return failure(range);
    if (*range && (*range)->length > kMostTileBytes) return badDownload(url, "a damaged directory");
    *range ? tiles.push_back({key, **range}) : planner.plan.pieces.pop_back();
  }

  std::ranges::sort(tiles, {}, [](const StoredTile& tile) { return tile.range.offset; });
  for (auto first = tiles.begin(), last = first; first != tiles.end(); first = last) {
    ByteRange whole = first->range;
    for (; last != tiles.end(); ++last) {
      const std::uint64_t start = last->range.offset - whole.offset;
      if (start > whole.length + kGapBytes || start > kRequestBytes) break;
      whole.length = std::max(whole.length, start + last->range.length);
    }
    planner.plan.downloads.push_back(
        downloadOf({first, last}, whole, *file, (*archive)->header().tileCompression, format));
  }
  return keys->empty() ? 0 : keys->back().level;
}

// Gives the last zoom, as planArchive does.
Result<std::uint32_t> planRegions(Planner& planner, std::uint32_t lastZoom) {
  const Source& source = planner.plan.source;
  const auto index = planner.get(source.indexUrl);
  if (!index) return failure(index);
  const auto names = archivesIn(*index);
  if (!names) return badDownload(source.indexUrl, "no list of archives");
  for (const TileKey& region : TileBlock(planner.area, kRegionZoom).keys()) {
    const std::string name = fmt::format("{}-{}-{}.pmtiles", region.level, region.x, region.y);
    if (std::ranges::find(*names, name) == names->end()) continue;
    auto last = planArchive(planner, filledIn(source.regionalUrl, "{name}", name), region);
    if (!last) return last;
    lastZoom = std::max(lastZoom, *last);
  }
  return lastZoom;
}

}  // namespace

Result<> planTiles(Planner& planner) {
  const Source& source = planner.plan.source;
  auto keys = keysOfArea(planner, {}, /*whole=*/true);
  if (!keys) return failure(keys);
  describe(planner, keys->back().level);
  const TileFormat format =
      formatOf(source, tileFormatNamed(source.url.substr(0, source.url.find('?'))));
  std::erase_if(*keys, [&](const TileKey& key) { return !planner.wants(pieceOf(key, format)); });
  if (keys->empty()) return {};

  // Evenly through the list, so that each level counts by its number of tiles.
  const auto service =
      std::make_shared<TileService>(TileService{source.url, format, planner.client});
  const std::size_t count = std::min(kSamples, keys->size());
  const auto sampleAt = [&](std::size_t i) {
    return (*keys)[(2 * i + 1) * keys->size() / (2 * count)];
  };
  for (std::size_t i = 0; i < count; ++i) service->samples[sampleAt(i)];
  auto sampled =
      checkDailyLimit(source, keys->size())
          .and_then([&] { return countRequests(source, static_cast<std::int64_t>(count)); })
          .and_then([&] {
            return inParallel(count, static_cast<int>(source.connections), planner.stop,
                              [&](std::size_t i, const std::stop_token& stop) {
                                return service->get(sampleAt(i), stop).map([&](auto body) {
                                  service->samples.at(sampleAt(i)) = std::move(body);
                                });
                              });
          });
  if (!sampled) return sampled;

  std::uint64_t sum = 0;
  for (const auto& [key, body] : service->samples) sum += body ? body->size() : 0;
  planner.plan.sampled = count < keys->size();
  for (const TileKey& key : *keys) {
    planner.plan.downloads.push_back(
        {std::max<std::uint64_t>(sum / count, 1),
         [service, key](const Spool& spool, const std::stop_token& stop) {
           return service->download(key, spool, stop);
         }});
  }
  return {};
}

Result<> planPmtiles(Planner& planner) {
  const Source& source = planner.plan.source;
  std::string url = source.url;
  if (url.find("{build}") != std::string::npos) {
    const auto index = planner.get(source.indexUrl);
    if (!index) return failure(index);
    const auto build = newestBuildIn(*index);
    if (!build) return badDownload(source.indexUrl, "no list of builds");
    url = filledIn(url, "{build}", *build);
    planner.plan.remarks.push_back("From the build " + stemOf(*build) + ".");
  }
  auto last = planArchive(planner, url, {});
  if (last && !source.regionalUrl.empty() && planner.plan.level > *last + source.tileSize / 512) {
    last = planRegions(planner, *last);
  }
  return last.map([&](std::uint32_t zoom) { describe(planner, zoom); });
}

}  // namespace tellurion
