#include <algorithm>

#include "base/text.h"
#include "geo/positions.h"
#include "io/exchange/wkt.h"
#include "io/tables/table_layout.h"

namespace tellurion {
namespace {

using Form = TableLayout::Form;

constexpr std::string_view kHemispheres = "NSEWnsew";
constexpr auto kNone = std::string_view::npos;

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

bool isNegative(std::string_view angle) {
  return angle.starts_with('-') || angle.starts_with("−");
}

// A minus under "west" may mean west again, or east.
Result<> addSide(std::string& angle, char side) {
  if (side == '\0') return {};
  const std::size_t letter = angle.find_first_of(kHemispheres);
  if (isNegative(angle) || angle.starts_with('+') ||
      (letter != kNone && lowerCase(angle.substr(letter, 1)) != lowerCase({&side, 1}))) {
    return fail(ErrorKind::kInvalid,
                "'{}' has a sign or a hemisphere of its own, but its column's title says {}. Take "
                "one of the two away.",
                angle, side == 'S' ? "south" : "west");
  }
  if (letter == kNone) angle += side;
  return {};
}

Result<LatLon> onTitledSides(std::string north, std::string east, const TableLayout& layout) {
  return addSide(north, layout.latitude.side)
      .and_then([&] { return addSide(east, layout.longitude.side); })
      .and_then([&] { return inDegrees(north, east); });
}

// As one text, with its minutes and seconds.
std::string angleOf(const CsvRow& row, std::size_t column, const AngleColumns& parts) {
  std::string angle(cellOf(row, column));
  const std::string_view minutes = parts.minutes ? cellOf(row, *parts.minutes) : "";
  const std::string_view seconds = parts.seconds ? cellOf(row, *parts.seconds) : "";
  if (minutes.empty() && seconds.empty()) return angle;
  const auto whole = [](std::string_view number) {
    return number.ends_with(".0") ? number.substr(0, number.size() - 2) : number;
  };
  angle = fmt::format("{} {}", whole(angle), minutes.empty() ? "0" : whole(minutes));
  if (!seconds.empty()) angle.append(" ").append(seconds);
  // A spreadsheet has no -0, so the sign moves to the first part that is not 0.
  if (angle.starts_with("0 -") || angle.starts_with("0 0 -")) angle.insert(0, 1, '-');
  return angle;
}

// Loggers put the hemispheres in columns of their own, each after its angle.
Result<LatLon> inAngles(const CsvRow& row, const TableLayout& layout) {
  const auto cellAfter = [&](std::size_t column, const AngleColumns& parts) {
    return cellOf(row, parts.seconds.value_or(parts.minutes.value_or(column)) + 1);
  };
  std::string north = angleOf(row, layout.north, layout.latitude);
  std::string east = angleOf(row, layout.east, layout.longitude);
  const std::string_view latSide = cellAfter(layout.north, layout.latitude);
  const std::string_view lonSide = cellAfter(layout.east, layout.longitude);
  if ((latSide == "N" || latSide == "S") && (lonSide == "E" || lonSide == "W") &&
      !isNegative(north) && !isNegative(east)) {
    north += latSide;
    east += lonSide;
  }
  return onTitledSides(std::move(north), std::move(east), layout);
}

Result<LatLon> inOneCell(std::string_view cell, const TableLayout& layout) {
  const bool isPlain =
      !layout.longitudeFirst && layout.latitude.side == '\0' && layout.longitude.side == '\0';
  if (isPlain || cell.find_first_of(kHemispheres) != kNone) return parsePosition(cell);
  for (const char separator : {';', ',', ' '}) {
    if (std::ranges::count(cell, separator) != 1) continue;
    std::string north(trimmed(cell.substr(0, cell.find(separator))));
    std::string east(trimmed(cell.substr(cell.find(separator) + 1)));
    if (layout.longitudeFirst) north.swap(east);
    return onTitledSides(std::move(north), std::move(east), layout);
  }
  return fail(ErrorKind::kInvalid, "'{}' is not two angles. Put a semicolon between them.", cell);
}

Result<LatLon> placeIn(const CsvRow& row, const TableLayout& layout,
                       const FileProjection& projection) {
  if (layout.form == Form::kPosition) return inOneCell(cellOf(row, layout.north), layout);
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
  return column == wkt || column == zone || latitude.holds(column) || longitude.holds(column) ||
         (form != Form::kNone && (column == north || column == east));
}

bool fitsOnlySwapped(const CsvRow& row, const TableLayout& layout) {
  if (layout.form != Form::kLatLon && layout.form != Form::kXy) return false;
  const std::string north = angleOf(row, layout.north, layout.latitude);
  const std::string east = angleOf(row, layout.east, layout.longitude);
  if (parseLatLon(north, east)) return false;
  const auto size = [](const std::string& angle) { return std::abs(numberIn(angle).value_or(0)); };
  return size(north) <= 180 && parseLatLon(/*latitude=*/east, /*longitude=*/north).has_value();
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
      if (!fitsOnlySwapped(row, layout)) return failure(place);
      return fail(place.error().kind, "{} The columns look swapped.", place.error().message);
    }
  }
  return site;
}

}  // namespace tellurion
