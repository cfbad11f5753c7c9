#pragma once

#include <map>
#include <utility>

#include "base/files.h"
#include "gpu/command_list.h"

namespace tellurion {

// The pictures of ground images on the device, premultiplied and with mips.
class GroundPictures {
 public:
  explicit GroundPictures(const gpu::Device& device) : device_(device) {}

  // Decodes and uploads it on first use. Null if it is not a picture that can be read.
  std::shared_ptr<gpu::Texture> textureOf(gpu::CommandList& commands,
                                          const std::shared_ptr<const Bytes>& file);

  // Why it has no texture. It tells only once.
  std::string takeFault(const std::shared_ptr<const Bytes>& file) {
    return std::exchange(held_.at(file).fault, {});
  }

  // Frees those that have not been asked for since the last call, if they take much memory.
  void trim();

 private:
  struct Held {
    std::shared_ptr<gpu::Texture> texture;
    bool used;
    std::string fault;
  };

  const gpu::Device& device_;
  std::map<std::shared_ptr<const Bytes>, Held> held_;
};

}  // namespace tellurion
