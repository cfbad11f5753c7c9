#include "engine/print/sheet_margin.h"

#include "engine/position_text.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

constexpr double kHairline = 0.2;
constexpr double kLeastVariationStated = 1e-3;
constexpr double kScaleBarHeight = 9;

std::string scaleText(double scale) {
  return "1:" + groupedText(scale);
}

std::string metresText(double metres) {
  return metres < 1000
             ? fmt::format("{:g} m", metres)
             : groupedText(metres / 1000, std::fmod(metres, 1000) == 0 ? 1 : 0.01) + " km";
}

void addScaleBar(Sheet& sheet) {
  const Panel& panel = sheet.layout.notes;
  const double millimetres = 1000 / sheet.plan.scale;
  const double room = panel.size.x - 8;
  const double step = roundStep(room / millimetres / 5.5);
  const int steps = static_cast<int>(room / (step * millimetres));
  const double unit = step * steps >= 1000 && step >= 500 ? 1000 : 1;
  const glm::dvec2 start = panel.topLeft + glm::dvec2(1, 4);
  const auto addBlock = [&](double from, double metres, bool black) {
    const Panel block{start + glm::dvec2(from * millimetres, 0), {metres * millimetres, 1.5}};
    sheet.add(areaShape(block.corners(), black ? kSheetInk : kSheetPaper, kSheetInk, 0.12));
  };
  // The first step is cut in five, for reading finer distances.
  for (int i = 0; i < 5; ++i) addBlock(i * step / 5, step / 5, i % 2 == 0);
  for (int i = 1; i < steps; ++i) addBlock(i * step, step, i % 2 == 0);
  for (int i = 0; i <= steps; ++i) {
    const glm::dvec2 at = start + glm::dvec2(i * step * millimetres, -1.2);
    const double width =
        sheet.write(groupedText(i * step / unit, std::fmod(i * step, unit) == 0 ? 1 : step / unit),
                    at, {kSmallPrint, kSheetInk, false, Align::kCentre});
    if (i == steps)
      sheet.write(unit > 1 ? "km" : "m", at + glm::dvec2(width / 2 + 0.8, 0),
                  {kSmallPrint, kSheetInk});
  }
}

std::string scaleSentence(const Sheet& sheet) {
  const double scale = sheet.plan.scale;
  const Panel& map = sheet.map.panel();
  const double top = sheet.map.scaleAt(map.topLeft),
               bottom = sheet.map.scaleAt(map.topLeft + map.size);
  std::string text = fmt::format("{} when printed at 100%: 1 cm is {}.", scaleText(scale),
                                 metresText(scale / 100));
  if (std::max(std::abs(top - scale), std::abs(bottom - scale)) < kLeastVariationStated * scale)
    return text;
  const auto rounded = [&](double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)) - 3);
    return scaleText(std::round(value / unit) * unit);
  };
  return text +
         fmt::format(" It is {} at the top and {} at the bottom.", rounded(top), rounded(bottom));
}

}  // namespace

std::string minuteText(scene::Time time) {
  std::string text = scene::timeText(time);
  std::ranges::replace(text, 'T', ' ');
  return text.substr(0, text.rfind(':')) + " UTC";
}

void addHeading(Sheet& sheet, const std::string& title, std::size_t number, std::size_t count) {
  const Panel& panel = sheet.layout.heading;
  const double y = panel.top() + 5.5;
  double right = panel.right();
  right -=
      sheet.write(scaleText(sheet.plan.scale), {right, y}, {5, kSheetInk, true, Align::kRight}) + 5;
  if (count > 1)
    right -= sheet.write(fmt::format("Sheet {} of {}", number, count), {right, y},
                         {3, kSheetQuiet, false, Align::kRight}) +
             5;
  double left = panel.left();
  const bool isSector = !sheet.plan.sector.empty();
  if (isSector)
    left +=
        sheet.write(sheet.plan.sector, {left, y}, {6, kSectorInk, true}, (right - left) * 0.6) + 4;
  Lettering lettering{isSector ? 4.0 : 6.0, kSheetInk, !isSector};
  lettering.size *= std::clamp(0.999 * (right - left) / sheet.widthOf(title, lettering), 0.55, 1.0);
  sheet.write(title, {left, y}, lettering, right - left);
  sheet.add(lineShape({{panel.left(), y + 2.8}, {panel.right(), y + 2.8}}, kSheetInk, kHairline));
}

void addScaleAndNotes(Sheet& sheet, const GridNotes& grid, const Picture& picture) {
  addScaleBar(sheet);
  std::vector<std::string> notes{scaleSentence(sheet)};
  notes.insert(notes.end(), grid.sentences.begin(), grid.sentences.end());
  const std::string degrees = positionText(sheet.plan.centre, PositionForm::kDecimal).value_or("");
  notes.push_back("Centre: " +
                  (grid.centre.empty() ? degrees : fmt::format("{} ({})", grid.centre, degrees)));
  notes.emplace_back("Mercator projection, WGS 84.");
  notes.emplace_back("Heights are metres above mean sea level.");
  if (picture.scene && scene::periodOf(*picture.scene))
    notes.push_back("Positions at " + minuteText(picture.time));
  if (sheet.plan.cutOff && !sheet.plan.sector.empty())
    notes.emplace_back("The sector reaches past this sheet.");
  const Panel& panel = sheet.layout.notes;
  const glm::dvec2 bar(0, kScaleBarHeight - 1.5);
  sheet.writeParagraphs(notes, {panel.topLeft + bar, panel.size - bar}, {kSmallPrint, kSheetInk});
}

void addNorth(Sheet& sheet, std::optional<Degrees> gridNorth) {
  const Panel& panel = sheet.layout.north;
  const glm::dvec2 foot(panel.middle().x, panel.top() + 21), tip(foot.x, panel.top() + 4.2);
  const Lettering lettering{2.1, kSheetInk, false, Align::kCentre};
  std::vector<std::string> notes{"True north is up"};
  if (gridNorth) {
    // To its true angle, which is often too small to see, so the words say it.
    const glm::dvec2 end =
        foot + 11.5 * glm::dvec2(std::sin(gridNorth->radians()), -std::cos(gridNorth->radians()));
    const bool east = gridNorth->degrees >= 0;
    sheet.add(lineShape({foot, end}, kGridInk, 0.3));
    sheet.write("Grid", end + glm::dvec2(east ? 1.2 : -1.2, 2.2),
                {2.1, kGridInk, true, east ? Align::kLeft : Align::kRight});
    notes.push_back(
        fmt::format("Grid north {:.2f}° {}", std::abs(gridNorth->degrees), east ? "east" : "west"));
  }
  notes.emplace_back("Magnetic not shown");
  const glm::dvec2 notch = tip + glm::dvec2(0, 4.4);
  sheet.add(lineShape({foot, notch}, kSheetInk, 0.3));
  sheet.add(areaShape({tip, tip + glm::dvec2(-1.7, 5.8), notch}, kSheetInk, kSheetInk, 0.15));
  sheet.add(areaShape({tip, tip + glm::dvec2(1.7, 5.8), notch}, kSheetPaper, kSheetInk, 0.15));
  sheet.write("N", tip - glm::dvec2(0, 1.2), {3.4, kSheetInk, true, Align::kCentre});
  sheet.writeParagraphs(
      notes, {{panel.left(), foot.y + 1.2}, {panel.size.x, panel.bottom() - foot.y - 1.2}},
      lettering);
}

void addIndex(Sheet& sheet, std::span<const PlannedSheet> sheets) {
  const Panel& panel = sheet.layout.index;
  sheet.write("Sheets", panel.topLeft + glm::dvec2(0, 2.6), {2.8, kSheetInk, true});
  const Panel room{panel.topLeft + glm::dvec2(0, 4.8), panel.size - glm::dvec2(1, 4.8)};
  // Coarser than the sheets' own outlines, since every sheet has them all.
  const double scale = 10 * sheets[0].scale;
  const auto pointOf = [&](LatLon place) { return sheet.map.pointOf(place); };
  std::vector<SymbolShape> shapes;
  glm::dvec2 low(INFINITY), high(-INFINITY);
  for (const PlannedSheet& one : sheets.subspan(1)) {
    for (const glm::dvec2 point :
         shapes.emplace_back(shapeOf(one.outline, pointOf, scale)).points) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    }
  }
  const glm::dvec2 span = glm::max(high - low, 1e-9);
  const double shrink = std::min(room.size.x / span.x, room.size.y / span.y);
  const glm::dvec2 offset = room.topLeft - low * shrink;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    SymbolShape& shape = shapes[i];
    const bool isThis = &sheets[i + 1] == &sheet.plan;
    for (glm::dvec2& point : shape.points) point = point * shrink + offset;
    if (shape.points.empty()) continue;
    shape.fill = isThis ? withAlpha(kSectorInk, 110) : withAlpha(kSheetQuiet, 20);
    shape.stroke = isThis ? kSectorInk : kSheetQuiet;
    shape.width = isThis ? 0.3 : 0.12;
    const auto [left, right] =
        std::ranges::minmax(shape.points, {}, [](glm::dvec2 point) { return point.x; });
    sheet.add(std::move(shape));
    const Lettering lettering{1.8, kSheetInk, isThis, Align::kCentre};
    const std::string number = std::to_string(i + 2);
    if (sheet.widthOf(number, lettering) < right.x - left.x)
      sheet.write(number, pointOf(sheets[i + 1].centre) * shrink + offset + glm::dvec2(0, 0.65),
                  lettering);
  }
}

}  // namespace tellurion
