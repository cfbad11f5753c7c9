#include "engine/search/geonames_dump.h"

#include <algorithm>

#include "base/text.h"
#include "io/tables/csv.h"
#include "places/fields.h"

namespace tellurion {
namespace {

constexpr int kMaxTitleRows = 50;
constexpr std::size_t kLatColumn = 4, kLonColumn = 5, kClassColumn = 6;

// GeoNames' own form has tabs and no quoting: a quote in a name is just a quote.
constexpr char kUnquoted = '\0';

std::string_view takeLine(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

// Gives `visit` each row's line number, and the row in GeoNames' own form, while it returns true.
template <class Visit>
void forEachRow(std::string_view text, char delimiter, Visit visit) {
  if (delimiter == kUnquoted) {
    for (int number = 1; !text.empty(); ++number) {
      if (!visit(number, takeLine(text))) return;
    }
    return;
  }
  CsvReader rows(text, delimiter);
  for (CsvRow row; rows.read(row);) {
    std::string line;
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
      if (i == kLatColumn || i == kLonColumn) std::ranges::replace(row.fields[i], ',', '.');
      (line += i > 0 ? "\t" : "") += row.fields[i];
    }
    if (!visit(row.line, line)) return;
  }
}

// Another table may have as many columns, and positions in the same two.
bool isGeoNamesRow(std::string_view line) {
  if (!placeInGeoNames(line)) return false;
  const std::vector<std::string_view> fields = fieldsOf(line, '\t');
  const std::string_view featureClass = fields[kClassColumn];
  return numberIn(fields[0]) && featureClass.size() == 1 &&
         featureClass.find_first_of("AHLPRSTUV") == 0;
}

std::optional<char> delimiterOf(std::string_view text) {
  for (const char delimiter : {kUnquoted, '\t', ';', ','}) {
    bool found = false;
    forEachRow(text, delimiter, [&](int number, std::string_view line) {
      found = isGeoNamesRow(line);
      return !found && number < kMaxTitleRows;
    });
    if (found) return delimiter;
  }
  return std::nullopt;
}

}  // namespace

bool isGeoNamesDump(std::string_view text) {
  return delimiterOf(text).has_value();
}

void readGeoNamesDump(std::string_view text, const RegionCodes& codes, Skips& skips,
                      const std::stop_token& stop, std::vector<Place>& places) {
  forEachRow(text, delimiterOf(text).value_or(kUnquoted), [&](int number, std::string_view line) {
    if (auto place = placeInGeoNames(line, codes)) {
      places.push_back(std::move(*place));
    } else if (!trimmed(line).empty() && !lowerCase(line).starts_with("geoname")) {
      skips.add(number, "it lacks GeoNames' 19 columns, a name or a position.");
    }
    return !stop.stop_requested();
  });
}

}  // namespace tellurion
