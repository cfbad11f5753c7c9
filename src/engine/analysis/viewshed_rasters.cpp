#include "engine/analysis/viewshed_rasters.h"
#include "base/counted.h"
#include "base/joined.h"

namespace tellurion {
namespace {

constexpr Rgba kUndrawn{0, 0, 0, 0};
// Steps of the viridis scale, from light to dark, which readers who are colour-blind can order.
constexpr std::array<Rgba, 6> kScale{{{253, 231, 37, 255},
                                      {122, 209, 81, 255},
                                      {34, 168, 132, 255},
                                      {42, 120, 142, 255},
                                      {65, 68, 135, 255},
                                      {68, 1, 84, 255}}};

// One value if all have the same, and otherwise the least and the greatest.
template <class Items, class Metres>
std::string rangeText(const Items& items, Metres metresOf, std::string_view datum) {
  std::vector<double> values;
  values.reserve(items.size());
  for (const auto& item : items) values.push_back(std::round(metresOf(item) * 100) / 100);
  if (values.empty()) return "";
  const auto [least, most] = std::ranges::minmax(values);
  return least == most ? fmt::format("{} m{}", least, datum)
                       : fmt::format("{} to {} m{}", least, most, datum);
}

// Hues a golden angle apart, so that neighbours in the list differ however many there are.
Rgba distinctColour(std::size_t index) {
  const auto channel = [&](double turn) {
    const double angle = 2.39996 * static_cast<double>(index) + 2 * std::numbers::pi * turn;
    return static_cast<std::uint8_t>(145 + 100 * std::cos(angle));
  };
  return {channel(0), channel(1.0 / 3), channel(2.0 / 3), 255};
}

}  // namespace

std::string refractionText(double refraction) {
  return fmt::format("{:.4g}{}", refraction,
                     refraction == kOpticalRefraction ? " (optical)"
                     : refraction == kRadioRefraction ? " (radio)"
                                                      : "");
}

ResultRaster blankResult(SharedGround ground, Window window, std::vector<Site> sites,
                         std::span<const SightField> fields, const Outlook& outlook) {
  std::vector<std::string> places;
  places.reserve(sites.size());
  for (const Site& site : sites) {
    places.push_back(fmt::format("{}{}{:.6f},{:.6f}", site.name, site.name.empty() ? "" : " at ",
                                 site.place.lat.degrees, site.place.lon.degrees));
  }
  ResultRaster result{
      .ground = std::move(ground), .window = window, .fields = {fields.begin(), fields.end()}};
  auto& parameters = result.parameters = {
      {sites.size() == 1 ? "OBSERVER" : "OBSERVERS", joined(places, "; ")},
      {"OBSERVER_HEIGHT",
       rangeText(
           sites, [](const Site& site) { return site.aboveGround().metres; }, " agl")},
      {"OBSERVER_ALTITUDE", rangeText(
                                sites, [](const Site& site) { return site.eye.metres; }, " msl")},
      {"TARGET_HEIGHT", textOf(outlook.target)},
      {"RADIUS", rangeText(
                     fields, [](const SightField& field) { return field.outerMetres; }, "")},
      {"REFRACTION", refractionText(outlook.refraction)}};
  if (outlook.innerMetres > 0)
    parameters.emplace_back("INNER_RADIUS", fmt::format("{:g} m", outlook.innerMetres));
  if (outlook.sweep.degrees < 360) {
    parameters.emplace_back("BEARING", fmt::format("{:g} degrees", outlook.bearing.degrees));
    parameters.emplace_back("SWEEP", fmt::format("{:g} degrees", outlook.sweep.degrees));
  }
  if (outlook.lowestElevation.degrees > -90 || outlook.highestElevation.degrees < 90) {
    parameters.emplace_back("ELEVATIONS",
                            fmt::format("{:g} to {:g} degrees", outlook.lowestElevation.degrees,
                                        outlook.highestElevation.degrees));
  }
  result.sites = std::move(sites);
  return result;
}

ResultRaster seenResult(ResultRaster blank, ResultRaster::Cells cells, std::size_t most) {
  blank.cells = std::move(cells);
  blank.title = "Viewshed";
  blank.legend = {{0, kUndrawn, "Hidden"}};
  if (most == 1) {
    blank.legend.push_back({1, {40, 200, 90, 255}, "Visible"});
    return blank;
  }
  constexpr std::array<std::size_t, kScale.size() + 1> kCounts{1, 2, 3, 4, 6, 11, SIZE_MAX};
  for (std::size_t i = 0; kCounts[i] <= most; ++i) {
    const std::size_t from = kCounts[i], to = std::min(kCounts[i + 1] - 1, most);
    blank.legend.push_back({static_cast<double>(from), kScale[i],
                            from == to ? "Seen from " + counted(from, "site")
                                       : fmt::format("Seen from {} to {} sites", from, to)});
  }
  return blank;
}

ResultRaster leastHeightsResult(ResultRaster blank, Raster<float> heights) {
  blank.cells = std::move(heights);
  blank.title = "Least height above the ground that is visible";
  blank.unit = 'm';
  blank.legend = {{0, kScale[0], "Under 2 m"},      {2, kScale[1], "2 to 10 m"},
                  {10, kScale[2], "10 to 30 m"},    {30, kScale[3], "30 to 120 m"},
                  {120, kScale[4], "120 to 500 m"}, {500, kScale[5], "500 m or more"}};
  std::erase_if(blank.parameters, [](const auto& one) {
    return one.first == "TARGET_HEIGHT" || one.first == "ELEVATIONS";
  });
  return blank;
}

ResultRaster bestSitesResult(ResultRaster blank, Raster<std::uint16_t> cells,
                             std::span<const std::size_t> numbers) {
  blank.cells = std::move(cells);
  blank.title = "Nearest site that sees the ground";
  blank.legend = {{0, kUndrawn, "Hidden"}};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::string& name = blank.sites[i].name;
    blank.legend.push_back({static_cast<double>(numbers[i]), distinctColour(i),
                            name.empty() ? fmt::format("Site {}", numbers[i]) : name});
  }
  return blank;
}

}  // namespace tellurion
