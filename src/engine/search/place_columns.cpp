#include "engine/search/place_columns.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "io/tables/csv.h"
#include "places/fields.h"
#include "places/folding.h"
#include "places/kinds.h"

namespace tellurion {
namespace {

using Titles = std::initializer_list<std::string_view>;

// Hands out each column once.
class Header {
 public:
  explicit Header(std::span<const std::string> titles) {
    for (const std::string& title : titles) {
      std::string& plain = titles_.emplace_back(folded(title));
      std::erase_if(plain, [](char c) { return c == ' ' || c == '_' || c == '-' || c == ':'; });
    }
  }

  // In the order of `wanted`. "County name" counts as "county".
  std::vector<std::size_t> take(Titles wanted, std::size_t most) {
    std::vector<std::size_t> columns;
    for (const std::string_view word : wanted) {
      const auto fits = [&](std::string_view title) {
        return title.starts_with(word) && (title == word || title.substr(word.size()) == "name");
      };
      if (columns.size() == most) break;
      if (const auto column = takeIf(fits)) columns.push_back(*column);
    }
    return columns;
  }

  std::optional<std::size_t> takeOne(Titles wanted) {
    const std::vector<std::size_t> columns = take(wanted, 1);
    return columns.empty() ? std::nullopt : std::optional(columns[0]);
  }

  template <class Fits>
  std::optional<std::size_t> takeIf(Fits fits) {
    const auto found = std::ranges::find_if(titles_, fits);
    if (found == titles_.end()) return std::nullopt;
    found->clear();
    return found - titles_.begin();
  }

 private:
  std::vector<std::string> titles_;
};

// "name2", "name:cy", "alt_name", but not "name2_lang" or "names_uri".
bool isOtherName(std::string_view title) {
  if (title.ends_with("lang") || title.ends_with("uri")) return false;
  return title.starts_with("name") || title.starts_with("alias") ||
         (title.find("name") != std::string_view::npos &&
          std::ranges::any_of(Titles{"alt", "other", "ascii", "local", "old", "short", "official"},
                              [&](std::string_view start) { return title.starts_with(start); }));
}

// The Ordnance Survey's words are changed to those that maps use.
std::string kindIn(std::string_view cell) {
  static const std::map<std::string_view, std::string_view> kUsual{
      {"", "place"},
      {"suburban area", "suburb"},
      {"other settlement", "settlement"},
      {"hill or mountain", "peak"},
      {"inland water", "lake"},
      {"woodland or forest", "forest"},
      {"railway station", "station"},
      {"named road", "street"},
      {"numbered road", "street"},
      {"section of named road", "street"},
      {"section of numbered road", "street"}};
  const auto usual = kUsual.find(folded(cell));
  return usual == kUsual.end() ? lowerCase(cell) : std::string(usual->second);
}

}  // namespace

PlaceColumns::PlaceColumns(std::span<const std::string> titles) {
  Header header(titles);
  name_ = header.takeOne({"name",     "name1",       "place", "nom",   "nombre",  "nome", "naam",
                          "ort",      "bezeichnung", "title", "label", "feature", "site", "station",
                          "location", "village",     "town",  "city",  "stadt",   "ville"});
  kind_ = header.takeOne({"localtype", "kind", "type", "class", "category", "featureclass"});
  population_ = header.takeOne({"population", "pop", "inhabitants", "einwohner"});
  regions_ = header.take({"populatedplace", "town", "city", "municipality", "districtborough",
                          "district", "countyunitary", "county", "admin2", "province", "state",
                          "admin1", "admin", "region", "country", "countrycode", "isocountry"},
                         titles.size());
  if (!name_) name_ = header.takeIf([](std::string_view title) { return title.ends_with("name"); });
  if (!name_) name_ = header.takeOne({"callsign", "ident", "id", "code", "description"});
  while (const auto column = header.takeIf(isOtherName)) otherNames_.push_back(*column);
  if (!name_ && !otherNames_.empty()) name_ = otherNames_[0];
}

Place PlaceColumns::placeIn(std::span<const std::string> cells, DecimalMark mark) const {
  const auto cell = [&](std::optional<std::size_t> column) {
    return column ? trimmed(withoutApostrophe(cells[*column])) : std::string_view();
  };
  Place place{.name = std::string(cell(name_)), .kind = kindIn(cell(kind_))};
  for (const std::size_t column : otherNames_) {
    std::string names(cell(column));
    std::ranges::replace_if(
        names, [](char c) { return c == '|' || c == ','; }, ';');
    for (const std::string_view field : fieldsOf(names, ';')) {
      const std::string_view name = trimmed(field);
      if (place.name.empty()) place.name = name;
      if (!name.empty() && name != place.name && std::ranges::count(place.otherNames, name) == 0) {
        place.otherNames.emplace_back(name);
      }
    }
  }
  std::string_view inner;
  for (const std::size_t column : regions_) {
    if (cell(column).empty() || cell(column) == inner) continue;
    if (!inner.empty()) place.region += ", ";
    place.region += inner = cell(column);
  }
  place.importance = importanceOf(place.kind);
  if (const auto people = numberInCell(cell(population_), mark); people > 0.0) {
    place.importance = std::max(place.importance, importanceOfPopulation(*people));
  }
  return place;
}

}  // namespace tellurion
