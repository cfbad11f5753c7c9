#include "render/credits.h"

#include <glm/common.hpp>

#include <cmath>
#include <sstream>

namespace tellurion {
namespace {

constexpr double kTextPixels = 11;
constexpr float kPanelOpacity = 0.5F;

std::vector<std::string> wrap(Typeface& typeface, const std::string& text, int pixelsPerEm,
                              int maxWidth) {
  std::vector<std::string> lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (!lines.empty() && typeface.width(lines.back() + " " + word, pixelsPerEm) <= maxWidth) {
      lines.back() += " " + word;
    } else {
      lines.push_back(word);
    }
  }
  return lines;
}

// White text over translucent black.
Rgba panelPixel(std::uint8_t coverage) {
  const float ink = 0.92F * static_cast<float>(coverage);
  const float alpha = glm::mix(255 * kPanelOpacity, 255.0F, ink / 255);
  const auto grey = static_cast<std::uint8_t>(255 * ink / alpha);
  return {grey, grey, grey, static_cast<std::uint8_t>(alpha)};
}

Image panelOf(Typeface& typeface, const std::vector<std::string>& lines, int pixelsPerEm) {
  const glm::ivec2 padding(pixelsPerEm / 2, pixelsPerEm / 8);
  std::vector<Raster<std::uint8_t>> drawn;
  glm::ivec2 size(0);
  for (const std::string& line : lines) {
    drawn.push_back(typeface.draw(line, pixelsPerEm));
    size = {std::max(size.x, drawn.back().width), size.y + drawn.back().height};
  }
  Image panel(size.x + 2 * padding.x, size.y + 2 * padding.y, panelPixel(0));
  int top = padding.y;
  for (const Raster<std::uint8_t>& line : drawn) {
    for (int y = 0; y < line.height; ++y) {
      for (int x = 0; x < line.width; ++x) {
        panel.at(padding.x + size.x - line.width + x, top + y) = panelPixel(line.at(x, y));
      }
    }
    top += line.height;
  }
  return panel;
}

}  // namespace

Result<Overlay> CreditsPanel::overlay(const std::vector<std::string>& credits,
                                      glm::ivec2 pictureSize, double pixelRatio) {
  if (credits.empty()) return Overlay{};
  if (!typeface_) {
    auto opened = Typeface::open();
    if (!opened) return failure(opened);
    typeface_ = std::move(*opened);
  }
  std::string text;
  for (const std::string& credit : credits) text += (text.empty() ? "" : " · ") + credit;
  // A third of the width stays free for a scale bar.
  const Setting setting{text, static_cast<int>(std::lround(kTextPixels * pixelRatio)),
                        pictureSize.x * 2 / 3};
  if (setting != setting_) {
    setting_ = setting;
    image_ = std::make_shared<Image>(
        panelOf(*typeface_, wrap(*typeface_, setting.text, setting.pixelsPerEm, setting.maxWidth),
                setting.pixelsPerEm));
  }
  return Overlay{image_, pictureSize - glm::ivec2(image_->width, image_->height)};
}

}  // namespace tellurion
