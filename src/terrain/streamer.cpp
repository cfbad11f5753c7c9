#include "terrain/streamer.h"

#include <unordered_map>

#include "tiles/water/water_finder.h"

namespace tellurion {
namespace {

// Loading pauses while this many tiles wait to be taken, which bounds their memory.
constexpr std::size_t kMaxInFlight = 24;
constexpr std::size_t kBatch = 8;

std::size_t bytesOf(const ImageryTile& tile) {
  return tile.colours.bytes();
}

std::size_t bytesOf(const ElevationTile& tile) {
  return tile.heights.bytes() + tile.flags.bytes();
}

}  // namespace

std::size_t Streamer::HashRequest::operator()(const TileRequest& request) const {
  return std::hash<TileKey>()(request.key) * 2 + static_cast<std::size_t>(request.kind);
}

Streamer::Streamer(std::shared_ptr<const TileProvider> provider, Body body, StreamerOptions options)
    : provider_(std::move(provider)),
      body_(std::move(body)),
      options_(std::move(options)),
      waters_(std::make_unique<WaterFinder>(provider_)),
      cache_(options_.cacheBytes) {
  const unsigned cores = std::clamp(std::thread::hardware_concurrency(), 2U, 16U);
  // A loader that waits for a server needs no core.
  const unsigned loaders = provider_->waitsForServers() ? std::max(cores, 12U) : cores;
  for (unsigned i = 0; i < loaders; ++i) {
    workers_.emplace_back([this](const std::stop_token& shutdown) { load(shutdown); });
  }
  for (unsigned i = 0; i < cores / 2; ++i) {
    workers_.emplace_back([this](const std::stop_token& shutdown) { decode(shutdown); });
  }
}

Streamer::~Streamer() {
  request({});
}

void Streamer::request(const std::vector<TileRequest>& requests) {
  std::unordered_map<TileRequest, std::shared_ptr<Job>, HashRequest> earlier;
  {
    const std::lock_guard lock(mutex_);
    for (auto& job : jobs_) earlier.emplace(job->request, job);
    jobs_.clear();
    for (const TileRequest& request : requests) {
      auto kept = earlier.extract(request);
      jobs_.push_back(kept ? std::move(kept.mapped()) : std::make_shared<Job>(Job{request}));
    }
  }
  for (const auto& [request, stale] : earlier) stale->stop.request_stop();
  if (!requests.empty()) canLoad_.notify_all();
}

std::optional<DecodedTile> Streamer::take() {
  const std::lock_guard lock(mutex_);
  const std::shared_ptr<Job> job = firstAt(Stage::kReady);
  if (!job) return std::nullopt;
  std::erase(jobs_, job);
  canLoad_.notify_one();
  return std::move(job->decoded);
}

bool Streamer::hasReadyTile() const {
  const std::lock_guard lock(mutex_);
  return firstAt(Stage::kReady) != nullptr;
}

void Streamer::waitForTiles() {
  std::unique_lock lock(mutex_);
  // With little left to start, the workers are about to idle and each tile may reveal more.
  ready_.wait(lock, [this] {
    const std::size_t ready = countFrom(Stage::kReady);
    return jobs_.empty() || ready >= kBatch || (ready > 0 && jobs_.size() - ready < kBatch);
  });
}

std::shared_ptr<Streamer::Job> Streamer::firstAt(Stage stage) const {
  const auto found = std::ranges::find(jobs_, stage, &Job::stage);
  return found == jobs_.end() ? nullptr : *found;
}

std::size_t Streamer::countFrom(Stage stage) const {
  return std::ranges::count_if(jobs_, [&](const auto& job) { return job->stage >= stage; });
}

void Streamer::load(const std::stop_token& shutdown) {
  std::unique_lock lock(mutex_);
  while (canLoad_.wait(lock, shutdown, [this] {
    return firstAt(Stage::kQueued) && countFrom(Stage::kLoading) < kMaxInFlight;
  })) {
    const std::shared_ptr<Job> job = firstAt(Stage::kQueued);
    const TileRequest request = job->request;
    std::optional<Loaded> tile = cache_.find(request);
    if (!tile) {
      job->stage = Stage::kLoading;
      lock.unlock();
      const std::stop_token stop = job->stop.get_token();
      tile = request.kind == TileContent::kImagery
                 ? Loaded(provider_->imagery(request.key, request.fidelity, stop))
                 : Loaded(provider_->elevation(request.key, request.fidelity, stop));
      lock.lock();
      const std::size_t bytes =
          std::visit([](const auto& loaded) { return loaded ? bytesOf(*loaded) : 0; }, *tile);
      if (bytes == 0) continue;  // Cancelled.
      cache_.insert(request, *tile, bytes);
    }
    job->loaded = std::move(*tile);
    job->stage = Stage::kLoaded;
    canDecode_.notify_one();
  }
}

void Streamer::decode(const std::stop_token& shutdown) {
  std::unique_lock lock(mutex_);
  while (canDecode_.wait(lock, shutdown, [this] { return firstAt(Stage::kLoaded) != nullptr; })) {
    const std::shared_ptr<Job> job = firstAt(Stage::kLoaded);
    job->stage = Stage::kDecoding;
    lock.unlock();
    job->decoded = decoded(*job);
    job->loaded = {};
    lock.lock();
    job->stage = Stage::kReady;
    lock.unlock();
    ready_.notify_one();
    if (options_.onTileReady && !job->stop.stop_requested()) options_.onTileReady();
    lock.lock();
  }
}

DecodedTile Streamer::decoded(const Job& job) const {
  if (job.request.kind == TileContent::kImagery) {
    const auto& tile = std::get<std::shared_ptr<const ImageryTile>>(job.loaded);
    return {job.request, tile->detail, colourMips({tile, &tile->colours})};
  }
  ElevationTile tile = *std::get<std::shared_ptr<const ElevationTile>>(job.loaded);
  const TileKey& key = job.request.key;
  TileWater water{job.request.seaLevel};
  if (water.seaLevel) {
    water.tile = waters_->fill(key, tile, *water.seaLevel, job.stop.get_token());
  } else if (!options_.drainSea) {
    tile = withSeaRaised(std::move(tile));
  }
  DecodedTile result{job.request, tile.detail, reliefMips(key, tile, body_.ellipsoid)};
  result.heights =
      std::make_shared<const HeightTile>(key, std::move(tile), body_.geoid, std::move(water));
  return result;
}

}  // namespace tellurion
