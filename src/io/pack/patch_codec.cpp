#include "io/pack/patch_codec.h"

#include "base/vectorised.h"
#include "io/pack/blob.h"
#include "io/pack/integer_codec.h"
#include "tiles/blend.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

// Other values of the mask are shares, signed as in Patch.
constexpr std::int8_t kMaskOutside = 0, kMaskFull = 126, kMaskVoid = -127;

struct HeightHeader {
  HeightSummary summary;
  std::uint32_t masked;
  double step;  // 0 if the integers are the floats' own bits.
};

// Most DEMs hold multiples of one of these: metres, feet, their decimals, or Terrarium's step.
constexpr std::array kExactSteps{1.0, 0.25, 0.1, 0.3048, 0.01, 1.0 / 256, 0.001};
constexpr double kLargestMultiple = 1 << 30;

// Keeps the order of floats, and is its own inverse.
std::int32_t ordered(std::int32_t bits) {
  return bits ^ (bits >> 31 & 0x7fffffff);
}

float heightOf(std::int32_t integer, double step) {
  return step > 0 ? static_cast<float>(integer * step) : std::bit_cast<float>(ordered(integer));
}

// Floats are compared as integers here, as only those reductions vectorise.
TELLURION_VECTORISED HeightSummary rangeOf(std::span<const float> heights) {
  std::int32_t lowest = INT32_MAX, highest = INT32_MIN;
  for (const float height : heights) {
    const std::int32_t bits = ordered(std::bit_cast<std::int32_t>(height));
    lowest = std::min(lowest, bits);
    highest = std::max(highest, bits);
  }
  return {heightOf(lowest, 0), heightOf(highest, 0), 0};
}

// Gives the largest error.
TELLURION_VECTORISED float quantise(std::span<const float> heights, double step,
                                    std::int32_t* __restrict integers) {
  const double inverse = 1 / step;
  std::int32_t worst = 0;
  for (std::size_t i = 0; i < heights.size(); ++i) {
    const double multiple = heights[i] * inverse;
    integers[i] = static_cast<std::int32_t>(multiple + std::copysign(0.5, multiple));
    const float error = std::abs(static_cast<float>(integers[i] * step) - heights[i]);
    worst = std::max(worst, std::bit_cast<std::int32_t>(error));
  }
  return std::bit_cast<float>(worst);
}

// Sets the header's step and error.
void toIntegers(std::span<const float> heights, double step, HeightHeader& header,
                std::int32_t* integers) {
  const float largest = std::max(-header.summary.lowest, header.summary.highest);
  const auto fits = [&](double candidate) { return largest < kLargestMultiple * candidate; };
  if (step > 0 && fits(step)) {
    header.step = step;
    header.summary.error = quantise(heights, step, integers);
    return;
  }
  const std::span start = heights.first(std::min<std::size_t>(heights.size(), 256));
  for (const double exact : kExactSteps) {
    header.step = exact;
    if (fits(exact) && quantise(start, exact, integers) == 0 &&
        quantise(heights, exact, integers) == 0) {
      return;
    }
  }
  header.step = 0;
  std::ranges::transform(heights, integers,
                         [](float height) { return ordered(std::bit_cast<std::int32_t>(height)); });
}

std::vector<std::int8_t> maskOf(const Patch<float>& patch) {
  std::vector<std::int8_t> mask(patch.texels.pixels.size());
  for (std::size_t i = 0; i < mask.size(); ++i) {
    const float height = patch.texels.pixels[i];
    const float share = patch.shares.empty() ? 1 : patch.shares.pixels[i];
    const float size = std::max(1.0F, std::abs(share) * kMaskFull + 0.5F);
    mask[i] = isKnown(height)      ? static_cast<std::int8_t>(std::copysign(size, share))
              : std::isnan(height) ? kMaskVoid
                                   : kMaskOutside;
  }
  return mask;
}

void applyMask(std::span<const std::int8_t> mask, Patch<float>& patch) {
  patch.shares = {patch.area.width, patch.area.height};
  for (std::size_t i = 0; i < mask.size(); ++i) {
    float& height = patch.texels.pixels[i];
    height = mask[i] == kMaskVoid ? kVoidHeight : mask[i] == kMaskOutside ? kOutsideHeight : height;
    patch.shares.pixels[i] = mask[i] == kMaskVoid ? 0 : static_cast<float>(mask[i]) / kMaskFull;
  }
}

// JPEG would smear the black of clear pixels over their neighbours, so they take the nearest colour
// in their row, or else the nearest row's.
void spreadColours(Image& image) {
  const auto spread = [](auto first, auto end, auto known, auto copy) {
    auto from = std::find_if(first, end, known);
    for (auto to = first; from != end && to != end; ++to) {
      if (known(*to)) {
        from = to;
      } else {
        copy(*from, *to);
      }
    }
  };
  std::vector<std::span<Rgba>> rows;
  for (int y = 0; y < image.height; ++y) {
    const std::span<Rgba> row = rows.emplace_back(image.row(y));
    spread(
        row.begin(), row.end(), [](Rgba colour) { return isKnown(colour); },
        [](Rgba from, Rgba& to) { to = from; });
  }
  spread(
      rows.begin(), rows.end(), [](std::span<Rgba> row) { return isKnown(row[0]); },
      [](std::span<Rgba> from, std::span<Rgba> to) { std::ranges::copy(from, to.begin()); });
}

}  // namespace

Bytes encodeHeightPatch(const Patch<float>& patch, double step) {
  const bool solid = isSolid(patch.texels);
  std::span<const float> heights = patch.texels.pixels;
  // Unknown heights take the value of a known one.
  const auto known = std::ranges::find_if(heights, [](float height) { return isKnown(height); });
  const auto fillerIndex = known == heights.end() ? 0 : known - heights.begin();
  std::vector<float> filled;
  if (!solid) {
    const float filler = known == heights.end() ? 0 : *known;
    filled.resize(heights.size());
    std::ranges::transform(heights, filled.begin(),
                           [filler](float height) { return isKnown(height) ? height : filler; });
    heights = filled;
  }

  const bool masked =
      !solid || std::ranges::any_of(patch.shares.pixels, [](float share) { return share != 1; });
  HeightHeader header{rangeOf(heights), masked ? 1U : 0U, 0};
  Raster<std::int32_t> integers(patch.texels.width, patch.texels.height);
  toIntegers(heights, step, header, integers.pixels.data());
  header.summary.lowest -= header.summary.error;
  header.summary.highest += header.summary.error;

  Bytes blob;
  append(blob, header);
  appendIntegers(blob, integers,
                 solid ? std::nullopt : std::optional(integers.pixels[fillerIndex]));
  if (masked) appendFrame(blob, bytesOf(maskOf(patch)));
  return blob;
}

template <>
std::optional<Patch<float>> decodePatch(ByteSpan blob, Window area) {
  HeightHeader header{};
  Raster<std::int32_t> integers(area.width, area.height);
  if (!take(blob, header) || !takeIntegers(blob, integers)) return std::nullopt;
  Patch<float> patch{area, {area.width, area.height}};
  std::ranges::transform(
      integers.pixels, patch.texels.pixels.begin(),
      [step = header.step](std::int32_t value) { return heightOf(value, step); });
  if (header.masked == 0) return patch;
  std::vector<std::int8_t> mask(integers.pixels.size());
  if (!takeFrame(blob, mask)) return std::nullopt;
  applyMask(mask, patch);
  return patch;
}

Result<Bytes> encodeColourPatch(const Patch<Rgba>& patch) {
  if (isSolid(patch.texels)) return encodeJpeg(patch.texels, kJpegQuality, Chroma::kHalved);
  Bytes blob, alpha(patch.texels.pixels.size());
  std::ranges::transform(patch.texels.pixels, alpha.begin(), &Rgba::a);
  appendFrame(blob, alpha);
  Image colours = patch.texels;
  spreadColours(colours);
  return encodeJpeg(colours, kJpegQuality, Chroma::kHalved).map([&](const Bytes& jpeg) {
    blob.insert(blob.end(), jpeg.begin(), jpeg.end());
    return blob;
  });
}

template <>
std::optional<Patch<Rgba>> decodePatch(ByteSpan blob, Window area) {
  Bytes alpha;
  constexpr std::uint8_t kJpegStart = 0xff;
  if (!blob.empty() && blob[0] != kJpegStart) {
    alpha.resize(static_cast<std::size_t>(area.width) * area.height);
    if (!takeFrame(blob, alpha)) return std::nullopt;
  }
  Result<Image> image = decodeImage(blob);
  if (!image || image->width != area.width || image->height != area.height) return std::nullopt;
  for (std::size_t i = 0; i < alpha.size(); ++i) image->pixels[i].a = alpha[i];
  return Patch<Rgba>{area, std::move(*image)};
}

template <class Pixel>
Bytes encodeRawPatch(const Patch<Pixel>& patch) {
  Bytes blob;
  appendFrame(blob, bytesOf(patch.texels.pixels));
  if (!patch.shares.empty()) appendFrame(blob, bytesOf(patch.shares.pixels));
  return blob;
}

template <class Pixel>
std::optional<Patch<Pixel>> decodeRawPatch(ByteSpan blob, Window area) {
  Patch<Pixel> patch{area, {area.width, area.height}};
  if (!takeFrame(blob, patch.texels.pixels)) return std::nullopt;
  if (blob.empty()) return patch;
  patch.shares = {area.width, area.height};
  if (!takeFrame(blob, patch.shares.pixels)) return std::nullopt;
  return patch;
}

template Bytes encodeRawPatch(const Patch<float>&);
template Bytes encodeRawPatch(const Patch<Rgba>&);
template std::optional<Patch<float>> decodeRawPatch(ByteSpan, Window);
template std::optional<Patch<Rgba>> decodeRawPatch(ByteSpan, Window);

}  // namespace tellurion
