#include <gmock/gmock.h>

#include <fstream>
#include <random>

#include "base/wire.h"
#include "engine/pack_job.h"
#include "engine/position_text.h"
#include "engine/stated_position.h"
#include "engine/world.h"
#include "geo/geodesic.h"
#include "geo/map_grids.h"
#include "geo/positions.h"
#include "geo/tiling.h"
#include "io/tables/csv.h"
#include "io/tables/text_file.h"
#include "io/zip_archive.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

double metresBetween(LatLon a, LatLon b) {
  return courseBetween(a, b).metres;
}

const Gazetteer& builtIn() {
  static const SharedGazetteer kPlaces = valueOf(builtInGazetteer());
  return *kPlaces;
}

FoundPlace first(std::string_view text, const Gazetteer& places = builtIn()) {
  return valueOf(findPlaces(places, {text})).at(0);
}

TEST(PositionText, KnownPlacesInEachForm) {
  using enum PositionForm;
  // The CN Tower, from Wikipedia's article on UTM.
  const LatLon tower = latLon(43.642567, -79.387139);
  EXPECT_EQ(positionText(tower, kDecimal), "43.64257, -79.38714");
  EXPECT_EQ(positionText(tower, kDms), "43°38′33.2″N 79°23′13.7″W");
  EXPECT_EQ(positionText(tower, kDecimalMinutes), "43°38.554′N 79°23.228′W");
  EXPECT_EQ(positionText(tower, kMgrs), "17T PJ 30084 33438");
  EXPECT_EQ(positionText(tower, kUtm), "17T 630084 4833439");
  EXPECT_EQ(positionText(tower, kBritishGrid), std::nullopt);
  EXPECT_EQ(positionText(latLon(41.714775, -72.72726), kMaidenhead), "FN31pr21");
  EXPECT_EQ(positionText(latLon(9.9999999, -1e-9), kDms), "10°00′00.0″N 0°00′00.0″E");
}

TEST(PositionText, EveryFormReadsBack) {
  std::vector places{latLon(90, 0),  latLon(-90, 0), latLon(0, 180), latLon(0, -180), latLon(84, 0),
                     latLon(-80, 0), latLon(60, 4),  latLon(78, 20), latLon(-1e-7, 3)};
  std::mt19937 random(7);
  std::uniform_real_distribution unit(-1.0, 1.0);
  for (int i = 0; i < 1000; ++i) {
    places.push_back(latLon(90 * unit(random), 180 * unit(random)));
    places.push_back(latLon(55 + 5 * unit(random), -3 + 4 * unit(random)));
  }
  for (const LatLon place : places) {
    for (const PositionForm form : kPositionForms) {
      const auto text = positionText(place, form);
      ASSERT_TRUE(text || form == PositionForm::kBritishGrid);
      if (!text) continue;
      ASSERT_LT(metresBetween(valueOf(parsePosition(*text)), place),
                form == PositionForm::kMaidenhead ? 600 : 3)
          << *text;
    }
  }
}

// parsing_test.cpp checks the other direction of these two.
TEST(PositionText, MgrsIsWrittenAsGeotransDoes) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string text = valueOf(readText(testData("reference/mgrs/geoToMgrs_WE.txt")));
  CsvReader rows(text, '\t');
  int compared = 0, same = 0;
  while (const auto row = rows.next()) {
    const std::vector<std::string>& fields = row->fields;
    if (fields.size() < 14 || fields[1] != "WGE" || fields[3] != "WGE" ||
        !fields.back().starts_with("Successful") || fields[13].size() < 13) {
      continue;
    }
    std::string ours = mgrsOf(valueOf(parseLatLon(fields[7], fields[8])));
    std::erase(ours, ' ');
    ++compared;
    if (ours == fields[13] || ours == fields[10]) {
      ++same;
    } else {
      // On the edge of a zone or a band, either side's name is right.
      ASSERT_LT(metresBetween(valueOf(parsePosition(ours)), valueOf(parsePosition(fields[13]))),
                1.5)
          << ours << " on line " << row->line;
    }
  }
  RecordProperty("same", fmt::format("{} of {}", same, compared));
  EXPECT_GT(same, 16'000);
}

TEST(PositionText, BritishGridIsWithinFiveMetresOfTheOrdnanceSurveys) {
  SKIP_WITHOUT_TEST_DATA();
  const auto read = [](std::string_view part) {
    return valueOf(readText(
        testData(fmt::format("reference/osgb/OSTN15_OSGM15_Test{}_ETRStoOSGB.txt", part))));
  };
  const std::string in = read("Input"), out = read("Output");
  CsvReader places(in, ','), grid(out, ',');
  int compared = 0;
  double worst = 0;
  for (places.next(), grid.next(); const auto place = places.next(); ++compared) {
    const GridPoint ours = toBritishGrid(valueOf(parseLatLon(place->fields[1], place->fields[2])));
    const std::vector<std::string> metres = grid.next().value_or(CsvRow()).fields;
    worst = std::max(worst, std::hypot(ours.easting - std::stod(metres.at(1)),
                                       ours.northing - std::stod(metres.at(2))));
  }
  RecordProperty("worst", fmt::format("{:.2f}", worst));
  EXPECT_LT(worst, 5);
  EXPECT_EQ(compared, 40);
}

TEST(BuiltInPlaces, AreFoundByAnyNameAndNarrowedByRegion) {
  for (const auto& [text, lat, lon] :
       std::vector<std::tuple<const char*, double, double>>{{"sao paulo", -23.55, -46.63},
                                                            {"lodz", 51.76, 19.46},
                                                            {"Paris", 48.86, 2.35},
                                                            {"Paris, Texas", 33.66, -95.56},
                                                            {"Paris TX", 33.66, -95.56},
                                                            {"Newport, Wales", 51.59, -3},
                                                            {"Newport, Isle of Wight", 50.7, -1.29},
                                                            {"London, Canada", 42.98, -81.24},
                                                            {"Springfield, IL, US", 39.8, -89.65},
                                                            {"Wien", 48.21, 16.37},
                                                            {"Москва", 55.75, 37.62},
                                                            {"東京", 35.69, 139.69},
                                                            {"St Petersburg", 59.94, 30.32},
                                                            {"New York", 40.71, -74.01},
                                                            {"Salzburg", 47.8, 13.04},
                                                            {"Insbruck", 47.27, 11.39}}) {
    EXPECT_LT(metresBetween(first(text).place.position, latLon(lat, lon)), 5000) << text;
  }
  for (const PlaceMatch& match : builtIn().search({"Springfield, US"})) {
    EXPECT_THAT(match.place.region, testing::EndsWith("United States"));
  }
  EXPECT_EQ(first("Österreich").place.name, "Austria");
  EXPECT_EQ(first("Wales").place.kind, "state");
  EXPECT_TRUE(first("Edinbrugh").guess);
}

TEST(BuiltInPlaces, LargerOnesAreSeenFromFartherAndLabelledFirst) {
  double range = 2e7;
  for (const char* text : {"Russia", "Austria", "London", "Keswick, Cumbria"}) {
    EXPECT_LT(first(text).rangeMetres, std::exchange(range, first(text).rangeMetres)) << text;
  }
  EXPECT_EQ(builtIn().prominentIn(tileAt(latLon(47.26, 11.39), 10), 1).at(0).name, "Innsbruck");
}

TEST(FindPlaces, TakesCoordinatesAndSaysWhatIsWrongWithThem) {
  for (const char* text : {"47.26,11.36", "47°15′36″N 11°21′36″E", "32T PT 78544 36758"}) {
    EXPECT_EQ(first(text).place.kind, "position");
    EXPECT_LT(metresBetween(first(text).place.position, latLon(47.26, 11.36)), 2) << text;
  }
  EXPECT_THAT(errorOf(findPlaces(builtIn(), {"91,0"})).message, HasSubstr("pole"));
  EXPECT_THAT(errorOf(findPlaces(builtIn(), {"NN17"})).message, HasSubstr("Maidenhead"));
  EXPECT_THAT(valueOf(findPlaces(builtIn(), {"qqqxqqq"})), IsEmpty());
}

class OwnPlaces : public testing::Test {
 protected:
  std::string write(const std::string& name, std::string_view text) const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }
  std::string zip(const std::string& name, const std::vector<ZipEntry>& entries) const {
    const Bytes bytes = valueOf(zipped(entries));
    return write(name, std::string(bytes.begin(), bytes.end()));
  }
  Place only(const std::string& path, std::string_view text) {
    return first(text, *valueOf(openGazetteer(path, warn))).place;
  }
  std::string writeMap() const {
    return write("map.geojson", R"({"type":"FeatureCollection","features":[
      {"type":"Feature","properties":{"name":"Hafelekar","class":"peak"},
       "geometry":{"type":"Point","coordinates":[11.386,47.312]}},
      {"type":"Feature","properties":{"name":"Springfield","class":"hamlet"},
       "geometry":{"type":"Point","coordinates":[11.39,47.3]}},
      {"type":"Feature","properties":{"name":"Höhenstraße"},
       "geometry":{"type":"LineString","coordinates":[[11.37,47.28],[11.4,47.285]]}}]})");
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
  WarningSink warn = [this](const std::string& message) { warnings.push_back(message); };
};

TEST_F(OwnPlaces, GeoNamesAsTextZipOrSpreadsheet) {
  const std::string dump =
      "1\tGuadalupe Peak\t\tSignal Peak\t31.891\t-104.86\tT\tMT\tUS\t\tTX\t\t\t\t0\t2667\t\t\t\r\n"
      "2\tbroken\n";
  for (const std::string& path :
       {write("US.txt", dump),
        write("saved.csv",
              "1;Guadalupe Peak;;\"Signal "
              "Peak\";31,891;-104,86;T;MT;US;;TX;;;;0;2667;;;2020\n2;broken\n"),
        zip("US.zip", {{"readme.txt", bytesIn("Words.")}, {"US.txt", bytesIn(dump)}})}) {
    const Place peak = only(path, "signal, TX");
    EXPECT_EQ(descriptionOf(peak), "Guadalupe Peak, Texas, United States");
    EXPECT_EQ(peak.kind, "peak");
    EXPECT_EQ(peak.position, latLon(31.891, -104.86));
    EXPECT_THAT(std::exchange(warnings, {}), ElementsAre(HasSubstr("line 2")));
  }
}

TEST_F(OwnPlaces, OpenNamesWithOrWithoutItsHeader) {
  // At the Ordnance Survey's worked example.
  const std::string row =
      "osgb1,http://data.ordnancesurvey.co.uk/id/1,Tŵr Dŵr,cym,Water Tower,eng,populatedPlace,"
      "Hamlet,651409.9,313177.3,5000,25000,651000,313000,652000,313500,NR30,,,,,Great Yarmouth,,,"
      "Norfolk,,,,,England,,,,\n";
  const std::string header =
      "ID,NAMES_URI,NAME1,NAME1_LANG,NAME2,NAME2_LANG,TYPE,LOCAL_TYPE,"
      "GEOMETRY_X,GEOMETRY_Y\n";
  for (const std::string& path :
       {write("TG40.csv", "\xef\xbb\xbf" + row), write("headed.csv", header + row),
        zip("opname.zip", {{"Doc/Header.csv", bytesIn(header)},
                           {"Doc/licence.txt", bytesIn("Words.")},
                           {"Data/TG40.csv", bytesIn(row)}})}) {
    const Place tower = only(path, "twr dwr");
    EXPECT_LT(metresBetween(tower.position, latLon(52.658007833, 1.716073972)), 5) << path;
    EXPECT_EQ(tower.kind, "hamlet");
    EXPECT_THAT(tower.otherNames, ElementsAre("Water Tower"));
  }
  const Place tower = only(folder / "TG40.csv", "water tower, norfolk, UK");
  EXPECT_EQ(tower.region, "Great Yarmouth, Norfolk, England, United Kingdom");
  EXPECT_NEAR(tower.sizeMetres, 1000, 50);
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(OwnPlaces, AnyTable) {
  const Place hut = only(write("huts.csv",
                               "Our huts\n\nID;Hut Name;Alt_Name;Type;Country;Lat;Lon\n"
                               "7;Pfeishütte;Pfeis|Pfeisalm;Hut;Austria;47,33;11,43\n"
                               "8;;;;;47;11\n9;Lost;;;;;\n"),
                         "pfeishutte");
  EXPECT_EQ(
      hut,
      (Place{"Pfeishütte", {"Pfeis", "Pfeisalm"}, "hut", latLon(47.33, 11.43), 0.1, "Austria"}));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("line 5"), HasSubstr("line 6")));
}

TEST_F(OwnPlaces, WhatHoldsNoneIsRefusedByName) {
  for (const std::string& path :
       {write("a.csv", "lat,lon\n1,2\n"), write("b.csv", "name,lat,lon\n"),
        write("c.txt", "Words."), write("d.csv", ""), write("e.zip", "PK"),
        (folder / "missing.csv").string()}) {
    EXPECT_THAT(errorOf(openGazetteer(path, warn)).message, HasSubstr(path));
  }
  std::stop_source source;
  source.request_stop();
  EXPECT_EQ(errorOf(openGazetteer(writeMap(), warn, source.get_token())).kind,
            ErrorKind::kCancelled);
}

TEST_F(OwnPlaces, MapsAndPacksAreSearchedAndLabelled) {
  PackRequest request;
  request.inputs = {writeMap()};
  request.output = folder / "map.pack";
  ASSERT_OK(runPack(request, warn));
  for (const std::string& input :
       {writeMap(), "opacity=0.5:" + writeMap(), request.output.string()}) {
    const auto places = valueOf(gazetteerOf(valueOf(openWorld({&input, 1}, {}, warn)), warn));
    EXPECT_EQ(descriptionOf(first("hohenstrasse", *places).place),
              "Höhenstraße, near Innsbruck, Tyrol, Austria");
    EXPECT_EQ(places->prominentIn({}, 9).size(), 3U);
  }
  EXPECT_LT(metresBetween(only(request.output, "hafel").position, latLon(47.312, 11.386)), 5);
}

TEST_F(OwnPlaces, ANameAsAPositionPrefersTheInputsAndNeverGuesses) {
  const std::string map = writeMap();
  const World world = valueOf(openWorld({&map, 1}, {}, warn));
  PositionFinder local(&world, warn), anywhere(static_cast<const World*>(nullptr), warn);
  EXPECT_NEAR(valueOf(local.find("Springfield")).place.position.lat.degrees, 47.3, 1e-3);
  EXPECT_NEAR(valueOf(local.find("Paris")).place.position.lat.degrees, 48.85, 0.01);
  EXPECT_THAT(warnings, IsEmpty());

  ASSERT_OK(anywhere.find("Springfield"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("It could also be: Springfield, ")));
  EXPECT_THAT(errorOf(anywhere.find("Edinbrugh")).message, HasSubstr("Did you mean: Edinburgh"));
  EXPECT_EQ(errorOf(anywhere.find("Innsbru")).kind, ErrorKind::kUsage);
  EXPECT_FALSE(parseStatedPosition("91,0"));
}

TEST_F(OwnPlaces, EachBritishPlaceIsFoundByEachOfItsNames) {
  SKIP_WITHOUT_TEST_DATA();
  const auto list = valueOf(openGazetteer(testData("uk/gb_places.csv"), warn));
  const auto all = mergedGazetteer({valueOf(builtInGazetteer()), list});
  const auto survey =
      valueOf(openGazetteer(testData("uk/gb_populated_places_all_BNG_csv.zip"), warn));
  const std::string text = valueOf(readText(testData("uk/gb_places.csv")));
  CsvReader rows(text, ',');
  int count = 0;
  for (rows.next(); const auto row = rows.next(); ++count) {
    const LatLon place = valueOf(parseLatLon(row->fields[7], row->fields[8]));
    const auto isThere = [&](const PlaceMatch& match) {
      return match.fit == NameFit::kWhole && metresBetween(match.place.position, place) < 10;
    };
    for (const std::string& name : {row->fields[0], row->fields[1]}) {
      if (name.empty()) continue;
      EXPECT_TRUE(std::ranges::any_of(all->search({name, place}), isThere)) << name;
      EXPECT_TRUE(std::ranges::any_of(survey->search({name, place}), isThere)) << name;
    }
  }
  EXPECT_EQ(count, 42'214);
  EXPECT_THAT(warnings, IsEmpty());
}

}  // namespace
}  // namespace tellurion
