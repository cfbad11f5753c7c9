#include "io/satellites/omm.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "io/tables/csv.h"
#include "scene/json/reader.h"
#include "scene/time.h"

namespace tellurion {
namespace {

// Those from kEpoch to kDrag are required.
enum Field : std::uint8_t {
  kEpoch,
  kMeanMotion,
  kEccentricity,
  kInclination,
  kNode,
  kPerigee,
  kMeanAnomaly,
  kDrag,
  kNumber,
  kName,
  kDesignator,
  kTheory,
  kType,
  kFieldCount
};
constexpr std::array<std::string_view, kFieldCount> kKeywords{
    "EPOCH",          "MEAN_MOTION",       "ECCENTRICITY", "INCLINATION",
    "RA_OF_ASC_NODE", "ARG_OF_PERICENTER", "MEAN_ANOMALY", "BSTAR",
    "NORAD_CAT_ID",   "OBJECT_NAME",       "OBJECT_ID",    "MEAN_ELEMENT_THEORY",
    "EPHEMERIS_TYPE"};
constexpr int kMostTitleRows = 10;

// With one more, for whatever is of no use.
using Record = std::array<std::string, kFieldCount + 1>;

std::size_t fieldOf(std::string_view keyword) {
  std::string spelt(trimmed(keyword));
  for (char& c : spelt)
    c = c == ' ' ? '_' : c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return std::ranges::find(kKeywords, spelt) - kKeywords.begin();
}

Result<astro::Satellite> satelliteOf(Record& record) {
  for (std::string& value : record) value = std::string(trimmed(value));
  if (record[kNumber].ends_with(".0")) record[kNumber].resize(record[kNumber].size() - 2);
  const auto number = record[kNumber].empty() ? 0 : astro::catalogueNumberIn(record[kNumber]);
  astro::Satellite satellite{record[kName].empty() ? record[kNumber] : record[kName],
                             record[kDesignator],
                             {.number = number.value_or(0)}};
  const auto refuse = [&](std::string_view reason) {
    return fail(ErrorKind::kInvalid, "{}: {}.", astro::mention(satellite), reason);
  };
  const auto misspelt = [&](std::size_t field, std::string_view kind) {
    return refuse(record[field].empty() ? fmt::format("it has no {}", kKeywords.at(field))
                                        : fmt::format("its {}, '{}', is not {}",
                                                      kKeywords.at(field), record[field], kind));
  };
  if (!number) return misspelt(kNumber, "a number of up to nine digits");
  const std::string theory = lowerCase(record[kTheory]);
  if (record[kType] == "4" || !(theory.empty() || theory.ends_with("sgp4") || theory == "sdp4"))
    return refuse("its elements are for another theory than SGP4");
  const auto epoch = scene::timeIn(record[kEpoch]);
  // A spreadsheet may have cut it to the minute, in which a satellite flies 450 km.
  if (!epoch || std::ranges::count(record[kEpoch], ':') < 2)
    return misspelt(kEpoch, "a time with seconds, such as 2024-05-09T08:48:19.94");
  std::array<double, kDrag + 1> values{};
  for (std::size_t field = kMeanMotion; field <= kDrag; ++field) {
    // No element reaches a thousand, so a comma can only be a decimal mark.
    std::ranges::replace(record[field], ',', '.');
    const auto value = numberIn(record[field]);
    if (!value) return misspelt(field, "a number");
    values.at(field) = *value;
  }
  satellite.elements = {*number,
                        *epoch,
                        values[kMeanMotion],
                        values[kEccentricity],
                        Degrees(values[kInclination]),
                        Degrees(values[kNode]),
                        Degrees(values[kPerigee]),
                        Degrees(values[kMeanAnomaly]),
                        values[kDrag]};
  if (const char* fault = astro::faultOf(satellite.elements)) return refuse(fault);
  return satellite;
}

void add(Record& record, int line, std::vector<astro::Satellite>& satellites, Skips& skips) {
  if (auto satellite = satelliteOf(record)) {
    satellites.push_back(std::move(*satellite));
  } else {
    skips.add(line, satellite.error().message);
  }
}

struct Header {
  CsvReader rows;  // Those after it.
  std::vector<std::size_t> fields;
};

std::optional<Header> headerOf(std::string_view text) {
  for (const char delimiter : {',', ';', '\t', '|'}) {
    Header header{CsvReader(text, delimiter), {}};
    CsvRow row;
    for (int tried = 0; tried < kMostTitleRows && header.rows.read(row); ++tried) {
      header.fields.resize(row.fields.size());
      std::ranges::transform(row.fields, header.fields.begin(), fieldOf);
      if (std::ranges::count(header.fields, kMeanMotion) > 0 &&
          std::ranges::count(header.fields, kNode) > 0)
        return header;
    }
  }
  return std::nullopt;
}

}  // namespace

bool holdsOmmTable(std::string_view text) {
  return headerOf(text).has_value();
}

bool holdsOmmJson(std::string_view text) {
  const std::size_t first = text.find_first_not_of("[ \t\r\n");
  if (first == std::string_view::npos || text[first] != '{') return false;
  // Only the first object's own keys count: GeoJSON may have the same among its properties.
  const std::string object = lowerCase(text.substr(first, text.find('{', first + 1) - first));
  return object.find("\"mean_motion\"") != std::string::npos &&
         object.find("\"ra_of_asc_node\"") != std::string::npos;
}

std::vector<astro::Satellite> satellitesInOmmTable(std::string_view text, Skips& skips) {
  std::vector<astro::Satellite> satellites;
  auto header = headerOf(text);
  for (CsvRow row; header && header->rows.read(row);) {
    Record record;
    for (std::size_t i = 0; i < std::min(row.fields.size(), header->fields.size()); ++i)
      record.at(header->fields[i]) = withoutApostrophe(row.fields[i]);
    // Files that were joined repeat their header.
    if (fieldOf(record[kNode]) != kNode) add(record, row.line, satellites, skips);
  }
  return satellites;
}

Result<std::vector<astro::Satellite>> satellitesInOmmJson(std::string text, const std::string& name,
                                                          Skips& skips) {
  std::vector<astro::Satellite> satellites;
  scene::JsonReader in;
  const auto takeRecord = [&] {
    Record record;
    // Space-Track puts its numbers in quotes.
    in.forEachMember([&](std::string_view key) {
      if (!in.takeNull()) record.at(fieldOf(key)) = in.atText() ? in.text() : in.raw();
    });
    add(record, 0, satellites, skips);
  };
  try {
    in.start(std::move(text));
    in.atList() ? in.forEachElement(takeRecord) : takeRecord();
    in.finish();
  } catch (const scene::JsonFault& fault) {
    return fail(ErrorKind::kCorrupt, "{}{}: {}. Get the elements again.", name,
                fault.line > 0 ? fmt::format(", line {}", fault.line) : "", fault.what());
  }
  return satellites;
}

}  // namespace tellurion
