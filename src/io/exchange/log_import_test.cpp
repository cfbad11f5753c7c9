#include "feeds/test_lines.h"
#include "io/exchange/test_exchange.h"

namespace tellurion {
namespace {

using LogImport = ExchangeTest;
using testing::Contains;
using testing::HasSubstr;

std::string fixAt(int minute, int second) {
  return feeds::sentence(fmt::format(
      "$GPRMC,12{0:02}{1:02},A,52{0:02}.{1:02},N,00400.0,E,1,0,010625,,,A", minute, second));
}

TEST_F(LogImport, MakesWholeTracksAndCountsWhatItSkips) {
  const auto items =
      read("walk.nmea", fixAt(0, 0) + feeds::shipAt(7, 53, 5).line() + "noise\n" + fixAt(0, 1) +
                            feeds::voyageOf(7, "ANNA").line() + feeds::voyageOf(8, "FAR").line() +
                            fixAt(0, 2) + fixAt(20, 0) + fixAt(20, 1));
  ASSERT_EQ(items.size(), 2U);
  EXPECT_EQ(items[0].name, "walk");
  ASSERT_EQ(items[0].track->segments.size(), 2U);
  EXPECT_EQ(items[0].track->segments[0].size(), 3U);
  EXPECT_EQ(items[1].name, "ANNA");
  EXPECT_EQ(items[1].attributes.find("reported")->text, "2025-06-01T12:00:00Z");
  ASSERT_EQ(skipped.size(), 1U);
  EXPECT_EQ(skipped[0].line, 3);
  EXPECT_THAT(warnings, Contains(HasSubstr("Skipped 1 of its 9 lines")));
  EXPECT_THAT(warnings, Contains(HasSubstr("One thing in it reports no position")));
}

TEST_F(LogImport, KnowsLogsByTheirContentsAndLeavesOtherFilesAlone) {
  const std::string json = R"({"id":"a","lat":1,"lon":2})";
  for (const char* name : {"a.txt", "a.csv", "a.json", "a"}) {
    for (const std::string& text :
         {fixAt(0, 0), json, std::string("MSG,3,,,A1B2C3,,,,,,,100,,,34,-118,,,,,,")}) {
      EXPECT_TRUE(isImportable(write(name, text))) << name << text;
      EXPECT_EQ(read(name, text).size(), 1U) << name << text;
    }
  }
  EXPECT_FALSE(isImportable(write("grid.txt", "1 2 3\n4 5 6\n")));
  EXPECT_FALSE(isImportable(write("notes", "# One\n# Two\n")));
  EXPECT_EQ(read("b.csv", "ID,lat,lon\nMSG,1,2\n").at(0).position.place, latLon(1, 2));
  EXPECT_EQ(read("b.ndjson",
                 R"({"type":"Feature","id":1,"geometry":{"type":"Point","coordinates":[2,1]}})")
                .at(0)
                .position.place,
            latLon(1, 2));
  EXPECT_THAT(refusal("build.log", "All went well.\n"), HasSubstr("no line of it is NMEA"));
}

}  // namespace
}  // namespace tellurion
