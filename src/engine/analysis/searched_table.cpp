#include "engine/analysis/measure_text.h"
#include "engine/analysis/searched_job.h"
#include "io/tables/csv_cells.h"

namespace tellurion {

std::string csvOf(const SearchedReport& report) {
  std::string csv = "sector,area_km2,searched_km2,searched_percent,track_km,effort\n";
  for (const SearchedSector& sector : report.sectors) {
    appendCell(csv, sector.name);
    csv +=
        fmt::format(",{:.6f},{:.6f},{:.1f},{:.3f},{:.3f}\n", sector.squareMetres / kSquareKilometre,
                    sector.searchedSquareMetres / kSquareKilometre, 100 * sector.share(),
                    sector.trackMetres / 1e3, sector.effort);
  }
  return markedAsUtf8(std::move(csv));
}

}  // namespace tellurion
