#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <thread>

#include "geo/tiling.h"
#include "places/folding.h"
#include "places/merged.h"
#include "places/nearby_towns.h"
#include "places/place_index.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Names = std::vector<std::string>;

Place town(std::string name, double lat, double lon, double importance, std::string region = {},
           Names otherNames = {}) {
  return {std::move(name), std::move(otherNames), "town", latLon(lat, lon),
          importance,      std::move(region)};
}

const Gazetteer& sample() {
  static const SharedGazetteer kSample = indexedPlaces(
      {town("Paris", 48.85, 2.35, 0.92, "Île-de-France, France", {"Parigi", "Париж", "巴黎"}),
       town("Paris", 33.66, -95.56, 0.64, "Texas, United States"),
       town("Paris", 36.3, -88.33, 0.6, "Tennessee, United States"),
       town("Parma", 44.8, 10.33, 0.76, "Italy"), town("Par", 50.35, -4.7, 0.6, "England"),
       town("São Paulo", -23.55, -46.64, 0.92), town("Łódź", 51.77, 19.47, 0.8),
       town("St. John's", 47.56, -52.71, 0.72), town("Saint-Étienne", 45.43, 4.39, 0.76),
       town("Sankt Anton", 47.13, 10.27, 0.48), town("Stevenage", 51.9, -0.2, 0.72),
       town("Stoke-on-Trent", 53, -2.18, 0.76), town("Frankfurt am Main", 50.11, 8.68, 0.8),
       town("High Street", 54.49, -2.86, 0.2), town("Brighton & Hove", 50.83, -0.15, 0.76),
       town("Casnewydd", 51.58, -3, 0.76, "Wales", {"Newport"}),
       town("Washington, D.C.", 38.9, -77.04, 0.88), town("100% \"Near\" OR*", 1, 1, 0.2)},
      {{"Texas, United States", {"TX"}}, {"United States", {"US"}}});
  return *kSample;
}

Names found(const PlaceQuery& query, const Gazetteer& gazetteer = sample()) {
  Names names;
  for (const auto& [place, fit, score] : gazetteer.search(query)) {
    const std::string region = place.region.substr(0, place.region.find(','));
    names.push_back((fit == NameFit::kGuess ? "?" : "") + place.name +
                    (place.name == "Paris" ? "/" + region : ""));
  }
  return names;
}

TEST(Folding, DropsCaseAndAccentsAndSpellsSpecialLetters) {
  EXPECT_EQ(folded("Łódź, São Paulo: Straße"), "lodz, sao paulo: strasse");
  EXPECT_EQ(folded("Þórshöfn Ærø İzmir Đà Nẵng Ħamrun Œuf"),
            "thorshofn aero izmir da nang hamrun oeuf");
  EXPECT_EQ(folded("ΑΘΉΝΑΣ Орёл"), "αθηνασ орел");
  EXPECT_EQ(folded("Zu\u0308rich"), folded("Zürich"));
  EXPECT_NE(folded("पुणे"), folded("पण"));
  EXPECT_EQ(folded("a\xff\xc3z"), "az");
}

TEST(Search, FindsNamesHoweverTheyAreSpelt) {
  for (const auto& [text, name] :
       std::vector<std::pair<const char*, const char*>>{{"sao paulo", "São Paulo"},
                                                        {"LODZ", "Łódź"},
                                                        {"saint johns", "St. John's"},
                                                        {"St John’s", "St. John's"},
                                                        {"st etienne", "Saint-Étienne"},
                                                        {"st. anton", "Sankt Anton"},
                                                        {"stoke on trent", "Stoke-on-Trent"},
                                                        {"high st", "High Street"},
                                                        {"brighton and hove", "Brighton & Hove"},
                                                        {"washington dc", "?Washington, D.C."},
                                                        {"Washington, D.C.", "Washington, D.C."},
                                                        {"frankfurt main", "Frankfurt am Main"},
                                                        {"trent", "Stoke-on-Trent"},
                                                        {"парИ", "Paris/Île-de-France"},
                                                        {"巴", "Paris/Île-de-France"},
                                                        {"Newport", "Newport"},
                                                        {"casnewydd", "Casnewydd"}}) {
    EXPECT_THAT(found({text}), ElementsAre(name)) << text;
  }
}

TEST(Search, EveryBeginningOfANameFindsIt) {
  for (const std::string name : {"Saint-Étienne", "Stevenage", "Stoke-on-Trent", "St. John's"}) {
    for (std::size_t length = 1; length <= name.size(); ++length) {
      EXPECT_THAT(found({name.substr(0, length)}), testing::Contains(name)) << name << length;
    }
  }
}

TEST(Search, RanksByFitImportanceAndNearness) {
  EXPECT_THAT(found({"par"}),
              ElementsAre("Par", "Paris/Île-de-France", "Parma", "Paris/Texas", "Paris/Tennessee"));
  EXPECT_THAT(found({"paris", latLon(36, -88), 2}),
              ElementsAre("Paris/Tennessee", "Paris/Île-de-France"));
  const auto isles = indexedPlaces({town("Isle", 0, 179.9, 0.4), town("Isle", 0, -170, 0.4)});
  EXPECT_EQ(isles->search({"isle", latLon(0, -179.9)})[0].place.position, latLon(0, 179.9));
}

TEST(Search, RegionsNarrow) {
  for (const char* text : {"Paris, Texas", "paris tx", "Paris,TX, US", "Paris TX US", "pari, tex",
                           "Paris, Texas, United States", "Paris Texas, US"}) {
    EXPECT_THAT(found({text}), ElementsAre("Paris/Texas")) << text;
  }
  EXPECT_THAT(found({"Paris united states"}), ElementsAre("Paris/Texas", "Paris/Tennessee"));
  EXPECT_THAT(found({"Paris, Wales"}), IsEmpty());
  EXPECT_THAT(found({"Paris, Atlantis"}), IsEmpty());
  EXPECT_THAT(found({"Prais, Texas"}), ElementsAre("?Paris/Texas"));
}

TEST(Search, OneTypoGivesAGuessAndTwoGiveNothing) {
  for (const char* text : {"Stevnage", "Steveenage", "Stevanage", "Stevenaeg", "tSevenage",
                           "Xtevenage", "tevenage", "Stevenagee", "Stev enage", "Stevne"}) {
    EXPECT_THAT(found({text}), ElementsAre("?Stevenage")) << text;
  }
  EXPECT_THAT(found({"Пориж"}), ElementsAre("?Paris/Île-de-France"));
  EXPECT_THAT(found({"Stavanage"}), IsEmpty());
  EXPECT_THAT(found({"Parma"}), ElementsAre("Parma"));
}

TEST(Search, SignsAndOperatorsAreOnlyText) {
  for (const std::string& text : Names{"", " ", "%", "*", "\"", "'", ",,", "_", "paris OR parma",
                                       "NOT paris", "\xff\xfe", std::string(100'000, 'p')}) {
    EXPECT_THAT(found({text}), IsEmpty()) << text;
  }
  EXPECT_THAT(found({"100% \"near\" or*"}), ElementsAre("100% \"Near\" OR*"));
}

// Clustered, so that the pyramid is deep, with some in each cap and many at one point.
std::vector<Place> randomPlaces(int count) {
  std::mt19937 random(7);
  const auto unit = [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); };
  std::vector<Place> places;
  for (int i = 0; i < count; ++i) {
    std::string name;
    while (name.size() < 3 + random() % 6) name += "abcde"[random() % 5];
    const double spread = i % 20 == 0 ? 0 : std::pow(0.1, i % 4);
    places.push_back(town(name, std::round(90e4 * spread * unit()) / 1e4,
                          std::round(179e4 * spread * unit()) / 1e4,
                          static_cast<double>(random() % 251) / 250, fmt::format("r{}", i)));
  }
  return places;
}

std::vector<double> importancesOf(const std::vector<Place>& places, std::size_t limit) {
  std::vector<double> all;
  std::ranges::transform(places, std::back_inserter(all), &Place::importance);
  all.resize(std::min(all.size(), limit));
  return all;
}

TEST(Index, AgreesWithLookingAtEveryPlace) {
  std::vector<Place> places = randomPlaces(9000);
  const SharedGazetteer index = indexedPlaces(places);
  std::ranges::stable_sort(places, std::greater(), &Place::importance);
  const auto where = [&](auto holds) {
    std::vector<Place> some;
    std::ranges::copy_if(places, std::back_inserter(some), holds);
    return some;
  };
  for (std::uint32_t i = 0; i < 100; ++i) {
    const Place& one = places[std::size_t{i} * 89];
    const TileKey tile = tileAt(one.position, i % (kMaxLevel + 1));
    const auto inTile =
        where([&](const Place& p) { return tileAt(p.position, tile.level) == tile; });
    for (const std::size_t limit : {3U, 32U, 100U}) {
      ASSERT_EQ(importancesOf(index->prominentIn(tile, limit), 999), importancesOf(inTile, limit))
          << toString(tile);
    }
    const std::string start = one.name.substr(0, 1 + i % 3);
    std::vector<Place> matched;
    for (const PlaceMatch& match : index->search({start, {}, 9000})) matched.push_back(match.place);
    ASSERT_THAT(matched, testing::Contains(one));
    ASSERT_EQ(matched.size(),
              where([&](const Place& p) { return p.name.starts_with(start); }).size());
    for (std::size_t rank = 0; const PlaceMatch& match : index->search({start})) {
      ASSERT_EQ(match.place, matched[rank++]);
    }
  }
}

TEST(Index, ThreadsMayAskAtOnce) {
  const SharedGazetteer index = indexedPlaces(randomPlaces(5000));
  std::array<Names, 4> answers;
  {
    std::vector<std::jthread> threads;
    threads.reserve(answers.size());
    for (Names& answer : answers) threads.emplace_back([&] { answer = found({"a"}, *index); });
  }
  EXPECT_THAT(answers, testing::Each(found({"a"}, *index)));
}

TEST(Index, DamageToAFileIsReported) {
  const TemporaryFolder folder;
  const Bytes whole = compactIndexOf(randomPlaces(600), {});
  for (std::size_t at = 0; at<whole.size(); at += whole.size() - at> 200 ? 197 : 7) {
    Bytes bytes = whole;
    bytes[at] ^= 0x55;
    std::ofstream(folder / "a")
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    std::string heard;
    const auto index = openPlaceIndex(folder / "a", [&](const std::string& text) { heard = text; });
    for (const char* text : {"a", "b", "c", "d", "e", "a, r"}) {
      if (index) (*index)->search({text, {}, 600});
    }
    EXPECT_THAT(index ? heard : index.error().message, HasSubstr("damaged")) << at;
  }
  ASSERT_OK(writeFileAtomically(folder / "a", ByteSpan(whole).first(3)));
  EXPECT_EQ(errorOf(openPlaceIndex(folder / "a", {})).kind, ErrorKind::kCorrupt);
}

TEST(Merged, ListsAPlaceOnceWhereTheLastHasIt) {
  Place peak = town("Wien", 48.21, 16.37, 0.3);
  peak.kind = "peak";
  const auto merged =
      mergedGazetteer({indexedPlaces({town("Vienna", 48.2, 16.37, 0.88, "Austria", {"Wien"}),
                                      town("Vienna", 38.9, -77.27, 0.6, "Virginia"),
                                      town("Munich", 48.14, 11.58, 0.84, "Bavaria", {"München"})}),
                       nullptr,
                       indexedPlaces({town("Wien", 48.21, 16.3, 0.76, "", {"Vienna"}), peak,
                                      town("München", 48.13, 11.57, 0.76)})});
  const auto matches = merged->search({"vienna"});
  ASSERT_EQ(matches.size(), 2U);
  EXPECT_EQ(matches[0].place, town("Vienna", 48.21, 16.3, 0.88, "Austria", {"Wien"}));
  EXPECT_THAT(found({"wien"}, *merged), ElementsAre("Wien", "Wien"));
  EXPECT_THAT(found({"munchen"}, *merged), ElementsAre("München"));

  const auto labelsAt = [&](double lat, double lon, std::uint32_t level) {
    return merged->prominentIn(tileAt(latLon(lat, lon), level), 9).size();
  };
  EXPECT_EQ(labelsAt(48.2, 16.37, 7), 2U);
  EXPECT_EQ(labelsAt(48.2, 16.37, 17), 0U);
  EXPECT_EQ(labelsAt(48.21, 16.3, 17), 1U);
}

TEST(Merged, NamesakesInOneListStayApart) {
  const auto merged = mergedGazetteer(
      {indexedPlaces({town("Newton", 54, -3, 0.44)}),
       indexedPlaces({town("Newton", 54.001, -3, 0.3), town("Newton", 54.01, -3, 0.3)})});
  EXPECT_EQ(merged->search({"newton"}).size(), 2U);
}

TEST(NearbyTowns, DescribeAndNarrowWhatHasNoRegion) {
  std::vector places{town("Rue Haute", 48.86, 2.36, 0.1), town("Rue Haute", 45.44, 4.4, 0.1),
                     town("Rue Haute", 10, 10, 0.1), town("Parma", 44.801, 10.33, 0.7)};
  nameNearbyTowns(places, sample());
  EXPECT_EQ(places[0].region, "near Paris, Île-de-France, France");
  EXPECT_EQ(places[2].region, "");
  EXPECT_EQ(places[3].region, "Italy");
  for (const char* text : {"rue haute, st etienne", "rue haute near saint-étienne"}) {
    const auto matches = indexedPlaces(places)->search({text});
    ASSERT_EQ(matches.size(), 1U) << text;
    EXPECT_EQ(matches[0].place.position, places[1].position);
    EXPECT_EQ(matches[0].fit, NameFit::kWhole);
  }
}

}  // namespace
}  // namespace tellurion
