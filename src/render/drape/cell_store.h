#pragma once

#include "gpu/command_list.h"
#include "render/drape/tile_bins.h"

namespace tellurion {

// The sheets on the device, in whole rows of one texture. New ones go after the last, and when it
// is full it starts again with those in view.
class CellStore {
 public:
  explicit CellStore(const gpu::Device& device)
      : device_(device), sampler_(gpu::makeSampler(device)) {}

  // Uploads those that it lacks. Should they outgrow the largest texture, the last are left out.
  void hold(gpu::CommandList& commands, std::span<BinnedTile::Sheet* const> sheets);
  bool holds(const BinnedTile::Sheet& sheet) const { return sheet.storeEpoch == epoch_; }

  vk::DescriptorImageInfo sampled() const {
    return {*sampler_, texture_->ref().view, vk::ImageLayout::eGeneral};
  }

 private:
  const gpu::Device& device_;
  vk::UniqueSampler sampler_;
  std::shared_ptr<gpu::Texture> texture_;
  int rows_ = 0, rowsUsed_ = 0;
  std::uint64_t epoch_ = 1;
};

}  // namespace tellurion
