#include "engine/pack/source_pass.h"

#include <bit>
#include <list>

#include "io/pack/schema.h"

namespace tellurion {
namespace {

// Progress counts tiles. A chunk takes about a third as long as one.
constexpr int kChunksPerTile = 3;
constexpr int kChunksPerSweep = 16;

struct Task {
  const LayerJob* job;
  Block block;
};

// Each shard takes one stretch of the list, so that it reads one part of the source.
std::vector<Task> tasksOf(std::span<const LayerJob> jobs, Shard shard) {
  std::vector<Task> tasks;
  for (const LayerJob& job : jobs) {
    std::vector<Block> blocks = blocksOf(job.plan);
    if (job.inRows) {
      std::ranges::stable_sort(blocks, {}, [](const Block& block) {
        return std::tuple(block.root.face, block.root.level, block.root.y);
      });
    }
    for (const Block& block : blocks) tasks.push_back({&job, block});
  }
  const std::int64_t count = std::ssize(tasks);
  return {tasks.begin() + count * (shard.index - 1) / shard.count,
          tasks.begin() + count * shard.index / shard.count};
}

Result<> runTask(const Task& task, PackWriter& writer, Workshop& workshop) {
  const auto& [job, block] = task;
  const int tiles = std::popcount(block.wanted);
  if (writer.isDone(job->layer.id, tileId(block.root))) {
    workshop.meter().skip(tiles);
    return {};
  }
  workshop.meter().setStage(std::string(nameOf(job->layer.kind)));
  const BlockSite site{job->layer, writer, workshop};
  const Result<> built = job->copied        ? copyBlock(site, block, *job->copied)
                         : job->readHeights ? buildBlock(site, job->plan, block, job->readHeights)
                                            : buildBlock(site, job->plan, block, job->readColours);
  workshop.meter().advance(tiles);
  return built.and_then(
      [&] { return writer.markDone(task.job->layer.id, tileId(task.block.root)); });
}

// Copies the DEMs' own cells: while they are at hand for the tiles, and afterwards the rest.
class GridCopies {
 public:
  GridCopies(std::span<const LayerJob> jobs, Shard shard, PackWriter& writer, Workshop& workshop)
      : jobs_(jobs), writer_(writer), workshop_(workshop) {
    for (const LayerJob& job : jobs) {
      if (!job.layer.grid) continue;
      GridCopy& grid = grids_.emplace_back(job.layer.id, *job.layer.grid, shard, job.cells);
      job.cells->afterRead = [this, &grid](Window cells) {
        if (const auto copied = copy(grid, cells); !copied) workshop_.failWith(copied.error());
      };
    }
  }
  GridCopies(const GridCopies&) = delete;
  GridCopies& operator=(const GridCopies&) = delete;
  ~GridCopies() {
    for (const LayerJob& job : jobs_) {
      if (job.cells) job.cells->afterRead = {};
    }
  }

  std::uint64_t work() const {
    std::uint64_t chunks = 0;
    for (const GridCopy& grid : grids_) chunks += grid.count();
    return chunks / kChunksPerTile;
  }

  Result<> copyTheRest() {
    std::vector<std::pair<GridCopy*, Window>> sweeps;
    for (GridCopy& grid : grids_) {
      const Window range = grid.range();
      for (int y = range.y; y < range.y + range.height; ++y) {
        for (int x = range.x; x < range.x + range.width; x += kChunksPerSweep) {
          sweeps.emplace_back(&grid, Window{x * kPackChunkSize, y * kPackChunkSize,
                                            kChunksPerSweep * kPackChunkSize, kPackChunkSize});
        }
      }
    }
    return workshop_.inParallel(
        sweeps.size(), [&](std::size_t i) { return copy(*sweeps[i].first, sweeps[i].second); });
  }

 private:
  Result<> copy(GridCopy& grid, Window cells) {
    return grid.copyWithin(cells, writer_).map([&](int taken) {
      const std::uint64_t before = copied_.fetch_add(taken);
      workshop_.meter().advance((before + taken) / kChunksPerTile - before / kChunksPerTile);
    });
  }

  std::span<const LayerJob> jobs_;
  PackWriter& writer_;
  Workshop& workshop_;
  std::list<GridCopy> grids_;
  std::atomic<std::uint64_t> copied_ = 0;
};

}  // namespace

Result<> readSources(std::span<const LayerJob> jobs, Shard shard, PackWriter& writer,
                     Workshop& workshop, const ProgressSink& progress) {
  const std::vector<Task> tasks = tasksOf(jobs, shard);
  GridCopies grids(jobs, shard, writer, workshop);
  std::uint64_t work = grids.work();
  for (const Task& task : tasks) work += std::popcount(task.block.wanted);
  workshop.startMeter(progress, work);
  return workshop
      .inParallel(tasks.size(), [&](std::size_t i) { return runTask(tasks[i], writer, workshop); })
      .and_then([&] { return grids.copyTheRest(); });
}

}  // namespace tellurion
