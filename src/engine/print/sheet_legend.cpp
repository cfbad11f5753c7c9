#include "engine/print/sheet_legend.h"

#include "engine/print/legend_items.h"
#include "render/contours/contour_interval.h"
#include "render/contours/slope_classes.h"

namespace tellurion {
namespace {

using Form = LegendItems::Form;

constexpr glm::dvec2 kSwatch(7, 3);
constexpr double kRow = 4.3, kTightRow = 3.4, kLeastColumn = 34, kHeading = 4.5;
constexpr double kSymbolScale = 4;
constexpr double kSmallestScaleOfTrueSlopes = 50'000;
constexpr Rgba kContourInk{92, 43, 10, 255};

struct Row {
  std::string label;
  std::function<void(const Panel& swatch)> draw;  // None for a heading.
};

Polyline levelLine(const Panel& at) {
  return {{at.left(), at.middle().y}, {at.right(), at.middle().y}};
}

void addSymbol(Sheet& sheet, const scene::Item& item, const scene::Images& images,
               const Panel& at) {
  const auto file = item.symbol.starts_with(scene::kImageSymbol)
                        ? images.find(item.symbol.substr(scene::kImageSymbol.size()))
                        : images.end();
  auto symbol = file != images.end() ? drawImageSymbol(*file->second, kSymbolScale)
                                     : drawSymbol(item.symbol, item.style.stroke, kSymbolScale);
  if (!symbol) symbol = drawSymbol("", item.style.stroke, kSymbolScale);
  if (!symbol || symbol->image.empty()) return;
  const glm::dvec2 pixels(symbol->image.width, symbol->image.height);
  const glm::dvec2 size = pixels * std::min({kStylePixel / kSymbolScale, at.size.x / pixels.x,
                                             1.35 * at.size.y / pixels.y});
  sheet.page.parts.emplace_back(
      PdfPage::Picture{at.middle() - size / 2.0, size, std::move(symbol->image)});
}

void addOutline(Sheet& sheet, const LegendItems::Look& look, const Panel& at) {
  const scene::Style& style = look.item->style;
  Polyline points = look.form == Form::kLine ? levelLine(at) : at.corners();
  if (look.form == Form::kRing) {
    constexpr int kPoints = 48;
    points.clear();
    for (int i = 0; i < kPoints; ++i) {
      const double angle = 2 * std::numbers::pi * i / kPoints;
      points.push_back(at.middle() +
                       0.55 * at.size.y * glm::dvec2(std::cos(angle), std::sin(angle)));
    }
  }
  SymbolShape shape{.fill = look.form == Form::kLine ? Rgba{} : style.fill,
                    .stroke = style.stroke,
                    .width = std::min(style.width * kStylePixel, 1.0)};
  addPath(shape, points, look.form != Form::kLine);
  const auto* drawing = look.item->as<scene::Drawing>();
  if (drawing != nullptr && drawing->kind == scene::Drawing::Kind::kBoundary)
    shape.dashes = {2, 0.6, 0.4, 0.6};
  if (style.dash == scene::Dash::kDashed) shape.dashes = {1.5, 0.8};
  if (style.dash == scene::Dash::kDotted) shape.dashes = {0.4, 0.6};
  // A white line would vanish on the paper.
  SymbolShape casing = shape;
  casing.fill = {};
  casing.stroke = withAlpha(kSheetInk, 90);
  casing.width += 0.16;
  sheet.add(std::move(casing));
  sheet.add(std::move(shape));
}

void addKey(std::vector<Row>& rows, Sheet& sheet, const ResultKey& key) {
  rows.push_back({key.title});
  for (const ResultKey::Entry& entry : key.entries) {
    rows.push_back({entry.label, [&sheet, entry](const Panel& at) {
                      for (SymbolShape& shape : swatchOf(entry, at)) sheet.add(std::move(shape));
                    }});
  }
}

ResultKey slopeKey(double scale) {
  ResultKey key{scale > kSmallestScaleOfTrueSlopes ? "Slope (smoothed at this scale)" : "Slope"};
#define ADD_CLASS(degrees, r, g, b) \
  key.entries.push_back({{r, g, b, 200}, #degrees "° and steeper"});
  SLOPE_CLASSES(ADD_CLASS)
#undef ADD_CLASS
  return key;
}

void addRows(Sheet& sheet, const Panel& panel, std::vector<Row> rows) {
  const double height = panel.size.y - kHeading;
  const auto mostColumns = static_cast<std::size_t>(std::max(1.0, panel.size.x / kLeastColumn));
  const double pitch =
      rows.size() > mostColumns * static_cast<std::size_t>(height / kRow) ? kTightRow : kRow;
  const auto inColumn = static_cast<std::size_t>(height / pitch);
  if (const std::size_t room = inColumn * mostColumns; rows.size() > room) {
    rows[room - 1] = {fmt::format("and {} more", rows.size() - room + 1), [](const Panel&) {}};
    rows.resize(room);
  }
  const std::size_t columns = (rows.size() + inColumn - 1) / inColumn;
  const double width = panel.size.x / static_cast<double>(columns);
  sheet.write("Legend", panel.topLeft + glm::dvec2(0, 2.6), {2.8, kSheetInk, true});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const glm::dvec2 place(i / inColumn, i % inColumn);
    const glm::dvec2 left =
        panel.topLeft + glm::dvec2(place.x * width, kHeading + (place.y + 0.5) * pitch);
    const glm::dvec2 swatch = kSwatch * pitch / kRow;
    const double indent = rows[i].draw ? swatch.x + 1.6 : 0;
    if (rows[i].draw) rows[i].draw({left - glm::dvec2(0, swatch.y / 2), swatch});
    // A long label is set smaller before it is cut.
    Lettering lettering{kSmallPrint, kSheetInk, !rows[i].draw};
    const double room = width - indent - 1.5;
    lettering.size *= std::clamp(0.999 * room / sheet.widthOf(rows[i].label, lettering), 0.78, 1.0);
    sheet.write(rows[i].label, left + glm::dvec2(indent, 0.8), lettering, room);
  }
}

}  // namespace

std::vector<std::string> addLegend(Sheet& sheet, const Panel& panel, const Picture& picture) {
  const LegendItems items = picture.scene
                                ? legendItemsIn(*picture.scene, picture.time, sheet.plan.bounds)
                                : LegendItems();
  std::vector<Row> rows, keys;
  const auto addLine = [&](std::string label, Rgba colour, double width) {
    rows.push_back({std::move(label), [&sheet, colour, width](const Panel& at) {
                      sheet.add(lineShape(levelLine(at), colour, width));
                    }});
  };
  if (!sheet.plan.sector.empty()) addLine("This sheet's sector", kSectorInk, 0.7);
  if (picture.aids.contours) {
    const double interval = picture.aids.contourMetres.value_or(0);
    addLine(fmt::format("Contours every {:g} m", interval), kContourInk, 0.15);
    addLine(fmt::format("Bold every {:g} m", interval * kContoursPerIndex), kContourInk, 0.35);
  }
  for (const ResultKey& key : items.results) addKey(keys, sheet, key);
  if (picture.aids.slope) addKey(keys, sheet, slopeKey(sheet.plan.scale));

  // Where there is no room for all, the colours of the ground matter more than the last symbols.
  const std::size_t before = rows.size();
  for (const LegendItems::Look& look : items.looks) {
    rows.push_back({look.label, [&](const Panel& at) {
                      if (look.form == Form::kSymbol)
                        addSymbol(sheet, *look.item, picture.scene->images, at);
                      if (look.form != Form::kSymbol) addOutline(sheet, look, at);
                    }});
  }
  const double room =
      std::floor((panel.size.y - kHeading) / kTightRow) * std::floor(panel.size.x / kLeastColumn);
  const bool crowded = static_cast<double>(rows.size() + keys.size()) > room;
  rows.insert(crowded ? rows.begin() + static_cast<std::ptrdiff_t>(before) : rows.end(),
              keys.begin(), keys.end());
  if (!rows.empty()) addRows(sheet, panel, std::move(rows));
  return items.credits;
}

}  // namespace tellurion
