#include "render/drape/cell_store.h"

namespace tellurion {
namespace {

constexpr int kWidth = 1 << glsl::kStoreWidthBits;
constexpr int kLeastRows = 128;

int rowsOf(const BinnedTile::Sheet& sheet) {
  return static_cast<int>((sheet.cells.texels.size() + kWidth - 1) / kWidth);
}

void upload(gpu::CommandList& commands, const BinnedTile::Sheet& sheet, vk::Image image) {
  const std::span texels(sheet.cells.texels);
  const vk::DescriptorBufferInfo staged = commands.stage(std::as_bytes(texels));
  const auto copy = [&](std::uint32_t row, std::uint32_t columns, std::uint32_t rows) {
    if (columns == 0 || rows == 0) return;
    commands->copyBufferToImage(
        staged.buffer, image, vk::ImageLayout::eGeneral,
        vk::BufferImageCopy{.bufferOffset = staged.offset + sizeof(CellTexel) * row * kWidth,
                            .imageSubresource = {vk::ImageAspectFlagBits::eColor, 0, 0, 1},
                            .imageOffset = {0, sheet.storeRow + static_cast<int>(row), 0},
                            .imageExtent = {columns, rows, 1}});
  };
  const std::uint32_t count = gpu::countOf(texels);
  copy(0, kWidth, count / kWidth);
  copy(count / kWidth, count % kWidth, 1);
}

}  // namespace

void CellStore::hold(gpu::CommandList& commands, std::span<BinnedTile::Sheet* const> sheets) {
  int lacking = 0;
  int all = 0;
  for (const BinnedTile::Sheet* sheet : sheets) {
    all += rowsOf(*sheet);
    if (!holds(*sheet)) lacking += rowsOf(*sheet);
  }
  if (rowsUsed_ + lacking > rows_) {
    ++epoch_;
    rowsUsed_ = 0;
    const auto most = static_cast<int>(device_.limits().maxImageDimension2D);
    if (3 * all > 2 * rows_ && rows_ < most) {
      rows_ = std::clamp(2 * all, kLeastRows, most);
      texture_ = std::make_shared<gpu::Texture>(
          device_, gpu::TextureSpec{
                       vk::Format::eR32G32B32A32Uint,
                       {kWidth, rows_},
                       vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst});
      commands.transition(texture_->ref(), gpu::Use::kNothing, gpu::Use::kPool);
    }
  }
  if (texture_) commands.keepUntilDone(texture_);
  for (BinnedTile::Sheet* sheet : sheets) {
    if (holds(*sheet) || rowsUsed_ + rowsOf(*sheet) > rows_) continue;
    sheet->storeEpoch = epoch_;
    sheet->storeRow = rowsUsed_;
    rowsUsed_ += rowsOf(*sheet);
    upload(commands, *sheet, texture_->ref().image);
  }
}

}  // namespace tellurion
