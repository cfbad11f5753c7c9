// Makes the built-in gazetteer, for scripts/make-base-data.
//
//   pack-places REGIONS.tsv TOWNS.txt FEATURES.tsv OUTPUT
//
// TOWNS is a GeoNames dump. A line of FEATURES has a kind, latitude, longitude, importance, size in
// metres and region code, and then the names.

#include <algorithm>
#include <fstream>

#include "base/text.h"
#include "places/fields.h"
#include "places/folding.h"
#include "places/geonames.h"

namespace tellurion {
namespace {

constexpr double kSmallPlace = 0.705;  // Under 50,000 people.

// GeoNames also lists each name in another script as a machine spells it in Latin letters, such as
// "yin si bu lu ke" for Innsbruck. Nobody types those, and they would fill a quarter of the file.
bool isTransliteration(const std::string& name) {
  return std::ranges::all_of(name, [](char c) { return c > 0 && (c < 'A' || c > 'Z'); });
}

// Robots have given villages all over the world names in Chinese, Persian and Cyrillic. There is
// room for those only where the script is at home.
bool isForeignToSmallPlace(const std::string& name, const Place& place, std::string_view country) {
  constexpr std::string_view kNotOnlyLatin =
      "AE AF AM AZ BA BD BG BH BT BY CN CY DJ DZ EG EH ER ET GE GR HK IL IN IQ IR JO JP KG KH KP "
      "KR KW KZ LA LB LK LY MA MD ME MK MM MN MO MR MV NP OM PK PS QA RS RU SA SD SG SY TH TJ TM "
      "TN TW UA UZ XK YE";
  const auto first = static_cast<unsigned char>(folded(name)[0]);
  return first >= 0xCD && place.importance < kSmallPlace &&
         kNotOnlyLatin.find(country) == std::string_view::npos;
}

Result<> pack(char** paths) {
  const auto codes = readRegionCodes(paths[0]);
  if (!codes) return failure(codes);
  std::vector<Place> places;
  std::string line;
  for (std::ifstream towns(paths[1]); std::getline(towns, line);) {
    auto town = placeInGeoNames(line, *codes);
    if (!town) return fail(ErrorKind::kInvalid, "{}: not a line of GeoNames: {}", paths[1], line);
    const std::string_view country = fieldsOf(line, '\t')[8];
    std::erase_if(town->otherNames, [&](const std::string& name) {
      return isTransliteration(name) || isForeignToSmallPlace(name, *town, country);
    });
    places.push_back(std::move(*town));
  }
  for (std::ifstream features(paths[2]); std::getline(features, line);) {
    const std::vector<std::string_view> fields = fieldsOf(line, '\t');
    if (fields.size() < 7) return fail(ErrorKind::kInvalid, "{}: too short: {}", paths[2], line);
    const auto number = [&](std::size_t i) { return numberIn(fields[i]).value_or(0); };
    places.push_back({.name = std::string(fields[6]),
                      .otherNames = {fields.begin() + 7, fields.end()},
                      .kind = std::string(fields[0]),
                      .position = latLon(number(1), number(2)),
                      .importance = number(3),
                      .region = codes->regionOf(fields[5]),
                      .sizeMetres = number(4)});
    std::erase_if(places.back().otherNames, [&](const std::string& name) {
      return isForeignToSmallPlace(name, places.back(), fields[5].empty() ? "none" : fields[5]);
    });
  }
  fmt::print("{} places\n", places.size());
  return writeFileAtomically(paths[3], compactIndexOf(std::move(places), codes->aliases));
}

}  // namespace
}  // namespace tellurion

int main(int count, char** arguments) {
  if (count != 5) return 2;
  const auto packed = tellurion::pack(arguments + 1);
  if (!packed) fmt::print(stderr, "{}\n", packed.error().message);
  return packed ? 0 : 1;
}
