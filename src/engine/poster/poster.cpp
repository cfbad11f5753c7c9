#include "engine/poster/poster.h"

#include <glm/glm.hpp>

#include "engine/poster/panorama.h"
#include "engine/poster/view_parts.h"

namespace tellurion {
namespace {

constexpr double kPixelsAtTrueScale = 2560 * 1440;
constexpr double kLargestDefaultScale = 8;

bool isSunlit(const PosterRequest& request) {
  return request.picture.light == Light::kSun && request.camera.projection != Projection::kMap &&
         !(request.still.lens && request.still.lens->orthographic);
}

// A panorama is looked at a part at a time, and so at its own size.
double defaultScale(const PosterRequest& request) {
  const double grown = std::sqrt(1.0 * request.size.x * request.size.y / kPixelsAtTrueScale);
  const double scale = std::min(request.panorama ? grown / 2 : grown, kLargestDefaultScale);
  return scale > 1 ? std::max(scale, request.picture.pixelRatio) : request.picture.pixelRatio;
}

}  // namespace

Result<> checkPoster(const PosterRequest& request) {
  const glm::ivec2 size = request.size;
  const StillOptions& still = request.still;
  if (size != glm::clamp(size, 1, kLargestPictureSide)) {
    return fail(ErrorKind::kUsage,
                "A picture of {}x{} cannot be drawn. Choose 1 to 65,000 pixels a side.", size.x,
                size.y);
  }
  if (still.samples && *still.samples != std::clamp(*still.samples, 1, kMostSamples))
    return fail(ErrorKind::kUsage, "A picture takes 1 to {} samples.", kMostSamples);
  if (still.scale && !(*still.scale >= kLeastScale && *still.scale <= kMostScale))
    return fail(ErrorKind::kUsage, "Text is scaled by {} to {}.", kLeastScale, kMostScale);
  if (still.largestPart && *still.largestPart < 3 * kPartMargin)
    return fail(ErrorKind::kUsage, "A part is at least {} pixels a side.", 3 * kPartMargin);
  if (request.panorama && request.camera.projection == Projection::kMap)
    return fail(ErrorKind::kUsage, "A flat map has no panorama. Ask for one or the other.");
  if (request.panorama && size.x != 2 * size.y) {
    return fail(ErrorKind::kUsage,
                "A panorama of {}x{} would be stretched. Make it twice as wide as it is high, "
                "such as {}x{}.",
                size.x, size.y, (size.x + 1) / 2 * 2, (size.x + 1) / 2);
  }
  for (const glm::ivec2 pixel : request.picks) {
    if (pixel != glm::clamp(pixel, glm::ivec2(0), size - 1)) {
      return fail(ErrorKind::kUsage, "Pixel {},{} is outside the picture. Pick from 0,0 to {},{}.",
                  pixel.x, pixel.y, size.x - 1, size.y - 1);
    }
  }
  return {};
}

Poster::Poster(Globe& globe, PosterRequest request, const std::stop_token& stop)
    : request_(std::move(request)),
      sampler_(
          globe, request_.picture,
          request_.still.samples.value_or(
              isSunlit(request_) && globe.qualityOf(request_.picture) == Quality::kHigh ? 4 : 1),
          request_.developed, stop),
      picks_(request_.picks.size()) {}

Result<std::unique_ptr<Poster>> Poster::begin(Globe& globe, PosterRequest request,
                                              const ProgressSink& progress,
                                              const std::stop_token& stop) {
  if (const auto valid = checkPoster(request); !valid) return failure(valid);
  if (const auto going = unlessStopped(stop); !going) return failure(going);
  request.picture.pixelRatio = request.still.scale.value_or(defaultScale(request));
  std::unique_ptr<Poster> poster(new Poster(globe, std::move(request), stop));
  const PosterRequest& asked = poster->request_;
  Sampler& sampler = poster->sampler_;
  if (!asked.panorama && asked.developed && sampler.samples() == 1 &&
      asked.still.history == nullptr && !asked.rehearsal && fitsOnePart(asked))
    return poster->drawAtOnce(globe).and_then([&] { return unlessStopped(stop); }).map([&] {
      return std::move(poster);
    });

  if (progress) progress({.stage = "Surveying the view", .total = 1});
  auto blocks =
      asked.panorama ? panoramaBlocks(globe, sampler, asked) : viewParts(globe, sampler, asked);
  if (!blocks) return failure(blocks);
  poster->blocks_ = std::move(*blocks);
  poster->report_ = poster->blocks_->report;
  std::size_t pieces = 0;
  for (int top = 0; top < asked.size.y; top += poster->blocks_->size().y)
    pieces += poster->piecesFrom(top).size();
  poster->meter_.emplace(progress, pieces * sampler.samples());
  poster->meter_->setStage("Drawing");
  return poster;
}

Result<> Poster::drawAtOnce(Globe& globe) {
  const Picture& picture = request_.picture;
  auto shot = globe.shoot({{.camera = request_.camera,
                            .size = request_.size,
                            .exaggeration = picture.exaggeration,
                            .lens = request_.still.lens}},
                          picture);
  if (!shot) return failure(shot);
  whole_ = std::move(shot->colours);
  report_ = std::move(shot->report);
  for (std::size_t i = 0; i < picks_.size(); ++i)
    picks_[i] = report_.surface->cast(rayThrough(request_.picks[i]));
  return {};
}

Ray Poster::rayThrough(glm::ivec2 pixel) const {
  const glm::dvec2 centre = glm::dvec2(pixel) + 0.5;
  return blocks_ ? blocks_->rayThrough(centre) : report_.surface->view().rayThrough(centre);
}

std::optional<double> Poster::whiteNits() const {
  if (!blocks_ || !isSunlit(request_)) return std::nullopt;
  return 1 / (blocks_->metering->exposure * blocks_->metering->gain());
}

std::vector<PixelRect> Poster::piecesFrom(int top) const {
  std::vector<PixelRect> pieces;
  const glm::ivec2 step = blocks_->size();
  for (glm::ivec2 corner(0, top); corner.x < request_.size.x; corner.x += step.x) {
    std::ranges::copy(blocks_->cut({corner, glm::min(step, request_.size - corner)}),
                      std::back_inserter(pieces));
  }
  return pieces;
}

Result<> Poster::drawBlock(const PixelRect& block, PictureRows& rows) {
  const auto sampled = blocks_->draw(block, *meter_);
  if (!sampled) return failure(sampled);
  const glm::ivec2 corner = block.topLeft - glm::ivec2(0, top_);
  for (int y = 0; y < block.size.y; ++y) {
    if (!request_.developed) {
      std::ranges::copy(sampled->light.row(y), &rows.light.at(corner.x, corner.y + y));
      continue;
    }
    std::ranges::transform(sampled->light.row(y), &rows.colours.at(corner.x, corner.y + y),
                           [](const glm::vec3& light) {
                             const glm::u8vec3 colour(255.0F * glm::sqrt(light) + 0.5F);
                             return Rgba{colour.r, colour.g, colour.b, 255};
                           });
  }
  for (std::size_t i = 0; i < picks_.size(); ++i) {
    const glm::ivec2 pixel = request_.picks[i];
    if (pixel == glm::clamp(pixel, block.topLeft, block.topLeft + block.size - 1))
      picks_[i] = sampled->surface->cast(rayThrough(pixel));
  }
  return {};
}

Result<PictureRows> Poster::nextRows() {
  const glm::ivec2 size = request_.size;
  if (!blocks_) {
    top_ = size.y;
    return PictureRows{std::move(whole_)};
  }
  const int height = std::min(blocks_->size().y, size.y - top_);
  PictureRows rows = request_.developed ? PictureRows{.colours = {size.x, height}}
                                        : PictureRows{.light = {size.x, height}};
  for (const PixelRect& piece : piecesFrom(top_)) {
    if (const auto drawn = drawBlock(piece, rows); !drawn) return failure(drawn);
  }
  if (request_.developed) blocks_->lettering.paintOn(rows.colours, top_);
  top_ += height;
  report_.limited = sampler_.limited();
  return rows;
}

}  // namespace tellurion
