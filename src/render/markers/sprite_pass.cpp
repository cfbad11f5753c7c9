#include "render/markers/sprite_pass.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <atomic>

#include "shaders/sprite.frag.h"
#include "shaders/sprite.vert.h"

namespace tellurion {
namespace {

// Clear pixels around each image, which a turned sprite's edge is filtered with.
constexpr int kBorder = 1;
// Shelves are a multiple of this high, so that images of like height share them.
constexpr int kShelfStep = 4;

struct SpriteVertex {
  glm::vec2 clip;
  glm::vec3 uvAndOpacity;
};

std::uint32_t newAtlasNumber() {
  static std::atomic<std::uint32_t> last;
  return ++last;
}

Image premultipliedInBorder(const Image& image) {
  Image bordered(image.width + 2 * kBorder, image.height + 2 * kBorder, {0, 0, 0, 0});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Rgba pixel = image.at(x, y);
      const auto scaled = [&](int value) {
        return static_cast<std::uint8_t>((value * pixel.a + 127) / 255);
      };
      bordered.at(x + kBorder, y + kBorder) = {scaled(pixel.r), scaled(pixel.g), scaled(pixel.b),
                                               pixel.a};
    }
  }
  return bordered;
}

}  // namespace

SpritePass::SpritePass(const gpu::Device& device)
    : device_(device),
      pipeline_(device,
                {.vertex = kSpriteVert,
                 .fragment = kSpriteFrag,
                 .attributes = {{"clip", vk::Format::eR32G32Sfloat, offsetof(SpriteVertex, clip)},
                                {"uvAndOpacity", vk::Format::eR32G32B32Sfloat,
                                 offsetof(SpriteVertex, uvAndOpacity)}},
                 .vertexBytes = sizeof(SpriteVertex),
                 .blend = gpu::Blend::kPremultiplied}),
      exact_(gpu::makeSampler(device)),
      filtered_(gpu::makeSampler(device, {vk::Filter::eLinear})),
      atlas_(newAtlasNumber()) {}

bool SpritePass::shelve(std::span<const Sprite> sprites, std::vector<const SpriteImage*>& added) {
  for (const Sprite& sprite : sprites) {
    const SpriteImage& image = *sprite.image;
    if (image.atlas == atlas_) continue;
    const glm::ivec2 size = image.size() + 2 * kBorder;
    const int height = (size.y + kShelfStep - 1) / kShelfStep * kShelfStep;
    auto shelf = std::ranges::find_if(shelves_, [&](const Shelf& other) {
      return other.height == height && other.used + size.x <= side_;
    });
    if (shelf == shelves_.end()) {
      const int top = shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height;
      if (top + height > side_ || size.x > side_) return false;
      shelf = shelves_.insert(shelf, {top, height, 0});
    }
    image.inAtlas = glm::ivec2(shelf->used, shelf->top) + kBorder;
    image.atlas = atlas_;
    shelf->used += size.x;
    added.push_back(&image);
  }
  return true;
}

void SpritePass::prepare(gpu::CommandList& commands, std::span<const Sprite> sprites,
                         glm::ivec2 picture) {
  batches_.clear();
  if (sprites.empty()) return;
  // A full atlas first drops what earlier frames left in it, and only then grows.
  std::vector<const SpriteImage*> added;
  for (bool fresh = shelves_.empty(); !shelve(sprites, added); fresh = true) {
    if (fresh) side_ *= 2;
    if (std::cmp_greater(side_, device_.limits().maxImageDimension2D)) {
      throw vk::OutOfDeviceMemoryError("the symbols and labels do not fit in one texture");
    }
    atlas_ = newAtlasNumber();
    shelves_.clear();
    added.clear();
  }
  if (!texture_ || texture_->spec().size.x != side_) {
    using Usage = vk::ImageUsageFlagBits;
    texture_ = std::make_shared<gpu::Texture>(
        device_, gpu::TextureSpec{vk::Format::eR8G8B8A8Unorm, glm::ivec2(side_),
                                  Usage::eSampled | Usage::eTransferDst});
    commands.transition(texture_->ref(), gpu::Use::kNothing, gpu::Use::kPool);
  }
  commands.keepUntilDone(texture_);
  for (const SpriteImage* image : added) {
    const Image texels = premultipliedInBorder(image->pixels);
    commands.copy(std::as_bytes(std::span(texels.pixels)), {texels.width, texels.height},
                  texture_->ref(), 0, 0, image->inAtlas - kBorder);
  }

  // Not instanced: a software driver runs its whole pipeline afresh for each instance.
  constexpr std::array<glm::vec2, 6> kCorners{{{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}};
  const glm::vec2 toClip = 2.0F / glm::vec2(picture);
  std::vector<SpriteVertex> vertices;
  vertices.reserve(sprites.size() * kCorners.size());
  for (const Sprite& sprite : sprites) {
    const bool turned = sprite.right != glm::vec2(1, 0) || sprite.down != glm::vec2(0, 1);
    if (batches_.empty() || batches_.back().turned != turned) batches_.push_back({0, turned});
    batches_.back().vertices += kCorners.size();
    const float fringe = turned ? 0.5F : 0;
    for (const glm::vec2 corner : kCorners) {
      const glm::vec2 texel = corner * (glm::vec2(sprite.image->size()) + 2 * fringe) - fringe;
      const glm::vec2 pixel = sprite.topLeft + sprite.right * texel.x + sprite.down * texel.y;
      vertices.push_back({pixel * toClip - 1.0F,
                          {(glm::vec2(sprite.image->inAtlas) + texel) / static_cast<float>(side_),
                           sprite.opacity}});
    }
  }
  vertices_ = commands.stage(std::as_bytes(std::span(vertices)));
}

void SpritePass::record(gpu::CommandList& commands) {
  if (batches_.empty()) return;
  pipeline_.bind(commands);
  const auto sampledBy = [&](vk::Sampler sampler) {
    return pipeline_.describe(commands,
                              {{"atlas", vk::DescriptorImageInfo{sampler, texture_->ref().view,
                                                                 vk::ImageLayout::eGeneral}}});
  };
  const std::array sets{sampledBy(*exact_), sampledBy(*filtered_)};
  commands->bindVertexBuffers(0, vertices_.buffer, vertices_.offset);
  std::uint32_t first = 0;
  for (const Batch& batch : batches_) {
    pipeline_.use(commands, sets[batch.turned]);
    commands->draw(batch.vertices, 1, first, 0);
    first += batch.vertices;
  }
}

}  // namespace tellurion
