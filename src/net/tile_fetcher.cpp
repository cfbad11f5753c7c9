#include "net/tile_fetcher.h"

#include <algorithm>

namespace tellurion {
namespace {

constexpr std::chrono::seconds kFailureLasts{10};
constexpr std::size_t kEntryBytes = 512;

}  // namespace

TileFetcher::TileFetcher(Fetch fetch, int threads, Clock clock)
    : fetch_(std::move(fetch)), clock_(std::move(clock)) {
  for (int i = 0; i < threads; ++i) {
    threads_.emplace_back([this](const std::stop_token& closing) { work(closing); });
  }
}

std::shared_ptr<TileFetcher::Job> TileFetcher::jobFor(const TileKey& key) {
  if (const auto known = recent_.find(key)) {
    const bool passing = !*known->tile && known->tile->error().kind == ErrorKind::kUnavailable;
    if (!passing || clock_() - known->time < kFailureLasts) {
      return std::make_shared<Job>(Job{key, *known});
    }
  }
  std::shared_ptr<Job> job = pending_[key].lock();
  if (!job) {
    pending_[key] = job = std::make_shared<Job>(Job{key});
    queue_.push_back(job);
    queued_.notify_one();
  }
  return job;
}

void TileFetcher::await(std::span<const TileKey> keys, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  std::vector<std::shared_ptr<Job>> jobs;
  for (const TileKey& key : keys) jobs.push_back(jobFor(key));
  fetched_.wait(lock, stop, [&] {
    return std::ranges::all_of(jobs, [](const auto& job) { return job->outcome.tile != nullptr; });
  });
}

std::shared_ptr<const Result<Bytes>> TileFetcher::get(const TileKey& key) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Job> job = jobFor(key);
  fetched_.wait(lock, [&] { return job->outcome.tile != nullptr; });
  return job->outcome.tile;
}

void TileFetcher::work(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (queued_.wait(lock, closing, [&] { return !queue_.empty(); })) {
    const std::shared_ptr<Job> job = queue_.front().lock();
    queue_.pop_front();
    if (!job) {
      std::erase_if(pending_, [](const auto& entry) { return entry.second.expired(); });
      continue;
    }
    lock.unlock();
    const auto tile = std::make_shared<const Result<Bytes>>(fetch_(job->key));
    lock.lock();
    job->outcome = {tile, clock_()};
    recent_.insert(job->key, job->outcome, kEntryBytes + (*tile ? (*tile)->size() : 0));
    pending_.erase(job->key);
    fetched_.notify_all();
  }
}

}  // namespace tellurion
