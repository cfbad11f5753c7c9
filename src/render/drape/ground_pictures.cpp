#include "render/drape/ground_pictures.h"

#include <algorithm>
#include <bit>

#include "tiles/large_image.h"

namespace tellurion {
namespace {

constexpr std::size_t kMaxIdleTexels = std::size_t{32} << 20;

void premultiply(Image& image) {
  for (Rgba& pixel : image.pixels) {
    for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
      *channel = static_cast<std::uint8_t>((*channel * pixel.a + 127) / 255);
    }
  }
}

// Each pixel is the mean of those that it covers, wholly or in part.
Image reduced(const Image& image, int width, int height) {
  Image small(std::max(width, 1), std::max(height, 1));
  for (int y = 0; y < small.height; ++y) {
    const int top = y * image.height / small.height;
    const int bottom = ((y + 1) * image.height + small.height - 1) / small.height;
    for (int x = 0; x < small.width; ++x) {
      const int left = x * image.width / small.width;
      const int right = ((x + 1) * image.width + small.width - 1) / small.width;
      const int count = (bottom - top) * (right - left);
      std::array<int, 4> sum{};
      for (int row = top; row < bottom; ++row) {
        for (const Rgba pixel : image.row(row).subspan(left, right - left)) {
          sum = {sum[0] + pixel.r, sum[1] + pixel.g, sum[2] + pixel.b, sum[3] + pixel.a};
        }
      }
      const auto mean = [&](int total) {
        return static_cast<std::uint8_t>((total + count / 2) / count);
      };
      small.at(x, y) = {mean(sum[0]), mean(sum[1]), mean(sum[2]), mean(sum[3])};
    }
  }
  return small;
}

std::shared_ptr<gpu::Texture> upload(const gpu::Device& device, gpu::CommandList& commands,
                                     Image image) {
  premultiply(image);
  if (std::max(image.width, image.height) > kMaxImageSide) {
    image =
        reduced(image, std::min(image.width, kMaxImageSide), std::min(image.height, kMaxImageSide));
  }
  const auto levels = static_cast<std::uint32_t>(
      std::bit_width(static_cast<unsigned>(std::max(image.width, image.height))));
  auto texture = std::make_shared<gpu::Texture>(
      device, gpu::TextureSpec{
                  .format = vk::Format::eR8G8B8A8Unorm,
                  .size = {image.width, image.height},
                  .usage = vk::ImageUsageFlagBits::eSampled | vk::ImageUsageFlagBits::eTransferDst,
                  .mipLevels = levels});
  commands.transition(texture->ref(), gpu::Use::kNothing, gpu::Use::kPool);
  for (std::uint32_t level = 0; level < levels; ++level) {
    if (level > 0) image = reduced(image, image.width / 2, image.height / 2);
    commands.copy(std::as_bytes(std::span(image.pixels)), {image.width, image.height},
                  texture->ref(), 0, level);
  }
  return texture;
}

}  // namespace

std::shared_ptr<gpu::Texture> GroundPictures::textureOf(gpu::CommandList& commands,
                                                        const std::shared_ptr<const Bytes>& file) {
  const auto [place, fresh] = held_.try_emplace(file);
  Held& held = place->second;
  if (fresh) {
    if (auto image = decodeLargeImage(*file)) {
      held.texture = upload(device_, commands, std::move(*image));
    } else {
      held.fault = image.error().message;
    }
  }
  if (!held.used && held.texture) commands.keepUntilDone(held.texture);
  held.used = true;
  return held.texture;
}

void GroundPictures::trim() {
  std::size_t idleTexels = 0;
  for (auto place = held_.begin(); place != held_.end();) {
    Held& held = place->second;
    const bool idle = !std::exchange(held.used, false);
    if (idle && held.texture) {
      const glm::ivec2 size = held.texture->spec().size;
      idleTexels += static_cast<std::size_t>(size.x) * size.y;
    }
    place = idle && idleTexels > kMaxIdleTexels ? held_.erase(place) : std::next(place);
  }
}

}  // namespace tellurion
