#include "assets/dds.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "assets/texture_blocks.h"
#include "tiles/large_image.h"

namespace tellurion::assets {
namespace {

using Format = Texture::Format;

struct Layout {
  Format format = Format::kRgba;
  bool isSigned = false;
  std::size_t texelBytes = 4;  // These two are for kRgba.
  std::array<std::uint32_t, 4> masks{0xFF, 0xFF00, 0xFF0000, 0xFF000000};

  std::size_t bytesOf(glm::ivec2 size) const {
    if (format != Format::kRgba) size = (size + 3) / 4;
    return (format == Format::kRgba ? texelBytes : bytesOfBlock(format)) * size.x * size.y;
  }
};

struct Dds {
  Layout layout;
  glm::ivec2 size;
  std::vector<ByteSpan> mips;
};

bool isDds(ByteSpan file) {
  return file.size() >= 4 && std::memcmp(file.data(), "DDS ", 4) == 0;
}

std::uint32_t wordAt(ByteSpan bytes, std::size_t offset, std::size_t length = 4) {
  std::uint32_t word = 0;
  std::memcpy(&word, &bytes[offset], length);
  return word;
}

// By DXGI_FORMAT, in which each compressed format has three numbers in a row.
std::optional<Layout> layoutOfNumber(std::uint32_t number) {
  if (number >= 70 && number <= 84) {
    return Layout{static_cast<Format>(1 + (number - 70) / 3), number == 81 || number == 84};
  }
  if (number >= 94 && number <= 99)
    return Layout{number < 97 ? Format::kBc6 : Format::kBc7, number == 96};
  if (number >= 27 && number <= 29) return Layout();
  if (number == 87 || number == 90 || number == 91)
    return Layout{.masks = {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
  if (number == 88 || number == 92 || number == 93)
    return Layout{.masks = {0xFF0000, 0xFF00, 0xFF, 0}};
  if (number == 49) return Layout{.texelBytes = 2, .masks = {0xFF, 0xFF00, 0, 0}};
  if (number == 61) return Layout{.texelBytes = 1, .masks = {0xFF, 0xFF, 0xFF, 0}};
  return std::nullopt;
}

std::optional<Layout> layoutOfHeader(ByteSpan file) {
  constexpr std::uint32_t kHasAlpha = 1, kHasCode = 4, kIsGrey = 0x20000;
  constexpr std::array<std::pair<std::string_view, std::uint32_t>, 11> kCodes{{{"DXT1", 71},
                                                                               {"DXT2", 74},
                                                                               {"DXT3", 74},
                                                                               {"DXT4", 77},
                                                                               {"DXT5", 77},
                                                                               {"ATI1", 80},
                                                                               {"BC4U", 80},
                                                                               {"BC4S", 81},
                                                                               {"ATI2", 83},
                                                                               {"BC5U", 83},
                                                                               {"BC5S", 84}}};
  const std::uint32_t flags = wordAt(file, 80);
  if ((flags & kHasCode) != 0) {
    for (const auto& [code, number] : kCodes) {
      if (std::memcmp(&file[84], code.data(), 4) == 0) return layoutOfNumber(number);
    }
    return std::nullopt;
  }
  const bool grey = (flags & kIsGrey) != 0;
  const Layout layout{
      .texelBytes = wordAt(file, 88) / 8,
      .masks = {wordAt(file, 92), wordAt(file, grey ? 92 : 96), wordAt(file, grey ? 92 : 100),
                (flags & kHasAlpha) != 0 ? wordAt(file, 104) : 0}};
  return layout.texelBytes >= 1 && layout.texelBytes <= 4 ? std::optional(layout) : std::nullopt;
}

// Of a cube or an array it takes the first picture.
Result<Dds> parse(ByteSpan file) {
  const auto cutShort = fail(ErrorKind::kCorrupt, "the DDS file is cut short");
  if (file.size() < 128) return cutShort;
  const bool extended = std::memcmp(&file[84], "DX10", 4) == 0;
  std::size_t next = extended ? 148 : 128;
  if (file.size() < next) return cutShort;
  const auto layout = extended ? layoutOfNumber(wordAt(file, 128)) : layoutOfHeader(file);
  if (!layout)
    return fail(ErrorKind::kInvalid, "the DDS file is neither BC1 to BC7 nor of 8 bits a channel");
  Dds dds{*layout, glm::ivec2(wordAt(file, 16), wordAt(file, 12))};
  if (dds.size != glm::clamp(dds.size, 1, kMaxLargeImageSide)) {
    return fail(ErrorKind::kInvalid, "the DDS file is not 1 to {} texels a side",
                kMaxLargeImageSide);
  }
  const std::uint32_t most =
      std::bit_width(static_cast<std::uint32_t>(std::max(dds.size.x, dds.size.y)));
  for (int level = 0; level < static_cast<int>(std::clamp(wordAt(file, 28), 1U, most)); ++level) {
    const std::size_t bytes = layout->bytesOf(glm::max(dds.size >> level, 1));
    if (bytes > file.size() - next) break;
    dds.mips.push_back(file.subspan(next, bytes));
    next += bytes;
  }
  if (dds.mips.empty()) return cutShort;
  return dds;
}

Image imageOf(const Layout& layout, glm::ivec2 size, ByteSpan bytes) {
  Image image(size.x, size.y);
  if (layout.format == Format::kRgba) {
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
      const std::uint64_t word = wordAt(bytes, i * layout.texelBytes, layout.texelBytes);
      const auto of = [&](std::uint32_t mask, int otherwise) {
        return static_cast<std::uint8_t>(mask == 0 ? otherwise
                                                   : ((word & mask) * 255 + mask / 2) / mask);
      };
      const auto& [red, green, blue, alpha] = layout.masks;
      image.pixels[i] = {of(red, 0), of(green, 0), of(blue, 0), of(alpha, 255)};
    }
    return image;
  }
  for (int top = 0; top < size.y; top += 4) {
    for (int left = 0; left < size.x; left += 4) {
      const TexelBlock block = decodeBlock(layout.format, layout.isSigned, bytes.data());
      bytes = bytes.subspan(bytesOfBlock(layout.format));
      for (int y = 0; y < std::min(4, size.y - top); ++y) {
        std::copy_n(&block[std::size_t{4} * y], std::min(4, size.x - left),
                    &image.at(left, top + y));
      }
    }
  }
  return image;
}

Texture textureOf(const Dds& dds, const MapMeaning& meaning) {
  const Format format = dds.layout.format;
  if (dds.mips.size() == 1)
    return assets::textureOf(imageOf(dds.layout, dds.size, dds.mips[0]), meaning);
  const bool sampledAlike = !dds.layout.isSigned && format != Format::kRgba &&
                            format != Format::kBc4 && format != Format::kBc6;
  Texture texture{sampledAlike ? format : Format::kRgba, dds.size};
  for (int level = 0; level < std::ssize(dds.mips); ++level) {
    const Image image = sampledAlike
                            ? Image()
                            : imageOf(dds.layout, glm::max(dds.size >> level, 1), dds.mips[level]);
    const auto bytes =
        sampledAlike ? std::as_bytes(dds.mips[level]) : std::as_bytes(std::span(image.pixels));
    texture.mips.emplace_back(bytes.begin(), bytes.end());
  }
  return texture;
}

}  // namespace

Result<Texture> decodeTexture(ByteSpan file, const MapMeaning& meaning) {
  if (isDds(file)) return parse(file).map([&](const Dds& dds) { return textureOf(dds, meaning); });
  return decodeLargeImage(file).map(
      [&](Image image) { return assets::textureOf(std::move(image), meaning); });
}

Result<Image> decodeMap(ByteSpan file) {
  if (!isDds(file)) return decodeLargeImage(file);
  return parse(file).map([](const Dds& dds) { return imageOf(dds.layout, dds.size, dds.mips[0]); });
}

}  // namespace tellurion::assets
