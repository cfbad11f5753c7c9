#include "engine/analysis/chart.h"

#include "base/wire.h"
#include "engine/output_path.h"
#include "io/exchange/number_text.h"
#include "io/tables/csv_cells.h"
#include "io/tables/text_file.h"
#include "render/typeface.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using Sample = Chart::Sample;

struct NumberColumn {
  std::string name;
  std::function<double(std::size_t)> valueAt;
  double partsInOne = 1e2;
};

std::vector<NumberColumn> numberColumnsOf(const Chart& chart) {
  const std::vector<Sample>& rows = chart.samples;
  std::vector<NumberColumn> columns{
      {"distance_m", [&](std::size_t i) { return rows[i].metresAlong; }},
      {"lat", [&](std::size_t i) { return rows[i].place.lat.degrees; }, 1e7},
      {"lon", [&](std::size_t i) { return rows[i].place.lon.degrees; }, 1e7},
      {"ground_m_msl", [&](std::size_t i) { return rows[i].ground; }}};
  const auto addIfAny = [&](const char* name, double Sample::*field) {
    if (std::ranges::all_of(rows, [&](const Sample& row) { return std::isnan(row.*field); }))
      return false;
    columns.push_back({name, [&rows, field](std::size_t i) { return rows[i].*field; }});
    return true;
  };
  if (addIfAny("line_m_msl", &Sample::line)) {
    columns.push_back(
        {"clearance_m", [&](std::size_t i) { return rows[i].line - rows[i].ground; }});
  }
  addIfAny("fresnel_radius_m", &Sample::fresnel);
  addIfAny("clutter_m_agl", &Sample::clutter);
  for (const Chart::Column& column : chart.columns) {
    const auto valueAt = [&column](std::size_t i) {
      return i < column.values.size() ? column.values[i] : NAN;
    };
    columns.push_back({column.name, valueAt, 1e3});
  }
  return columns;
}

struct TextColumn {
  const char* name;
  std::vector<std::string_view> cells;
};

std::vector<TextColumn> textColumnsOf(const Chart& chart) {
  std::vector<TextColumn> columns{{"ground_state"}, {"line_state"}, {"mark"}};
  const std::size_t count = chart.samples.size();
  const auto rowAt = [&](double metres) -> std::size_t {
    return std::ranges::lower_bound(chart.samples, metres, {}, &Sample::metresAlong) -
           chart.samples.begin();
  };
  for (const Chart::Stretch& stretch : chart.stretches) {
    auto& cells = columns[stretch.ofLine ? 1 : 0].cells;
    cells.resize(count);
    for (auto i = rowAt(stretch.from); i < count && chart.samples[i].metresAlong <= stretch.to; ++i)
      cells[i] = stretch.label;
  }
  for (const Chart::Mark& mark : chart.marks) {
    columns[2].cells.resize(count);
    if (count == 0) break;
    std::string_view& cell = columns[2].cells[std::min(rowAt(mark.metresAlong), count - 1)];
    if (cell.empty()) cell = mark.label;
  }
  std::erase_if(columns, [](const TextColumn& column) { return column.cells.empty(); });
  return columns;
}

}  // namespace

Sample Chart::sampleAt(double metresAlong) const {
  const auto next = std::ranges::lower_bound(samples, metresAlong, {}, &Sample::metresAlong);
  if (next == samples.end()) return samples.back();
  if (next == samples.begin() || next->metresAlong == metresAlong) return *next;
  const Sample& last = next[-1];
  const double share = (metresAlong - last.metresAlong) / (next->metresAlong - last.metresAlong);
  const auto mix = [&](double from, double to) { return from + share * (to - from); };
  const double east = std::remainder(next->place.lon.degrees - last.place.lon.degrees, 360);
  return {metresAlong,
          latLon(mix(last.place.lat.degrees, next->place.lat.degrees),
                 std::remainder(last.place.lon.degrees + share * east, 360)),
          mix(last.ground, next->ground),
          mix(last.line, next->line),
          mix(last.fresnel, next->fresnel),
          mix(last.clutter, next->clutter)};
}

double ChartFrame::metresAt(double x) const {
  return std::lerp(firstMetres, lastMetres, std::clamp((x - topLeft.x) / size.x, 0.0, 1.0));
}

glm::dvec2 ChartFrame::pixelOf(double metresAlong, double height) const {
  const double bulge = curvature * (metresAlong - firstMetres) * (lastMetres - metresAlong) / 2;
  return topLeft + size * glm::dvec2((metresAlong - firstMetres) / (lastMetres - firstMetres),
                                     (highest - height - bulge) / (highest - lowest));
}

std::string csvOf(const Chart& chart) {
  const std::vector<NumberColumn> numbers = numberColumnsOf(chart);
  const std::vector<TextColumn> texts = textColumnsOf(chart);
  std::string csv;
  const auto addCell = [&](std::string_view cell) {
    appendCell(csv, cell);
    csv += ',';
  };
  for (const NumberColumn& column : numbers) addCell(column.name);
  for (const TextColumn& column : texts) addCell(column.name);
  csv.back() = '\n';
  for (std::size_t row = 0; row < chart.samples.size(); ++row) {
    for (const NumberColumn& column : numbers) {
      const double value = column.valueAt(row);
      if (std::isfinite(value)) appendNumber(csv, value, column.partsInOne);
      csv += ',';
    }
    for (const TextColumn& column : texts) addCell(column.cells[row]);
    csv.back() = '\n';
  }
  return markedAsUtf8(std::move(csv));
}

Result<> checkChartPath(const World& world, const std::filesystem::path& path) {
  return checkOutputPath(world, path, "a profile", {".png", ".csv"});
}

Result<> writeChart(const World& world, const Chart& chart, const std::filesystem::path& path,
                    const ChartLook& look) {
  if (auto checked = checkChartPath(world, path); !checked) return checked;
  if (extensionOf(path) == ".csv") return writeFileAtomically(path, bytesIn(csvOf(chart)));
  return Typeface::open()
      .and_then([&](const auto& face) { return encodePng(drawChart(chart, look, *face).image); })
      .and_then([&](const Bytes& png) { return writeFileAtomically(path, png); });
}

}  // namespace tellurion
