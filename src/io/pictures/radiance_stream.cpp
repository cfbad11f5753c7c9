// Radiance's RGBE, with Ward's run-length coding ("Real Pixels", Graphics Gems II, 1991).
#include <algorithm>
#include <cmath>

#include "io/pictures/encoders.h"

namespace tellurion {
namespace {

constexpr std::size_t kNarrowestCoded = 8, kWidestCoded = 0x7fff;
constexpr std::size_t kShortestRun = 4, kLongestRun = 127, kLongestLiteral = 128;
constexpr double kLumensPerWatt = 179;

using Rgbe = std::array<std::uint8_t, 4>;

Rgbe rgbeOf(const glm::vec3& light) {
  const float peak = std::max({light.r, light.g, light.b});
  if (peak < 1e-32F) return {};
  int exponent = 0;
  std::frexp(peak, &exponent);
  const glm::vec3 scaled = light * std::ldexp(256.0F, -exponent);
  const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
  return {byte(scaled.r), byte(scaled.g), byte(scaled.b), byte(exponent + 128)};
}

void appendCoded(Bytes& bytes, std::span<const Rgbe> row, std::size_t channel) {
  const auto runAt = [&](std::size_t at) {
    std::size_t run = 1;
    while (run < kLongestRun && at + run < row.size() && row[at + run][channel] == row[at][channel])
      ++run;
    return run;
  };
  for (std::size_t at = 0; at < row.size();) {
    if (const std::size_t run = runAt(at); run >= kShortestRun) {
      bytes.push_back(static_cast<std::uint8_t>(128 + run));
      bytes.push_back(row[at][channel]);
      at += run;
      continue;
    }
    const std::size_t count = bytes.size();
    bytes.push_back(0);
    while (at < row.size() && bytes[count] < kLongestLiteral && runAt(at) < kShortestRun) {
      bytes.push_back(row[at++][channel]);
      ++bytes[count];
    }
  }
}

}  // namespace

Result<> streamRadiance(const PictureFile& file, const RowSource& next, NewFile& output) {
  // Radiance divides a pixel by the exposure to get W/sr/m².
  const std::string header = fmt::format(
      "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n{}\n-Y {} +X {}\n",
      file.whiteNits ? fmt::format("EXPOSURE={:.6g}\n", kLumensPerWatt / *file.whiteNits) : "",
      file.size.y, file.size.x);
  if (Result<> begun = output.write(Bytes(header.begin(), header.end())); !begun) return begun;
  std::vector<Rgbe> pixels(file.size.x);
  return eachRow(file, next, &PictureRows::light, [&](std::span<const glm::vec3> row) {
    std::ranges::transform(row, pixels.begin(), rgbeOf);
    if (row.size() < kNarrowestCoded || row.size() > kWidestCoded)
      return output.write({pixels[0].data(), sizeof(Rgbe) * pixels.size()});
    Bytes bytes{2, 2, static_cast<std::uint8_t>(row.size() >> 8),
                static_cast<std::uint8_t>(row.size())};
    for (std::size_t channel = 0; channel < sizeof(Rgbe); ++channel)
      appendCoded(bytes, pixels, channel);
    return output.write(bytes);
  });
}

}  // namespace tellurion
