#include "io/tables/angle_columns.h"

#include <algorithm>

#include "base/text.h"

namespace tellurion {
namespace {

constexpr int kRowsToJudgeBy = 50;

using Words = std::vector<std::string>;
using Names = std::initializer_list<std::string_view>;

bool hasAny(const Words& words, Names names) {
  return std::ranges::find_first_of(words, names) != words.end();
}

// The "s" of "Site's latitude" is no hemisphere.
Words wordsWithoutPossessive(std::string title) {
  for (const std::string_view ending : {"'s ", "’s "}) {
    if (const std::size_t at = title.find(ending); at != std::string::npos)
      title.erase(at, ending.size() - 1);
  }
  return wordsOf(title);
}

// As in "west negative" or "(-W)".
bool explainsMinus(std::string_view title, const Words& words) {
  return hasAny(words, {"negative", "neg", "minus", "ve"}) ||
         std::ranges::any_of(Names{"(-", "[-", "-)", "-]"}, [&](std::string_view sign) {
           return title.find(sign) != std::string_view::npos;
         });
}

struct Sides {
  explicit Sides(const std::string& title) {
    const Words words = wordsWithoutPossessive(title);
    const bool saysNorth = hasAny(words, {"n", "north", "nord"});
    const bool saysSouth = hasAny(words, {"s", "south", "süd", "sud", "sur"});
    const bool saysEast = hasAny(words, {"e", "east", "ost"});
    const bool saysWest = hasAny(words, {"w", "west", "ouest", "oeste"});
    const bool ofMinus = explainsMinus(title, words);
    ofLatitude = saysNorth || saysSouth;
    ofLongitude = saysEast || saysWest;
    south = saysNorth != saysSouth && saysSouth != ofMinus;
    west = saysEast != saysWest && saysWest != ofMinus;
  }

  bool ofLatitude, ofLongitude, south, west;
};

}  // namespace

AngleColumns partsOfAngle(std::span<const std::string> titles,
                          std::span<const std::string_view> names) {
  AngleColumns parts;
  bool afterAngle = false;  // A bare "min" belongs to the angle before it.
  for (std::size_t i = 0; i < titles.size(); ++i) {
    const std::string& title = titles[i];
    const Words words = wordsOf(title);
    const bool named = std::ranges::find_first_of(words, names) != words.end();
    if (named && hasAny(words, {"max", "maximum"})) return {};
    const bool belongs = (named || (afterAngle && words.size() <= 1)) &&
                         !hasAny(words, {"d", "dd", "deg", "degree", "degrees"});
    if (belongs && !parts.minutes &&
        (hasAny(words, {"m", "mm", "min", "mins", "minute", "minutes", "minuten"}) ||
         title.ends_with('\'') || title.ends_with("′"))) {
      parts.minutes = i;
    } else if (belongs && parts.minutes && !parts.seconds &&
               (hasAny(words, {"s", "ss", "sec", "secs", "second", "seconds", "sekunden"}) ||
                title.ends_with('"') || title.ends_with("″")) &&
               !hasAny(words, {"n"})) {
      parts.seconds = i;
    }
    afterAngle = named || parts.minutes == i;
  }
  return parts;
}

bool hasWholeDegrees(const TableLayout& layout) {
  CsvReader rows = layout.rows;
  CsvRow row;
  int balance = 0;
  for (int i = 0; i < kRowsToJudgeBy && rows.read(row); ++i) {
    row.fields.resize(layout.titles.size());
    if (!layout.latitude.minutes || row.fields[*layout.latitude.minutes].empty()) continue;
    const auto isWhole = [&](std::size_t column) {
      const double degrees = numberInCell(row.fields[column], DecimalMark::kPoint).value_or(0);
      return degrees == std::trunc(degrees);
    };
    balance += isWhole(layout.north) && isWhole(layout.east) ? 1 : -1;
  }
  return balance >= 0;
}

void readAngleTitles(TableLayout& layout) {
  if (layout.form == TableLayout::Form::kLatLon) {
    const Sides lat(layout.titles[layout.north]);
    const Sides lon(layout.titles[layout.east]);
    // In "lat_s, lon_s" the letter stands for something else.
    if (lat.ofLongitude || lon.ofLatitude) return;
    layout.latitude.side = lat.south ? 'S' : '\0';
    layout.longitude.side = lon.west ? 'W' : '\0';
  } else if (layout.form == TableLayout::Form::kPosition) {
    const Words words = wordsOf(layout.titles[layout.north]);
    const auto lat = std::ranges::find_first_of(words, kLatitudeNames);
    const auto lon = std::ranges::find_first_of(words, kLongitudeNames);
    layout.longitudeFirst = hasAny(words, {"lonlat", "lnglat", "longlat"});
    if (lat == words.end() || lon == words.end()) return;
    const Sides both(layout.titles[layout.north]);
    layout.longitudeFirst = lon < lat;
    layout.latitude.side = both.south ? 'S' : '\0';
    layout.longitude.side = both.west ? 'W' : '\0';
  }
}

}  // namespace tellurion
