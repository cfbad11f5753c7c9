#pragma once

#include <map>

#include "gpu/command_list.h"
#include "render/drape/sight_map.h"

namespace tellurion {

// The maps of rings' sensors on the device.
class SightTextures {
 public:
  explicit SightTextures(const gpu::Device& device) : device_(device) {}

  // Frees those that nothing else holds the map of.
  void trim();
  // Uploads it on first use. Before the drawing begins.
  void hold(gpu::CommandList& commands, const std::shared_ptr<const SightMap>& map);
  const gpu::Texture& of(const std::shared_ptr<const SightMap>& map) const {
    return *held_.find(map)->second;
  }

 private:
  const gpu::Device& device_;
  std::map<std::weak_ptr<const SightMap>, std::shared_ptr<gpu::Texture>, std::owner_less<>> held_;
};

}  // namespace tellurion
