#include "apps/cli/option_values.h"

#include "base/text.h"
#include "engine/quantities.h"
#include "geo/tile_key.h"

namespace tellurion {
namespace {

constexpr int kMaxPictureSide = 65'000;
constexpr int kMaxFrames = 1'000'000;
constexpr double kFarthestMetres = 1.496e14;
constexpr double kDeepestMetres = -1e6;  // Leaves room for an exaggerated sea floor.

std::optional<glm::dvec2> wholePairIn(std::string_view text, char separator) {
  const std::size_t middle = text.find(separator);
  if (middle == std::string_view::npos) return std::nullopt;
  const auto x = numberIn<std::uint64_t>(text.substr(0, middle));
  const auto y = numberIn<std::uint64_t>(text.substr(middle + 1));
  if (!x || !y) return std::nullopt;
  return glm::dvec2(*x, *y);
}

}  // namespace

Result<std::string> parseText(std::string_view text) {
  if (text.empty()) return fail(ErrorKind::kUsage, "It is empty.");
  return std::string(text);
}

Result<int> parseWholeNumber(std::string_view text, int lowest, int highest) {
  const auto number = numberIn<int>(text);
  if (number && *number >= lowest && *number <= highest) return *number;
  return fail(ErrorKind::kUsage, "'{}' is not a whole number from {} to {}.", text, lowest,
              highest);
}

Result<std::uint32_t> parseLevel(std::string_view text) {
  return parseWholeNumber(text, 0, kMaxLevel).map([](int level) { return std::uint32_t(level); });
}

Result<Bounds> parseBounds(std::string_view text) {
  std::vector<double> edges;
  for (std::size_t from = 0; from <= text.size();) {
    const std::size_t comma = std::min(text.find(',', from), text.size());
    edges.push_back(numberIn(text.substr(from, comma - from)).value_or(NAN));
    from = comma + 1;
  }
  if (edges.size() == 4 && std::abs(edges[0]) <= 180 && std::abs(edges[2]) <= 180 &&
      edges[0] != edges[2] && -90 <= edges[1] && edges[1] < edges[3] && edges[3] <= 90) {
    return Bounds::between(edges[0], edges[1], edges[2], edges[3]);
  }
  return fail(ErrorKind::kUsage,
              "'{}' is not a box. Give west,south,east,north in degrees, such as 11,47,12,48.",
              text);
}

Result<double> parseNumber(std::string_view text, double lowest, double highest) {
  const auto number = numberIn(text);
  if (number && *number >= lowest && *number <= highest) return *number;
  return fail(ErrorKind::kUsage, "'{}' is not a number from {} to {}.", text, lowest, highest);
}

Result<int> parseFrames(std::string_view text) {
  return parseWholeNumber(text, 1, kMaxFrames);
}

Result<double> parseRange(std::string_view text) {
  auto metres = parseLength(text);
  if (!metres || (*metres > 0 && *metres <= kFarthestMetres)) return metres;
  return fail(ErrorKind::kUsage, "'{}' must be above 0 and at most 1000 au.", text);
}

Result<StatedHeight> parseAltitude(std::string_view text) {
  auto height = parseHeight(text, Datum::kSeaLevel);
  if (!height || (height->metres >= kDeepestMetres && height->metres <= kFarthestMetres)) {
    return height;
  }
  return fail(ErrorKind::kUsage, "'{}' must be from -1000 km to 1000 au.", text);
}

Result<glm::ivec2> parseSize(std::string_view text) {
  const auto size = wholePairIn(lowerCase(text), 'x');
  if (!size || size->x < 1 || size->y < 1) {
    return fail(ErrorKind::kUsage, "'{}' is not a size in pixels, such as 1280x720.", text);
  }
  if (size->x > kMaxPictureSide || size->y > kMaxPictureSide) {
    return fail(ErrorKind::kUsage, "{} is past the limit of 65,000 pixels a side.", text);
  }
  return glm::ivec2(*size);
}

Result<glm::ivec2> parsePixel(std::string_view text) {
  const auto pixel = wholePairIn(text, ',');
  if (pixel && pixel->x < kMaxPictureSide && pixel->y < kMaxPictureSide) return glm::ivec2(*pixel);
  return fail(ErrorKind::kUsage,
              "'{}' is not a pixel of the picture. Count from its top left, such as 640,360.",
              text);
}

Result<Rgba> parseColour(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const char* end = digits.data() + digits.size();
  std::uint32_t value = 0;
  if (digits.size() != 6 || std::from_chars(digits.data(), end, value, 16).ptr != end) {
    return fail(ErrorKind::kUsage, "'{}' is not a colour. Write '#rrggbb', in quotes.", text);
  }
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(value >> shift); };
  return Rgba{byte(16), byte(8), byte(0), 255};
}

Result<Light> parseLight(std::string_view text) {
  if (text == "flat") return Light::kFlat;
  if (text == "hillshade") return Light::kHillshade;
  if (text == "sun") return Light::kSun;
  return fail(ErrorKind::kUsage, "'{}' is not a light. Use flat, hillshade or sun.", text);
}

Result<Quality> parseQuality(std::string_view text) {
  if (text == "low") return Quality::kLow;
  if (text == "medium") return Quality::kMedium;
  if (text == "high") return Quality::kHigh;
  return fail(ErrorKind::kUsage, "'{}' is not a quality. Use low, medium or high.", text);
}

Result<scene::Time> parseTime(std::string_view text) {
  if (const auto time = scene::timeIn(text)) return *time;
  return fail(ErrorKind::kUsage, "'{}' is not a time. Write it as 2025-06-01T09:30:00Z.", text);
}

}  // namespace tellurion
