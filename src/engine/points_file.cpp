#include "engine/points_file.h"

#include <algorithm>

#include "base/files.h"
#include "base/text.h"
#include "engine/csv.h"
#include "engine/positions.h"

namespace tellurion {
namespace {

constexpr std::uintmax_t kMaxDocumentBytes = std::uintmax_t{2} << 30;
constexpr std::string_view kDelimiters = ";\t|, ";
constexpr int kMaxTitleRows = 50;
constexpr int kMaxWarnings = 20;

using Names = std::vector<std::string_view>;

struct Table {
  CsvReader rows;  // From the first row of data.
  std::size_t first;
  std::optional<std::size_t> second;  // The longitudes, unless `first` holds whole positions.
  std::size_t columns;
};

// "Latitude (deg)" and "start_lat" have two words each.
std::vector<std::string> wordsOf(std::string_view title) {
  std::vector<std::string> words(1);
  for (const char c : lowerCase(title)) {
    if (c >= 'a' && c <= 'z') {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// The columns with one of `names` as their title, or failing that, as a word of it.
std::vector<std::size_t> columnsNamed(const CsvRow& header, const Names& names) {
  std::vector<std::size_t> whole;
  std::vector<std::size_t> partly;
  for (std::size_t i = 0; i < header.fields.size(); ++i) {
    const std::vector<std::string> words = wordsOf(header.fields[i]);
    if (std::find_first_of(words.begin(), words.end(), names.begin(), names.end()) != words.end()) {
      (words.size() == 1 ? whole : partly).push_back(i);
    }
  }
  return whole.empty() ? partly : whole;
}

Result<LatLon> placeIn(const CsvRow& row, const Table& table) {
  if (row.fields.size() > table.columns) {
    return fail(ErrorKind::kInvalid, "It has {} fields, not {}. Quote any that hold the separator.",
                row.fields.size(), table.columns);
  }
  if (row.fields.size() <= std::max(table.first, table.second.value_or(0))) {
    return fail(ErrorKind::kInvalid, "It has no position.");
  }
  const std::string label = lowerCase(row.fields[0]);
  if (label == "total" || label == "grand total" || label == "sum") {
    return fail(ErrorKind::kInvalid, "It is a row of totals.");
  }
  const std::string& first = row.fields[table.first];
  return table.second ? parseLatLon(first, row.fields[*table.second]) : parsePosition(first);
}

Result<std::optional<Table>> tableUnder(const CsvRow& header, const CsvReader& rows) {
  const std::pair<Names, Names> pairs[] = {
      {{"lat", "latitude", "decimallatitude", "latitud", "latitudine", "breite", "breitengrad"},
       {"lon", "lng", "long", "longitude", "decimallongitude", "longitud", "longitudine",
        "laenge"}},
      {{"y"}, {"x"}}};
  for (const auto& [latNames, lonNames] : pairs) {
    const auto lats = columnsNamed(header, latNames);
    const auto lons = columnsNamed(header, lonNames);
    if (lats.empty() || lons.empty() || lats == lons) continue;
    if (lats.size() == 1 && lons.size() == 1) {
      return Table{rows, lats[0], lons[0], header.fields.size()};
    }
    const auto& several = lats.size() > 1 ? lats : lons;
    return fail(ErrorKind::kInvalid,
                "line {}: both '{}' and '{}' could hold the positions. Name just one pair of "
                "columns lat and lon.",
                header.line, header.fields[several[0]], header.fields[several[1]]);
  }
  const auto whole = columnsNamed(
      header, {"position", "pos", "coordinates", "mgrs", "utm", "gridref", "locator", "location"});
  if (whole.size() != 1) return std::nullopt;
  return Table{rows, whole[0], std::nullopt, header.fields.size()};
}

bool hasPlaceSoon(Table table) {
  for (int i = 0; i < kMaxTitleRows; ++i) {
    const auto row = table.rows.next();
    if (row && placeIn(*row, table)) return true;
  }
  return false;
}

// A title above the header may have the same words, so the last such row before the data counts.
Result<std::optional<Table>> tableWithHeader(std::string_view text, char delimiter) {
  CsvReader rows(text, delimiter);
  Result<std::optional<Table>> found;
  for (int i = 0; i < kMaxTitleRows; ++i) {
    const auto row = rows.next();
    if (!row || (found && *found && placeIn(*row, **found))) break;
    if (auto table = tableUnder(*row, rows); !table || *table) found = std::move(table);
  }
  return found;
}

// With no header, a row of just two numbers and any words is latitude, then longitude.
std::optional<Table> tableWithoutHeader(std::string_view text, char delimiter) {
  const auto row = CsvReader(text, delimiter).next();
  std::vector<std::size_t> numbers;
  for (std::size_t i = 0; row && i < row->fields.size(); ++i) {
    if (parseLatLon("0", row->fields[i])) numbers.push_back(i);
  }
  if (numbers.size() != 2) return std::nullopt;
  return Table{CsvReader(text, delimiter), numbers[0], numbers[1], row->fields.size()};
}

Result<Table> findTable(std::string_view text) {
  Result<Table> doubtful =
      fail(ErrorKind::kInvalid,
           "no columns of positions were found. Name them lat and lon, and save as UTF-8 CSV.");
  for (const char delimiter : kDelimiters) {
    const auto table = tableWithHeader(text, delimiter);
    if (table && *table && hasPlaceSoon(**table)) return **table;
    if (delimiter == ' ') continue;  // Any sentence splits into columns.
    if (!table) return failure(table);
    if (*table) doubtful = **table;
  }
  for (const char delimiter : kDelimiters) {
    if (const auto table = tableWithoutHeader(text, delimiter)) return *table;
  }
  return doubtful;
}

}  // namespace

Result<std::vector<LatLon>> readPoints(const std::filesystem::path& path, const WarningSink& warn) {
  std::error_code unsized;
  if (std::filesystem::file_size(path, unsized) > kMaxDocumentBytes && !unsized) {
    return fail(ErrorKind::kInvalid, "{}: it is past the limit of 2 GiB. Split it.", path.string());
  }
  const auto bytes = readFile(path);
  if (!bytes) return failure(bytes);
  std::string_view text(reinterpret_cast<const char*>(bytes->data()), bytes->size());
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.empty()) return fail(ErrorKind::kInvalid, "{}: the file is empty.", path.string());
  auto table = findTable(text);
  if (!table) return fail(ErrorKind::kInvalid, "{}: {}", path.string(), table.error().message);

  std::vector<LatLon> places;
  std::vector<std::string> faults;
  int badRows = 0;
  while (const auto row = table->rows.next()) {
    const auto place = placeIn(*row, *table);
    if (place) {
      places.push_back(*place);
    } else if (++badRows <= kMaxWarnings) {
      faults.push_back(
          fmt::format("{}, line {}: {}", path.string(), row->line, place.error().message));
    }
  }
  if (places.empty() && badRows > 0) return tl::unexpected(Error{ErrorKind::kInvalid, faults[0]});
  for (const std::string& fault : faults) warn("Left out " + fault);
  if (badRows > kMaxWarnings) {
    warn(fmt::format("Left out {} more rows of {}.", badRows - kMaxWarnings, path.string()));
  }
  return places;
}

}  // namespace tellurion
