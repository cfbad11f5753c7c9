#include "base/text.h"
#include "geo/positions.h"
#include "io/exchange/wkt.h"
#include "io/tables/table_layout.h"

namespace tellurion {
namespace {

using Form = TableLayout::Form;

std::string_view cellOf(const CsvRow& row, std::size_t column) {
  return column < row.fields.size() ? withoutApostrophe(row.fields[column]) : std::string_view();
}

Result<LatLon> inDegrees(std::string_view north, std::string_view east) {
  const auto lat = numberIn(north);
  const auto lon = numberIn(east);
  if (lat && lon && std::abs(*lat) <= 90 && std::abs(*lon) <= 180) return latLon(*lat, *lon);
  return parseLatLon(north, east);
}

Result<LatLon> onGrid(const CsvRow& row, const TableLayout& layout,
                      const FileProjection& projection) {
  const std::string_view north = cellOf(row, layout.north);
  const std::string_view east = cellOf(row, layout.east);
  const auto x = numberInCell(east, layout.mark);
  const auto y = numberInCell(north, layout.mark);
  if (layout.form == Form::kXy && !projection && (!x || !y || std::abs(*y) <= 360)) {
    return inDegrees(north, east);
  }
  if (!x || !y) {
    return fail(ErrorKind::kInvalid, "'{}' is not one clear number. Write it like 526000.5.",
                x ? north : east);
  }
  if (layout.form == Form::kUtm) {
    const std::string_view zone = cellOf(row, *layout.zone);
    if (!numberIn(zone)) return parsePosition(fmt::format("{} {} {}", zone, *x, *y));
    if (!projection) {
      return fail(ErrorKind::kInvalid,
                  "The zone {0} has no band or hemisphere. Write {0}north or {0}south, or give "
                  "--crs.",
                  zone);
    }
  }
  if (!projection) return needsCrs(*x, *y);
  return placeAt(*x, *y, projection);
}

// Loggers put the hemispheres in columns of their own, each after its angle.
Result<LatLon> inAngles(const CsvRow& row, const TableLayout& layout) {
  const std::string_view north = cellOf(row, layout.north);
  const std::string_view east = cellOf(row, layout.east);
  const std::string_view latSide = cellOf(row, layout.north + 1);
  const std::string_view lonSide = cellOf(row, layout.east + 1);
  if ((latSide != "N" && latSide != "S") || (lonSide != "E" && lonSide != "W") ||
      north.starts_with('-') || east.starts_with('-')) {
    return inDegrees(north, east);
  }
  return parseLatLon(std::string(north).append(latSide), std::string(east).append(lonSide));
}

Result<LatLon> placeIn(const CsvRow& row, const TableLayout& layout,
                       const FileProjection& projection) {
  if (layout.form == Form::kPosition) return parsePosition(cellOf(row, layout.north));
  if (layout.form != Form::kLatLon) return onGrid(row, layout, projection);
  auto place = inAngles(row, layout);
  if (place && projection.angular)
    return placeAt(place->lon.degrees, place->lat.degrees, projection);
  // Metres are often put under these titles.
  if (!place && projection && !projection.angular && numberIn(cellOf(row, layout.north)) > 360) {
    return onGrid(row, layout, projection);
  }
  return place;
}

}  // namespace

bool TableLayout::holdsPositions(std::size_t column) const {
  return column == wkt || column == zone ||
         (form != Form::kNone && (column == north || column == east));
}

Result<RowSite> siteIn(const CsvRow& row, const TableLayout& layout,
                       const FileProjection& projection, Geometry& shape) {
  if (row.fields.size() > layout.titles.size()) {
    return fail(ErrorKind::kInvalid, "It has {} fields, not {}. Quote any that hold the separator.",
                row.fields.size(), layout.titles.size());
  }
  RowSite site{.hasShape = layout.wkt && !cellOf(row, *layout.wkt).empty()};
  const bool hasPlace = layout.form != Form::kNone && !cellOf(row, layout.north).empty() &&
                        !cellOf(row, layout.east).empty();
  if (!site.hasShape && !hasPlace) return fail(ErrorKind::kInvalid, "It has no position.");
  if (site.hasShape) {
    const Result<> read = parseWkt(cellOf(row, *layout.wkt), Datum::kSeaLevel, shape).and_then([&] {
      return placeOnEarth(shape, projection);
    });
    if (!read) return failure(read);
  }
  if (hasPlace) {
    const auto place = placeIn(row, layout, projection);
    if (place) {
      site.place = *place;
    } else if (!site.hasShape) {
      return failure(place);
    }
  }
  return site;
}

}  // namespace tellurion
