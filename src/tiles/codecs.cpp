#include "tiles/codecs.h"

#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "tiles/large_image.h"
#include "tiles/plain_png.h"

namespace tellurion {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;
using JpegContext = std::unique_ptr<void, decltype(&tjDestroy)>;

bool hasAt(ByteSpan bytes, std::size_t offset, std::string_view signature) {
  return bytes.size() >= offset + signature.size() &&
         std::ranges::equal(bytes.subspan(offset, signature.size()), signature, {}, {},
                            [](char letter) { return static_cast<std::uint8_t>(letter); });
}

Result<Image> blankImage(std::int64_t width, std::int64_t height, int mostSide) {
  if (width < 1 || height < 1) return fail(ErrorKind::kCorrupt, "it holds no picture");
  if (width > mostSide || height > mostSide) {
    return fail(ErrorKind::kInvalid, "it is {} × {} pixels, and the limit is {} a side", width,
                height, mostSide);
  }
  return Image(static_cast<int>(width), static_cast<int>(height));
}

std::uint8_t* bytesOf(Image& image) {
  return reinterpret_cast<std::uint8_t*>(image.pixels.data());
}

tl::unexpected<Error> damaged(std::string_view format, std::string_view cause) {
  return fail(ErrorKind::kCorrupt, "its {} data is damaged or cut short ({})", format, cause);
}

Result<Image> decodePng(ByteSpan bytes, int mostSide) {
  const PngContext png(spng_ctx_new(0), spng_ctx_free);
  spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
  spng_ihdr header{};
  if (const int error = spng_get_ihdr(png.get(), &header)) {
    return damaged("PNG", spng_strerror(error));
  }
  Result<Image> image = blankImage(header.width, header.height, mostSide);
  if (!image || decodePlainPng(bytes, *image)) return image;
  if (const int error = spng_decode_image(png.get(), bytesOf(*image), image->bytes(),
                                          SPNG_FMT_RGBA8, SPNG_DECODE_TRNS)) {
    return damaged("PNG", spng_strerror(error));
  }
  return image;
}

Result<Image> decodeJpeg(ByteSpan bytes, int mostSide) {
  const JpegContext jpeg(tjInitDecompress(), tjDestroy);
  int width = 0, height = 0, subsampling = 0, colourSpace = 0;
  if (tjDecompressHeader3(jpeg.get(), bytes.data(), bytes.size(), &width, &height, &subsampling,
                          &colourSpace) != 0) {
    return damaged("JPEG", tjGetErrorStr2(jpeg.get()));
  }
  Result<Image> image = blankImage(width, height, mostSide);
  if (!image) return image;
  // To libjpeg, data that ends early is only a warning.
  if (tjDecompress2(jpeg.get(), bytes.data(), bytes.size(), bytesOf(*image), width, 0, height,
                    TJPF_RGBA, TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS) != 0) {
    return damaged("JPEG", tjGetErrorStr2(jpeg.get()));
  }
  return image;
}

Result<Image> decodeWebp(ByteSpan bytes, int mostSide) {
  int width = 0, height = 0;
  if (WebPGetInfo(bytes.data(), bytes.size(), &width, &height) == 0) {
    return damaged("WebP", "bad header");
  }
  Result<Image> image = blankImage(width, height, mostSide);
  if (!image) return image;
  if (WebPDecodeRGBAInto(bytes.data(), bytes.size(), bytesOf(*image), image->bytes(),
                         width * static_cast<int>(sizeof(Rgba))) == nullptr) {
    return damaged("WebP", "bad pixels");
  }
  return image;
}

Result<Image> decodeAny(ByteSpan bytes, int mostSide) {
  if (hasAt(bytes, 0, "\x89PNG")) return decodePng(bytes, mostSide);
  if (hasAt(bytes, 0, "\xff\xd8")) return decodeJpeg(bytes, mostSide);
  if (hasAt(bytes, 0, "RIFF") && hasAt(bytes, 8, "WEBP")) return decodeWebp(bytes, mostSide);
  if (bytes.empty()) return fail(ErrorKind::kCorrupt, "it is empty");
  return fail(ErrorKind::kCorrupt, "it is not a PNG, JPEG or WebP picture");
}

}  // namespace

Result<Image> decodeImage(ByteSpan bytes) {
  return decodeAny(bytes, kMaxImageSide);
}

Result<Image> decodeLargeImage(ByteSpan bytes) {
  return decodeAny(bytes, kMaxLargeImageSide);
}

Result<Bytes> encodePng(const Image& image) {
  const PngContext png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header{.width = static_cast<std::uint32_t>(image.width),
                   .height = static_cast<std::uint32_t>(image.height),
                   .bit_depth = 8,
                   .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
  spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
  // Several times as fast as zlib's default, for a tenth more bytes.
  spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3);
  int error = spng_set_ihdr(png.get(), &header);
  if (error == 0) {
    error = spng_encode_image(png.get(), image.pixels.data(), image.bytes(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE);
  }
  std::size_t size = 0;
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> buffer(
      static_cast<std::uint8_t*>(error == 0 ? spng_get_png_buffer(png.get(), &size, &error)
                                            : nullptr),
      std::free);
  if (error != 0) return fail(ErrorKind::kInvalid, "PNG encoding failed: {}", spng_strerror(error));
  return Bytes(buffer.get(), buffer.get() + size);
}

Result<Bytes> encodeJpeg(const Image& image, int quality, Chroma chroma) {
  const JpegContext jpeg(tjInitCompress(), tjDestroy);
  unsigned char* data = nullptr;
  unsigned long size = 0;
  const int status =
      tjCompress2(jpeg.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()),
                  image.width, 0, image.height, TJPF_RGBA, &data, &size,
                  chroma == Chroma::kFull ? TJSAMP_444 : TJSAMP_420, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> buffer(data, tjFree);
  if (status != 0) {
    return fail(ErrorKind::kInvalid, "JPEG encoding failed: {}", tjGetErrorStr2(jpeg.get()));
  }
  return Bytes(data, data + size);
}

}  // namespace tellurion
