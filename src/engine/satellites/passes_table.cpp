// The part of passes_job.h that writes CSV.
#include "base/wire.h"
#include "engine/satellites/passes_job.h"
#include "io/tables/csv_cells.h"
#include "io/tables/text_file.h"

namespace tellurion {

Result<> writePassesTable(const PassesReport& report, const std::filesystem::path& file) {
  std::string text =
      "name,number,rise,rise_azimuth_deg,rise_elevation_deg,rise_limit,"
      "culmination,culmination_azimuth_deg,culmination_elevation_deg,culmination_range_km,"
      "set,set_azimuth_deg,set_elevation_deg,set_limit,"
      "hidden,sunlit,sky,visible_from,visible_until,age_days,status\n";
  const auto cellsOf = [](const astro::Look& look) {
    return fmt::format("{},{:.2f},{:.2f}", scene::timeText(look.time), look.azimuth.degrees,
                       look.elevation.degrees);
  };
  for (const SatellitePass& pass : report.passes) {
    const astro::Satellite& satellite = report.satellites[pass.satellite];
    std::string hidden;
    for (std::size_t i = 1; i < pass.spells.size(); ++i) {
      hidden +=
          fmt::format("{}{}/{}", i > 1 ? " " : "", scene::timeText(pass.spells[i - 1].set.time),
                      scene::timeText(pass.spells[i].rise.time));
    }
    appendCell(text, satellite.name);
    text += fmt::format(
        ",{},{},{},{},{:.1f},{},{},{},{},{},{},{},{:.2f},{}\n", satellite.elements.number,
        cellsOf(pass.rise()), nameOf(report.limitOf(pass.rise())), cellsOf(pass.culmination),
        pass.culmination.rangeMetres / 1000, cellsOf(pass.set()),
        nameOf(report.limitOf(pass.set())), hidden, sunlitText(pass), skyText(pass),
        pass.visible ? scene::timeText(pass.visible->first) : "",
        pass.visible ? scene::timeText(pass.visible->second) : "",
        ageInDays(satellite.elements, pass.culmination.time), nameOf(pass.condition));
  }
  return writeFileAtomically(file, bytesIn(markedAsUtf8(std::move(text))));
}

}  // namespace tellurion
