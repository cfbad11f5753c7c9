// Lengths, positions, inputs and files of points, as users write them.
#include <gmock/gmock.h>

#include "base/text.h"
#include "engine/input_spec.h"
#include "engine/points_file.h"
#include "engine/quantities.h"
#include "geo/geodesic.h"
#include "geo/positions.h"
#include "io/tables/csv.h"
#include "io/test_rasters.h"
#include "testing/support.h"

namespace tellurion {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

double metresFrom(std::string_view text, double lat, double lon) {
  return courseBetween(valueOf(parsePosition(text)), latLon(lat, lon)).metres;
}

TEST(Quantities, TakeUnitsAndDatums) {
  EXPECT_EQ(valueOf(parseLength("1.5km")), 1500);
  EXPECT_EQ(valueOf(parseLength("5000 FT")), 1524);
  EXPECT_EQ(valueOf(parseLength("2nm")), 3704);
  EXPECT_EQ(valueOf(parseLength("-1e3")), -1000);
  for (const char* bad : {"", "km", "nan", "inf", "1e999", "1,5", "3 parsecs", "2agl", "0x10"}) {
    EXPECT_EQ(errorOf(parseLength(bad)).kind, ErrorKind::kUsage) << bad;
  }
  const auto height = [](const char* text) { return valueOf(parseHeight(text, Datum::kGround)); };
  EXPECT_THAT(height("2"), testing::FieldsAre(2, Datum::kGround));
  EXPECT_THAT(height("5000ftmsl"), testing::FieldsAre(1524, Datum::kSeaLevel));
  EXPECT_THAT(height("-0.1 km HAE"), testing::FieldsAre(-100, Datum::kEllipsoid));
  EXPECT_FALSE(parseHeight("agl", Datum::kGround));
}

TEST(Positions, AnglesInEverySpelling) {
  for (const char* text :
       {"-33.51,-70.26", " -33.51, -70.26 ", "-33.51 -70.26", "-33,51;-70,26", "-33,51 -70,26",
        "-33.51,289.74", "33.51S 70.26W", "33.51° S, 70.26° W", "70.26W 33.51S",
        "S33 30.6 W70 15.6", "33°30'36\"S 70°15'36\"W", "33° 30′ 36″ S, 70° 15′ 36″ W",
        "-33:30:36,-70:15:36", "33 30 36 S 70 15 36 W", "33-30-36S 070-15-36W", "−33.51, −70.26",
        "33d30'36\"s,70d15'36\"w"}) {
    EXPECT_LT(metresFrom(text, -33.51, -70.26), 1e-3) << text;
  }
  EXPECT_LT(metresFrom("-0:30,0", -0.5, 0), 1e-3);
  EXPECT_LT(metresFrom("n47 e11", 47, 11), 1e-3);
  EXPECT_LT(metresFrom("47n 11e", 47, 11), 1e-3);
}

TEST(Positions, NonsenseIsRefused) {
  for (const char* text : {"",
                           "47",
                           "47,",
                           "1,2,3",
                           "91,0",
                           "0,361",
                           "nan,0",
                           "0,inf",
                           "47N 11N",
                           "47:61,11",
                           "-47S,11",
                           "47+1,11",
                           "47-,11",
                           "NY21507",
                           "61T 500000 5000000",
                           "32C 500000 5000000",
                           "32TZZ1234",
                           "1:2:3:4:5,6",
                           "20\"5:06,1",
                           "1'2:3:4,5",
                           "1°2 3 4,5"}) {
    EXPECT_EQ(errorOf(parsePosition(text)).kind, ErrorKind::kUsage) << text;
  }
  EXPECT_THAT(errorOf(parsePosition("Innsbruck")).message, HasSubstr("place names"));
}

TEST(Positions, GridReferences) {
  // The CN Tower, from Wikipedia's article on UTM.
  for (const char* text :
       {"17T 630084 4833438", "17N 630084 4833438", "17 north 630084mE 4833438mN",
        "17TPJ3008433438", "17t pj 30084 33438"}) {
    EXPECT_LT(metresFrom(text, 43.642567, -79.387139), 2) << text;
  }
  for (const char* text : {"56H 334901 6252289", "56S 334901 6252289", "56south 334901 6252289"}) {
    EXPECT_LT(metresFrom(text, -33.8568, 151.2153), 10) << text;  // Sydney Opera House.
  }
  EXPECT_LT(metresFrom("ZAH0000000000", 90, 0), 1);
  // The Ordnance Survey's worked example.
  EXPECT_LT(metresFrom("TG 51409 13177", 52.658007833, 1.716073972), 5);
  EXPECT_LT(metresFrom("FN31pr", 41.729167, -72.708333), 0.1);
  EXPECT_LT(metresFrom("jn57", 47.5, 11), 1e-3);
}

TEST(Positions, WhatCouldBeTwoPlacesIsRefused) {
  EXPECT_THAT(errorOf(parsePosition("11S 385000 3768000")).message, HasSubstr("11north"));
  EXPECT_THAT(errorOf(parsePosition("NN17")).message, HasSubstr("Maidenhead"));
}

TEST(Positions, MgrsAgreesWithGeotrans) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string text = readText(testData("reference/mgrs/geoToMgrs_WE.txt"));
  CsvReader rows(text, '\t');
  int compared = 0;
  while (const auto row = rows.next()) {
    const std::vector<std::string>& fields = row->fields;
    if (fields.size() < 14 || fields[1] != "WGE" || fields[3] != "WGE" ||
        !fields.back().starts_with("Successful") || fields[13].size() < 13) {
      continue;
    }
    const auto place = parseLatLon(fields[7], fields[8]);
    ASSERT_OK(place);
    // GEOTRANS truncates to a metre; its inputs have six decimals.
    ASSERT_LT(metresFrom(fields[13], place->lat.degrees, place->lon.degrees), 1) << row->line;
    ++compared;
  }
  EXPECT_GT(compared, 16'000);
}

TEST(Positions, BritishGridAgreesWithTheOrdnanceSurvey) {
  SKIP_WITHOUT_TEST_DATA();
  const std::string in =
      readText(testData("reference/osgb/OSTN15_OSGM15_TestInput_ETRStoOSGB.txt"));
  const std::string out =
      readText(testData("reference/osgb/OSTN15_OSGM15_TestOutput_ETRStoOSGB.txt"));
  CsvReader places(in, ',');
  CsvReader grid(out, ',');
  int compared = 0;
  for (places.next(), grid.next(); const auto place = places.next(); ++compared) {
    const std::vector<std::string> metres = grid.next()->fields;
    const auto east = std::lround(*numberIn(metres[1]) * 100);
    const auto north = std::lround(*numberIn(metres[2]) * 100);
    const auto letter = [](long x, long y) { return "ABCDEFGHJKLMNOPQRSTUVWXYZ"[(4 - y) * 5 + x]; };
    const long square = 10'000'000;
    const std::string reference =
        fmt::format("{}{} {:07} {:07}", letter(2 + east / square / 5, 1 + north / square / 5),
                    letter(east / square % 5, north / square % 5), east % square, north % square);
    EXPECT_LT(metresFrom(reference, *numberIn(place->fields[1]), *numberIn(place->fields[2])), 5)
        << reference;
  }
  EXPECT_EQ(compared, 40);
}

TEST(Inputs, PrefixesCombine) {
  const InputSpec spec = valueOf(parseInput("levels=8-12:vertical-unit=ft:elevation:a:b.tif"));
  EXPECT_EQ(spec.path, "a:b.tif");
  EXPECT_EQ(spec.kind, TileKind::kElevation);
  EXPECT_THAT(spec.levels, testing::FieldsAre(8, 12));
  EXPECT_EQ(spec.metresPerVerticalUnit, 0.3048);
  EXPECT_THAT(valueOf(parseInput("levels=9-:a")).levels, testing::FieldsAre(9, kMaxLevel));
  EXPECT_THAT(valueOf(parseInput("levels=9:a")).levels, testing::FieldsAre(9, 9));
  for (const char* bad : {"levels=9-8:a", "levels=0-25:a", "levels=:a", "imagery:", ""}) {
    EXPECT_EQ(errorOf(parseInput(bad)).kind, ErrorKind::kUsage) << bad;
  }
}

class PointsFile : public testing::Test {
 protected:
  Result<std::vector<LatLon>> read(const std::string& text) {
    return readPoints(writeText(folder / "points.csv", text),
                      [this](const std::string& message) { warnings.push_back(message); });
  }

  TemporaryFolder folder;
  std::vector<std::string> warnings;
};

TEST_F(PointsFile, IsReadAsPeopleSaveIt) {
  for (const char* text :
       {"lat,lon\n46.95,7.45\n", "\xEF\xBB\xBFLongitude,Latitude\r\n7.45,46.95\r\n\r\n",
        "sep=;\nName;Lat;Lng\nBern;46,95;7,45\n;;\n", "Bern;46,95;7,45", "46.95,7.45", "46.95 7.45",
        "Sites by lat and lon\n\nid\tlatitude_deg\tlongitude_deg\r1\t46.95\t7.45\r",
        "name,\"Lat (°)\",\"Long (°)\"\n\"Bern, \"\"BE\"\"\nSwitzerland\",\"46,95\", 7.45\n",
        "X,Y,id\n7.45,46.95,3\n", "name,position\nBern,46°57'N 7°27'E\n",
        "lat lon\n46.95  7.45\n"}) {
    const std::vector<LatLon> places = valueOf(read(text));
    ASSERT_EQ(places.size(), 1U) << text;
    EXPECT_LT(courseBetween(places[0], latLon(46.95, 7.45)).metres, 1e-3) << text;
    EXPECT_THAT(warnings, ElementsAre()) << text;
  }
}

TEST_F(PointsFile, BadRowsAreReportedByLine) {
  EXPECT_THAT(valueOf(read("lat,lon\n1,2\n\nnorth,3\n46,95,7,45\n4\n5,6\n")),
              ElementsAre(latLon(1, 2), latLon(5, 6)));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("line 4"), HasSubstr("north")),
                                    HasSubstr("line 5"), HasSubstr("line 6")));
}

TEST_F(PointsFile, ARowOfTotalsIsNoPlace) {
  EXPECT_THAT(valueOf(read("name,lat,lon\nA,1,2\nTotal,1,2\n")), ElementsAre(latLon(1, 2)));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("line 3")));
}

TEST_F(PointsFile, IsRefusedRatherThanGuessedAt) {
  EXPECT_THAT(errorOf(read("start_lat,start_lon,end_lat,end_lon\n1,2,3,4\n")).message,
              HasSubstr("end_lat"));
  EXPECT_THAT(errorOf(read("1,46.95,7.45\n")).message, HasSubstr("lat and lon"));
  EXPECT_THAT(errorOf(read("x,y\n526000,186000\n")).message, HasSubstr("line 2"));
  EXPECT_THAT(errorOf(read("")).message, HasSubstr("points.csv"));
}

}  // namespace
}  // namespace tellurion
