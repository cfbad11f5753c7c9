#include "engine/check/coverage_map.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

#include "engine/area.h"
#include "engine/check/check_text.h"
#include "render/typeface.h"
#include "tiles/footprint.h"

namespace tellurion {
namespace {

constexpr int kMargin = 24, kLine = 20, kHeader = 84, kText = 13, kNarrowestPanel = 280;
constexpr Rgba kPaper{255, 255, 255, 255}, kInk{30, 34, 40, 255}, kQuietInk{98, 106, 118, 255};
constexpr Rgba kGood{22, 110, 70, 255}, kBad{190, 40, 35, 255};

Rgba mixed(Rgba under, Rgba over, double share) {
  const auto mix = [&](int a, int b) {
    return static_cast<std::uint8_t>(std::lround(a + (b - a) * share));
  };
  return {mix(under.r, over.r), mix(under.g, over.g), mix(under.b, over.b), 255};
}

// Greens for data, warm colours for gaps. They differ in lightness too, for the colour-blind.
std::vector<Rgba> coloursOf(std::span<const CoverClass> classes) {
  std::vector<Rgba> colours;
  for (const CoverClass& one : classes) {
    const auto same = [&](const CoverClass& other) { return other.cover == one.cover; };
    const auto rank = static_cast<double>(&one - &*std::ranges::find_if(classes, same));
    const auto count = static_cast<double>(std::ranges::count_if(classes, same));
    const double along = rank / std::max(count - 1, 2.0);
    colours.push_back(
        one.cover == Cover::kData     ? mixed({112, 186, 150, 255}, {214, 238, 218, 255}, along)
        : one.cover == Cover::kCoarse ? mixed({253, 218, 110, 255}, {236, 132, 44, 255}, along)
        : one.cover == Cover::kAtSea  ? Rgba{200, 222, 244, 255}
        : one.cover == Cover::kVoid   ? Rgba{104, 30, 128, 255}
                                      : Rgba{205, 62, 56, 255});
  }
  return colours;
}

std::string degreesText(double degrees, const char* hemispheres) {
  return fmt::format("{:.3f}°{}", std::abs(degrees), hemispheres[degrees < 0 ? 1 : 0]);
}

class Sheet {
 public:
  Sheet(Typeface& typeface, int width, int height)
      : image(width, height, kPaper), typeface_(typeface) {}

  void fill(Window box, Rgba colour) {
    box = intersection(box, {0, 0, image.width, image.height});
    for (int y = box.y; y < box.y + box.height; ++y) {
      for (int x = box.x; x < box.x + box.width; ++x) image.at(x, y) = colour;
    }
  }

  void outline(Window box, Rgba colour) {
    fill({box.x - 1, box.y - 1, box.width + 2, 1}, colour);
    fill({box.x - 1, box.y + box.height, box.width + 2, 1}, colour);
    fill({box.x - 1, box.y, 1, box.height}, colour);
    fill({box.x + box.width, box.y, 1, box.height}, colour);
  }

  // `anchor` is 0 to start at `at`, and 1 to end there.
  void write(const std::string& text, glm::ivec2 at, Rgba colour, int size = kText,
             double anchor = 0) {
    const Raster<std::uint8_t> ink = typeface_.draw(text, size);
    at.x -= static_cast<int>(anchor * ink.width);
    const Window box =
        intersection({at.x, at.y, ink.width, ink.height}, {0, 0, image.width, image.height});
    for (int y = box.y; y < box.y + box.height; ++y) {
      for (int x = box.x; x < box.x + box.width; ++x) {
        image.at(x, y) = mixed(image.at(x, y), colour, ink.at(x - at.x, y - at.y) / 255.0);
      }
    }
  }

  Image image;

 private:
  Typeface& typeface_;
};

// Each pixel takes the most serious class under it, so that no gap is lost in shrinking.
void drawCover(Sheet& sheet, Window box, const ContentCover& cover,
               const Raster<std::uint8_t>& sea) {
  const std::vector<Rgba> colours = coloursOf(cover.classes);
  const auto span = [](int at, int from, int to) {
    return std::pair(at * to / from, std::max((at + 1) * to / from, at * to / from + 1));
  };
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      const auto [top, bottom] = span(y, box.height, cover.map.height);
      const auto [left, right] = span(x, box.width, cover.map.width);
      int worst = -1;
      for (int row = top; row < bottom; ++row) {
        for (const int index : cover.map.row(row).subspan(left, right - left)) {
          if (index != kOutsideClass) worst = std::max(worst, index);
        }
      }
      if (worst < 0) continue;
      // The coast tells where this is.
      const bool coast = cover.classes[worst].cover == Cover::kData &&
                         (sea.at(left, top) != sea.at(std::min(right, sea.width - 1), top) ||
                          sea.at(left, top) != sea.at(left, std::min(bottom, sea.height - 1)));
      sheet.image.at(box.x + x, box.y + y) = mixed(colours[worst], kInk, coast ? 0.5 : 0);
    }
  }
  sheet.outline(box, kQuietInk);
}

// Frames and numbers them as the text does.
void numberGaps(Sheet& sheet, Window box, const ContentCover& cover) {
  constexpr int kTag = 18;
  std::vector<glm::ivec2> tags;
  for (std::size_t i = 0; i < std::min(cover.gaps.size(), kGapsNamed); ++i) {
    const Window& pixels = cover.gaps[i].pixels;
    const glm::dvec2 scale =
        glm::dvec2(box.width, box.height) / glm::dvec2(cover.map.width, cover.map.height);
    const glm::ivec2 low(glm::floor(glm::dvec2(pixels.x, pixels.y) * scale));
    const glm::ivec2 size(glm::ceil(glm::dvec2(pixels.width, pixels.height) * scale));
    const int room = std::max(size.x, size.y) < kTag ? 3 : 0;
    const Window frame = intersection(
        {box.x + low.x - room, box.y + low.y - room, size.x + 2 * room, size.y + 2 * room}, box);
    sheet.outline(frame, kInk);
    // Above the frame where there is room, so as not to hide a small gap.
    const int top = frame.y - kTag > box.y    ? frame.y - kTag
                    : frame.height > 3 * kTag ? frame.y
                                              : frame.y + frame.height;
    tags.emplace_back(std::min(frame.x - 1, box.x + box.width - kTag), top);
  }
  for (std::size_t i = tags.size(); i-- > 0;) {
    sheet.fill({tags[i].x, tags[i].y, kTag, kTag}, kInk);
    sheet.write(std::to_string(i + 1), {tags[i].x + kTag / 2, tags[i].y}, kPaper, kText, 0.5);
  }
}

void drawLegend(Sheet& sheet, glm::ivec2 at, const ContentCover& cover) {
  const std::vector<Rgba> colours = coloursOf(cover.classes);
  for (std::size_t i = 0; i < colours.size(); ++i, at.y += kLine) {
    const Window swatch{at.x + 1, at.y + 3, 20, 12};
    sheet.fill(swatch, colours[i]);
    sheet.outline(swatch, kQuietInk);
    sheet.write(classText(cover.classes[i]), {at.x + 30, at.y}, kInk);
    sheet.write(shareText(cover.classes[i].share), {at.x + 210, at.y}, kInk, kText, 1);
  }
}

}  // namespace

Result<Image> drawCoverageMap(const CheckReport& report) {
  const auto typeface = Typeface::open();
  if (!typeface) return failure(typeface);
  const Bounds& area = report.area;
  const std::string heading = report.request.pack.filename().string();
  const std::string where = fmt::format(
      "{}, from {} {} to {} {}. North is up.", sidesText(area), degreesText(area.south, "NS"),
      degreesText(area.west, "EW"), degreesText(area.north, "NS"),
      degreesText(area.east > 180 ? area.east - 360 : area.east, "EW"));

  const auto panels = static_cast<int>(report.covers.size());
  const double longest = panels <= 1 ? 640 : panels == 2 ? 480 : 380;
  const glm::dvec2 shape(std::max(report.sea.width, 1), std::max(report.sea.height, 1));
  const glm::ivec2 size = glm::max(glm::ivec2(shape * longest / std::max(shape.x, shape.y)), 8);
  const int pitch = std::max(size.x, kNarrowestPanel) + kMargin;
  int legendLines = 0;
  for (const ContentCover& cover : report.covers) {
    legendLines = std::max(legendLines, static_cast<int>(cover.classes.size()));
  }
  const int mapTop = kHeader + kLine + 16, legendTop = mapTop + size.y + 12;
  Sheet sheet(**typeface,
              std::max(kMargin + panels * pitch, (*typeface)->width(where, kText) + 2 * kMargin),
              legendTop + legendLines * kLine + kMargin - 4);
  sheet.write(heading, {kMargin, 12}, kInk, 20);
  sheet.write(where, {kMargin, 42}, kQuietInk);
  sheet.write(verdictText(report), {kMargin, 42 + kLine}, report.passed() ? kGood : kBad);

  int left = kMargin;
  for (const ContentCover& cover : report.covers) {
    const Window box{left + 1, mapTop, size.x, size.y};
    sheet.write(headlineOf(cover), {left, mapTop - 26}, kInk, 15);
    drawCover(sheet, box, cover, report.sea);
    if (report.request.area) numberGaps(sheet, box, cover);
    drawLegend(sheet, {left, legendTop}, cover);
    left += pitch;
  }
  return std::move(sheet.image);
}

}  // namespace tellurion
