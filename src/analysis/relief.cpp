#include "analysis/relief.h"

#include "base/in_parallel.h"
#include "base/vectorised.h"

namespace tellurion {
namespace {

constexpr int kRun = 256;

// The bounds of each column of a run, over the rows so far.
struct Columns {
  std::array<float, kRun> top, hasVoid, stepX, stepY, crestX, crestY;
};

// NaN leaves the bound as it is.
float greater(float bound, float value) {
  return value > bound ? value : bound;
}

// `row` can be read one before its start and one past its end.
TELLURION_VECTORISED void include(Columns& __restrict columns, const float* above, const float* row,
                                  const float* below, int count) {
  for (int x = 0; x < count; ++x) {
    const float height = row[x];
    columns.top[x] = greater(columns.top[x], height);
    columns.hasVoid[x] = greater(columns.hasVoid[x], std::isnan(height) ? 1.0F : 0.0F);
    columns.stepX[x] = greater(columns.stepX[x], std::abs(row[x + 1] - height));
    columns.stepY[x] = greater(columns.stepY[x], std::abs(below[x] - height));
    columns.crestX[x] = greater(columns.crestX[x], 2 * height - row[x - 1] - row[x + 1]);
    columns.crestY[x] = greater(columns.crestY[x], 2 * height - above[x] - below[x]);
  }
}

}  // namespace

Result<Relief> Relief::read(const Ground& ground, Window window, int threads,
                            const std::stop_token& stop) {
  auto heights = HeightWindow::read(ground, window, stop);
  if (!heights) return failure(heights);
  Relief relief(std::move(*heights));
  const glm::ivec2 blocks = (relief.heights_.size() + kBlock - 1) / kBlock;
  relief.blocks_ = {blocks.x, blocks.y};
  return inParallel(blocks.y, threads, stop,
                    [&](std::size_t row, const std::stop_token&) {
                      relief.measure(static_cast<int>(row));
                      return Result<>();
                    })
      .map([&] { return std::move(relief); });
}

void Relief::measure(int blockRow) {
  const glm::ivec2 size = heights_.size();
  for (int left = 0; left < size.x; left += kRun) {
    const int count = std::min(kRun, size.x - left);
    Columns columns{};
    columns.top.fill(Bounds().top);
    for (int y = blockRow * kBlock; y < std::min((blockRow + 1) * kBlock, size.y); ++y) {
      const float* row = heights_.row(y) + left;
      std::array<float, kRun + 2> padded;
      if (left == 0 || left + count == size.x) {
        std::copy_n(row, count, &padded[1]);
        padded[0] = row[left == 0 ? 0 : -1];
        padded[count + 1] = row[left + count == size.x ? count - 1 : count];
        row = &padded[1];
      }
      include(columns, heights_.row(std::max(y - 1, 0)) + left, row,
              heights_.row(std::min(y + 1, size.y - 1)) + left, count);
    }
    for (int x = 0; x < count; x += kBlock) {
      const auto most = [&](const std::array<float, kRun>& values) {
        float bound = values[x];
        for (int i = 1; i < kBlock; ++i) bound = greater(bound, values[x + i]);
        return bound;
      };
      blocks_.at((left + x) / kBlock, blockRow) = {most(columns.top),
                                                   most(columns.hasVoid),
                                                   {most(columns.stepX), most(columns.stepY)},
                                                   {most(columns.crestX), most(columns.crestY)}};
    }
  }
}

}  // namespace tellurion
