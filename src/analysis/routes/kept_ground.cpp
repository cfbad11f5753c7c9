#include "analysis/routes/kept_ground.h"

namespace tellurion {
namespace {

constexpr int kShift = 8, kSide = 1 << kShift;

}  // namespace

Result<KeptGround::Block> KeptGround::blockAt(int x, int y, const std::stop_token& stop) const {
  const std::uint64_t key =
      std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(y);
  const std::lock_guard lock(mutex_);
  if (auto kept = blocks_.find(key)) return *kept;
  return HeightWindow::read(ground_, {x * kSide, y * kSide, kSide, kSide}, stop)
      .map([&](HeightWindow heights) {
        Block block = std::make_shared<const HeightWindow>(std::move(heights));
        blocks_.insert(key, block, sizeof(float) * kSide * kSide);
        return block;
      });
}

Result<> KeptGround::read(Window window, std::span<float> heights,
                          const std::stop_token& stop) const {
  for (int y = window.y >> kShift; y <= (window.y + window.height - 1) >> kShift; ++y) {
    for (int x = window.x >> kShift; x <= (window.x + window.width - 1) >> kShift; ++x) {
      const auto block = blockAt(x, y, stop);
      if (!block) return failure(block);
      const Window& own = (*block)->window();
      const Window part = common(window, own);
      for (int row = part.y; row < part.y + part.height; ++row) {
        std::copy_n((*block)->row(row - own.y) + (part.x - own.x), part.width,
                    &heights[static_cast<std::size_t>(row - window.y) * window.width +
                             (part.x - window.x)]);
      }
    }
  }
  return {};
}

}  // namespace tellurion
