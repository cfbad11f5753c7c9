#include "tiles/codecs.h"

#include <gmock/gmock.h>
#include <spng.h>
#include <webp/encode.h>

#include <random>

#include "testing/support.h"
#include "tiles/earth_file.h"
#include "tiles/plain_png.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

Image noise(int width, int height, bool opaque) {
  std::mt19937 random(1);
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  Image image(width, height);
  for (Rgba& pixel : image.pixels) {
    // Few values, so that the Paeth predictor meets ties.
    pixel = {byte(), static_cast<std::uint8_t>(byte() & 3), byte(),
             opaque ? std::uint8_t{255} : byte()};
  }
  return image;
}

struct PngOptions {
  std::uint8_t colourType = SPNG_COLOR_TYPE_TRUECOLOR;
  int filters = SPNG_FILTER_CHOICE_ALL;
  std::uint8_t interlace = 0;
  spng_trns* key = nullptr;
};

// Written by libspng, from the first channels of each pixel.
Bytes pngOf(const Image& image, PngOptions options) {
  const int channels = options.colourType == 0 ? 1 : options.colourType == 2 ? 3 : 4;
  Bytes raw;
  for (const Rgba& pixel : image.pixels) {
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(pixel);
    std::copy_n(bytes.begin(), channels, std::back_inserter(raw));
  }
  spng_ctx* png = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_ihdr header{static_cast<std::uint32_t>(image.width),
                   static_cast<std::uint32_t>(image.height),
                   8,
                   options.colourType,
                   0,
                   0,
                   options.interlace};
  spng_set_option(png, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_option(png, SPNG_FILTER_CHOICE, options.filters);
  spng_set_ihdr(png, &header);
  if (options.key != nullptr) spng_set_trns(png, options.key);
  EXPECT_EQ(spng_encode_image(png, raw.data(), raw.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int error = 0;
  auto* data = static_cast<std::uint8_t*>(spng_get_png_buffer(png, &size, &error));
  Bytes bytes(data, data + size);
  std::free(data);
  spng_ctx_free(png);
  return bytes;
}

Bytes webpOf(const Image& image) {
  std::uint8_t* data = nullptr;
  const std::size_t size =
      WebPEncodeLosslessRGBA(&image.pixels[0].r, image.width, image.height, 4 * image.width, &data);
  Bytes bytes(data, data + size);
  WebPFree(data);
  return bytes;
}

TEST(Codecs, PlainPngMatchesLibspngUnderEveryFilter) {
  for (const bool opaque : {true, false}) {
    const Image image = noise(131, 67, opaque);
    for (const int filter :
         {SPNG_FILTER_CHOICE_NONE, SPNG_FILTER_CHOICE_SUB, SPNG_FILTER_CHOICE_UP,
          SPNG_FILTER_CHOICE_AVG, SPNG_FILTER_CHOICE_PAETH, SPNG_FILTER_CHOICE_ALL}) {
      Image decoded(image.width, image.height);
      const std::uint8_t type =
          opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
      ASSERT_TRUE(decodePlainPng(pngOf(image, {type, filter}), decoded));
      EXPECT_TRUE(decoded == image) << filter;
    }
  }
}

TEST(Codecs, ReadsInterlacedGreyAndColourKeyedPngs) {
  const Image image = noise(19, 23, true);
  const Rgba first = image.pixels[0];
  EXPECT_TRUE(valueOf(decodeImage(pngOf(image, {.interlace = 1}))) == image);
  EXPECT_EQ(valueOf(decodeImage(pngOf(image, {.colourType = 0}))).pixels[0],
            (Rgba{first.r, first.r, first.r, 255}));
  spng_trns key{.red = first.r, .green = first.g, .blue = first.b};
  const Image keyed = valueOf(decodeImage(pngOf(image, {.key = &key})));
  EXPECT_EQ(keyed.pixels[0].a, 0);
  EXPECT_EQ(keyed.pixels[1], image.pixels[1]);
}

TEST(Codecs, RoundTrips) {
  const Image translucent = noise(40, 30, false), opaque = noise(40, 30, true);
  EXPECT_TRUE(valueOf(decodeImage(valueOf(encodePng(translucent)))) == translucent);
  EXPECT_TRUE(valueOf(decodeImage(webpOf(opaque))) == opaque);
  const Rgba read =
      valueOf(decodeImage(valueOf(encodeJpeg({16, 9, {200, 100, 50, 255}}, 90)))).at(15, 8);
  EXPECT_NEAR(read.r, 200, 2);
  EXPECT_NEAR(read.g, 100, 2);
  EXPECT_NEAR(read.b, 50, 2);
  EXPECT_EQ(read.a, 255);
}

TEST(Codecs, DataCutShortIsAnError) {
  const Image image = noise(24, 24, true);
  for (const Bytes& whole : {pngOf(image, {}), valueOf(encodeJpeg(image, 90)), webpOf(image)}) {
    // The last bytes hold no pixels.
    for (std::size_t size = 0; size + 20 < whole.size(); size += 7) {
      const Bytes cut(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size));
      EXPECT_EQ(errorOf(decodeImage(cut)).kind, ErrorKind::kCorrupt) << size;
    }
  }
}

TEST(Codecs, AFlippedBitInAPngIsAnError) {
  Bytes bytes = pngOf(noise(24, 24, true), {});
  bytes[bytes.size() / 2] ^= 4;
  EXPECT_EQ(errorOf(decodeImage(bytes)).kind, ErrorKind::kCorrupt);
}

TEST(Codecs, RefusesPicturesPastTheLimit) {
  EXPECT_EQ(valueOf(decodeImage(pngOf(Image(4096, 1), {}))).width, 4096);
  const Image wide(4097, 1, {0, 0, 0, 255});
  for (const Bytes& bytes : {pngOf(wide, {}), valueOf(encodeJpeg(wide, 50)), webpOf(wide)}) {
    EXPECT_THAT(errorOf(decodeImage(bytes)).message, HasSubstr("4096"));
  }
}

TEST(Codecs, WholeNumbersRoundTrip) {
  std::mt19937 random(2);
  Raster<float> values(37, 21);
  for (float& value : values.pixels) value = static_cast<float>(random() % 20000) - 11000;
  for (const Raster<float>& chunk : {values, Raster<float>(37, 21, -300)}) {
    const Bytes bytes = encodeWholeNumbers(chunk);
    EXPECT_EQ(valueOf(decodeWholeNumbers(bytes, 37, 21)), chunk);
    EXPECT_FALSE(decodeWholeNumbers(ByteSpan(bytes).first(bytes.size() - 1), 37, 21));
  }
}

}  // namespace
}  // namespace tellurion
