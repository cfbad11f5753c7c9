#include "engine/render_job.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cctype>

#include "engine/globe.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr int kJpegQuality = 90;

enum class PictureFormat { kPng, kJpeg };

Result<PictureFormat> formatOf(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (extension == ".png") return PictureFormat::kPng;
  if (extension == ".jpg" || extension == ".jpeg") return PictureFormat::kJpeg;
  return fail(ErrorKind::kUsage,
              "{}: the picture's format is not known. End the name in .png or .jpg.",
              path.string());
}

Result<> checkRequest(const World& world, const RenderRequest& request) {
  if (isInput(world, request.output)) {
    return fail(ErrorKind::kInvalid, "{}: this would write over an input. Choose another name.",
                request.output.string());
  }
  for (const glm::ivec2 pixel : request.picks) {
    if (pixel != glm::clamp(pixel, glm::ivec2(0), request.size - 1)) {
      return fail(ErrorKind::kUsage, "Pixel {},{} is outside the picture. Pick from 0,0 to {},{}.",
                  pixel.x, pixel.y, request.size.x - 1, request.size.y - 1);
    }
  }
  return {};
}

}  // namespace

Result<RenderReport> renderToFile(const World& world, const RenderRequest& request,
                                  const WarningSink& warn, const ProgressSink& /*progress*/,
                                  const std::stop_token& /*stop*/) {
  const auto format = formatOf(request.output);
  if (!format) return failure(format);
  if (const auto valid = checkRequest(world, request); !valid) return failure(valid);

  const auto globe = Globe::create(world, {.warn = warn});
  if (!globe) return failure(globe);
  const auto capture = (*globe)->capture(request.camera, request.picture, request.size);
  if (!capture) return failure(capture);

  const FrameReport& frame = capture->report;
  const double lift = frame.camera.position.height.metres - request.camera.position.height.metres;
  if (lift > 0) {
    warn(fmt::format("The camera was raised by {:.1f} m, to stay {} m above the ground.", lift,
                     kEyeClearanceMetres));
  }
  if (frame.limited) {
    warn(
        "This view has more tiles than can be held at once, so the nearest ground is less sharp. "
        "Choose a smaller --size.");
  }

  const auto bytes = *format == PictureFormat::kPng ? encodePng(capture->image)
                                                    : encodeJpeg(capture->image, kJpegQuality);
  if (!bytes)
    return fail(bytes.error().kind, "{}: {}", request.output.string(), bytes.error().message);
  if (const auto written = writeFileAtomically(request.output, *bytes); !written)
    return failure(written);

  RenderReport report;
  for (const glm::ivec2 pixel : request.picks) {
    report.picks.push_back(frame.surface->pick(glm::dvec2(pixel) + 0.5));
  }
  return report;
}

}  // namespace tellurion
