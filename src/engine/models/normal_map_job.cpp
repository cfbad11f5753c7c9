#include "engine/models/normal_map_job.h"

#include "assets/dds.h"
#include "assets/normal_map.h"
#include "io/exchange/exchange.h"
#include "tiles/codecs.h"

namespace tellurion {

Result<> writeNormalMap(const std::filesystem::path& heights, const std::filesystem::path& output,
                        std::optional<double> relief, bool repeats) {
  if (extensionOf(output) != ".png") {
    return fail(ErrorKind::kUsage, "{}: a normal map is written as PNG. End its name in .png.",
                output.string());
  }
  if (auto safe = refuseToOverwrite(output, {&heights, 1}); !safe) return safe;
  const auto bytes = readFile(heights);
  if (!bytes) return failure(bytes);
  const auto image = assets::decodeMap(*bytes);
  if (!image) {
    return fail(image.error().kind, "{}: {}. Give a PNG, JPEG or DDS picture.", heights.string(),
                image.error().message);
  }
  return encodePng(
             assets::normalMapOf(
                 *image, {static_cast<float>(relief.value_or(assets::kUsualRelief)), repeats}))
      .and_then([&](const Bytes& png) { return writeFileAtomically(output, png); });
}

}  // namespace tellurion
