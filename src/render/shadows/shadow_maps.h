#pragma once

#include <functional>

#include "gpu/command_list.h"
#include "render/shadows/cascades.h"

namespace tellurion {

// The layers of one depth image, each holding a cascade's window in its top left corner. A layer is
// drawn again only when its cascade or its casters change.
class ShadowMaps {
 public:
  explicit ShadowMaps(const gpu::Device& device) : device_(device) {}

  // Call it in every frame, with no drawing open. With no cascades it keeps what it has.
  void fit(gpu::CommandList& commands, std::span<const Cascade> cascades, int side);

  // `draw` is called with the drawing open, unless the layer holds these very casters already.
  // Null casters are always drawn.
  void update(gpu::CommandList& commands, const Cascade& cascade,
              const std::shared_ptr<const void>& casters, const std::function<void()>& draw);

  gpu::ImageRef image() const { return images_->texture.ref(); }
  std::size_t layerOf(const Cascade& cascade) const { return cascade.number % held_.size(); }

 private:
  struct Images {
    gpu::Texture texture;
    std::vector<vk::UniqueImageView> layers;
  };
  struct Held {
    Cascade cascade;
    std::weak_ptr<const void> casters;
  };

  const gpu::Device& device_;
  std::shared_ptr<Images> images_;
  std::vector<Held> held_;  // By layer.
};

}  // namespace tellurion
