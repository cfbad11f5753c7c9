#include "engine/print/print_job.h"

#include "base/joined.h"
#include "base/new_file.h"
#include "engine/area.h"
#include "engine/map_sheet.h"
#include "engine/print/paper_ground.h"
#include "engine/print/sheet_legend.h"
#include "engine/print/sheet_margin.h"
#include "render/contours/contour_interval.h"
#include "scene/utf8.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

constexpr int kJpegQuality = 90;
constexpr int kBandPixels = 1024;
constexpr std::uint64_t kStepsInSheet = 1000;

// Cairo takes only valid UTF-8, which ends at a zero.
std::string forMetadata(std::string_view text) {
  std::string valid = asUtf8(text);
  std::ranges::replace_if(
      valid, [](unsigned char c) { return c < ' '; }, ' ');
  return valid;
}

void markSector(Sheet& sheet) {
  const auto pointOf = [&](LatLon place) { return sheet.map.pointOf(place); };
  SymbolShape outline = shapeOf(sheet.plan.outline, pointOf, sheet.plan.scale);
  // What lies outside it pales, and can still be read.
  SymbolShape veil = outline;
  addPath(veil, sheet.map.windowOnPaper().corners(), true);
  veil.fill = withAlpha(kSheetPaper, 45);
  sheet.add(std::move(veil));
  for (const auto& [colour, width] :
       {std::pair(withAlpha(kSheetPaper, 200), 1.2), std::pair(kSectorInk, 0.7)}) {
    outline.stroke = colour;
    outline.width = width;
    sheet.add(outline);
  }
}

class Printer {
 public:
  Printer(const World& world, const PrintRequest& request, std::span<const PlannedSheet> sheets,
          Globe& globe, TextShaper shaper, const ProgressSink& progress, std::stop_token stop)
      : world_(world),
        request_(request),
        sheets_(sheets),
        title_(request.title.empty() ? request.output.stem().string() : request.title),
        globe_(globe),
        shaper_(std::move(shaper)),
        meter_(progress, sheets.size() * kStepsInSheet),
        stop_(std::move(stop)) {}

  Result<> writeTo(NewFile& file) {
    const auto pdf =
        PdfWriter::open([&](ByteSpan bytes) { return file.write(bytes); }, forMetadata(title_));
    if (!pdf) return failure(pdf);
    for (std::size_t i = 0; i < sheets_.size(); ++i) {
      meter_.setStage(fmt::format("sheet {} of {}", i + 1, sheets_.size()));
      auto added = pageOf(i).and_then([&](const PdfPage& page) { return (*pdf)->add(page); });
      if (!added) return added;
    }
    return (*pdf)->finish();
  }

 private:
  Picture pictureFor(const PlannedSheet& plan) const {
    Picture picture = request_.picture;
    picture.pixelRatio = request_.dotsPerInch / kStylePixelsPerInch;
    picture.aids.grid = scene::GridKind::kNone;
    if (!picture.aids.contourMetres)
      picture.aids.contourMetres = contourIntervalFor(kStylePixel * plan.scale / 1000);
    return picture;
  }

  Result<Image> imageOf(const MercatorWindow& window, const Picture& picture) {
    const auto map = MapSheet::layOut(window, picture, world_.body);
    if (!map) return failure(map);
    Image image(window.size.x, window.size.y);
    const auto seam =
        static_cast<int>(std::min<double>(window.worldPixels - window.topLeft.x, image.width));
    for (int top = 0; top < image.height; top += kBandPixels) {
      const int height = std::min(kBandPixels, image.height - top);
      for (const auto& [left, right] : {std::pair(0, seam), std::pair(seam, image.width)}) {
        if (stop_.stop_requested()) return fail(ErrorKind::kCancelled, "Cancelled.");
        if (left == right) continue;
        const auto part = (*map)->draw(globe_, {left, top}, {right - left, height});
        if (!part) return failure(part);
        for (int y = 0; y < height; ++y) std::ranges::copy(part->row(y), &image.at(left, top + y));
      }
      meter_.advance(kStepsInSheet * (top + height) / image.height -
                     kStepsInSheet * top / image.height);
    }
    return image;
  }

  void addCredits(Sheet& sheet, const Picture& picture,
                  const std::vector<std::string>& ofResults) const {
    const double level = std::ceil(std::log2(sheet.map.window().worldPixels / kTileSize));
    const TileBlock tiles(sheet.plan.bounds,
                          static_cast<std::uint32_t>(std::clamp<double>(level, 0, kMaxLevel)));
    std::vector<std::string> credits = world_.layers->credits(tiles.keys());
    if (picture.aids.placeNames && picture.places)
      std::ranges::move(picture.places->credits(), std::back_inserter(credits));
    std::ranges::copy_if(ofResults, std::back_inserter(credits), [&](const std::string& one) {
      return std::ranges::count(credits, one) == 0;
    });
    if (!picture.credits) credits.clear();
    const auto now = std::chrono::system_clock::now();
    credits.push_back("Made with Tellurion, " + minuteText(now));
    const std::array text{joined(credits, " · ")};
    const Panel& panel = sheet.layout.credits;
    sheet.add(lineShape({panel.topLeft, {panel.right(), panel.top()}}, kSheetQuiet, 0.1));
    sheet.writeParagraphs(text, {panel.topLeft + glm::dvec2(0, 0.8), panel.size},
                          {1.9, kSheetQuiet});
  }

  Result<PdfPage> pageOf(std::size_t index) {
    const PlannedSheet& plan = sheets_[index];
    const SheetLayout layout(request_.paper, plan.landscape);
    Sheet sheet{plan,
                layout,
                SheetMap(layout.map, plan.centre, plan.scale, request_.dotsPerInch),
                shaper_,
                {layout.page, forMetadata(plan.sector.empty() ? title_ : plan.sector)}};
    const Picture picture = pictureFor(plan);
    auto image = imageOf(sheet.map.window(), picture);
    auto jpeg = image.and_then([](const Image& drawn) { return encodeJpeg(drawn, kJpegQuality); });
    if (!jpeg) return failure(jpeg);
    image->pixels = std::vector<Rgba>();

    addHeading(sheet, title_, index + 1, sheets_.size());
    const Panel place = sheet.map.windowOnPaper();
    sheet.clipTo(layout.map);
    sheet.page.parts.emplace_back(
        PdfPage::Picture{place.topLeft, place.size, std::move(*image), std::move(*jpeg)});
    if (!plan.sector.empty()) markSector(sheet);
    sheet.endClip();
    const scene::GridKind shown = request_.picture.aids.grid;
    const GridNotes grid = addGrid(
        sheet,
        request_.grid.value_or(shown == scene::GridKind::kNone ? scene::GridKind::kUtm : shown));
    sheet.add(areaShape(layout.map.corners(), {}, kSheetInk, 0.3));

    Panel legend = layout.legend;
    if (sheets_.size() > 1) {
      addIndex(sheet, sheets_);
    } else if (!plan.landscape) {
      legend.size.x += layout.index.size.x;
    }
    const std::vector<std::string> credits = addLegend(sheet, legend, picture);
    addNorth(sheet, grid.north);
    addScaleAndNotes(sheet, grid, picture);
    addCredits(sheet, picture, credits);
    return std::move(sheet.page);
  }

  const World& world_;
  const PrintRequest& request_;
  std::span<const PlannedSheet> sheets_;
  std::string title_;
  Globe& globe_;
  TextShaper shaper_;
  ProgressMeter meter_;
  std::stop_token stop_;
};

}  // namespace

Result<PrintReport> printMap(const World& world, const PrintRequest& request,
                             const ProgressSink& progress, const std::stop_token& stop) {
  if (const auto here = checkEarth(world, "A printed sheet"); !here) return failure(here);
  auto sheets = planPrint(world, request);
  if (!sheets) return failure(sheets);
  auto shaper = TextShaper::open();
  if (!shaper) return failure(shaper);
  const auto globe =
      (request.plainGround ? onPaper(world, request.warn) : world).and_then([&](World shown) {
        return Globe::create(std::move(shown), {.warn = request.warn});
      });
  if (!globe) return failure(globe);
  Printer printer(world, request, *sheets, **globe, std::move(*shaper), progress, stop);
  const auto written =
      replaceFile(request.output, [&](NewFile& file) { return printer.writeTo(file); });
  if (!written) return failure(written);
  std::error_code ignored;
  return PrintReport{std::move(*sheets), std::filesystem::file_size(request.output, ignored)};
}

}  // namespace tellurion
