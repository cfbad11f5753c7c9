#include "astro/satellites/tle.h"

#include <gmock/gmock.h>

#include "astro/satellites/test_satellites.h"
#include "testing/support.h"

namespace tellurion::astro {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// Without checksums.
constexpr std::string_view kFirst =
    "1 A0001U 99025ABC 57001.50000000 -.00000084  00000-0 -12345-4 0  999";
constexpr std::string_view kSecond =
    "2 A0001  11.4628 273.1101  450506 207.6000 143.9350  1.20231981 4414";

class Tle : public testing::Test {
 protected:
  std::vector<Satellite> read(std::string_view text) {
    return satellitesInTle(text, [&](int line, const std::string& reason) {
      faults.push_back(fmt::format("{}: {}", line, reason));
    });
  }
  std::vector<std::string> faults;
};

TEST_F(Tle, ReadsEveryField) {
  EXPECT_THAT(read(kTestTle), ElementsAre(Satellite{"LOW ONE", "2025-001A", lowOrbit()},
                                          Satellite{"HIGH ONE", "2025-002B", geostationary()}));
  const Utc noon = std::chrono::sys_days(std::chrono::year(1957) / 1 / 1) + std::chrono::hours(12);
  const Elements elements{
      100'001,           noon,           1.20231981,       0.0450506,  Degrees(11.4628),
      Degrees(273.1101), Degrees(207.6), Degrees(143.935), -0.12345e-4};
  EXPECT_THAT(
      read(fmt::format("# Note\r\n\r\n0 1 KUNS \r\n  {0}  \r\n{1}\r\n{0}\r{1}", kFirst, kSecond)),
      ElementsAre(Satellite{"1 KUNS", "1999-025ABC", elements},
                  Satellite{"100001", "1999-025ABC", elements}));
  EXPECT_THAT(faults, ElementsAre());
}

TEST_F(Tle, CatalogueNumbersOutgrowFiveDigits) {
  EXPECT_EQ(catalogueNumberIn("   11"), 11U);
  EXPECT_EQ(catalogueNumberIn("J0000"), 180'000U);
  EXPECT_EQ(catalogueNumberIn("Z9999"), 339'999U);
  EXPECT_EQ(catalogueNumberIn("999999999"), 999'999'999U);
  for (const char* bad : {"I0000", "O0000", "1000000000", "-1", "", "A001"})
    EXPECT_EQ(catalogueNumberIn(bad), std::nullopt) << bad;
}

TEST_F(Tle, NamesWhatIsDamagedAndKeepsTheRest) {
  std::string text(kTestTle);
  text.replace(text.find("51.6"), 4, "51.7");
  text += fmt::format("CUT\n{0}\nSHORT\n{0}\n{2}\nHEADLESS\n{1}\n", kFirst, kSecond,
                      kSecond.substr(0, 40));
  EXPECT_THAT(read(text), ElementsAre(testing::Field(&Satellite::name, "HIGH ONE")));
  EXPECT_THAT(faults, ElementsAre(HasSubstr("3: LOW ONE (90001): its checksum is"),
                                  HasSubstr("8: CUT (100001): its second line is missing"),
                                  HasSubstr("11: SHORT (100001): the line has 40 characters"),
                                  HasSubstr("13: HEADLESS (100001): its first line is missing")));
}

TEST_F(Tle, SurvivesAnyCutOrChangedByte) {
  for (std::size_t at = 0; at < kTestTle.size(); ++at) {
    EXPECT_LE(read(kTestTle.substr(0, at)).size(), 2);
    for (const char byte : {' ', '\n', '-', '\xff'}) {
      std::string text(kTestTle);
      text[at] = byte;
      const std::vector<Satellite> satellites = read(text);
      EXPECT_GE(satellites.size(), 1) << at;
      for (const Satellite& satellite : satellites) EXPECT_EQ(faultOf(satellite.elements), nullptr);
    }
  }
}

TEST(Satellites, AreFoundByNameOrNumber) {
  const auto made = [](const char* name, std::uint32_t number, int day = 0) {
    return Satellite{name, "", {.number = number, .epoch = kTestEpoch + std::chrono::days(day)}};
  };
  std::vector all{made("ISS (NAUKA)", 49044), made("ISS (ZARYA)", 25544),
                  made("ISS DEB", 7),         made("LINK-1234", 8),
                  made("LINK-1235", 9),       made("ISS (ZARYA)", 25544, 4)};
  const Utc later = kTestEpoch + std::chrono::days(3);
  for (const char* name : {"iss", "25544", "Zarya", "ISS (ZARYA)"})
    EXPECT_EQ(valueOf(findSatellite(all, name, later, "f")), all[5]) << name;
  EXPECT_EQ(valueOf(findSatellite(all, "iss", kTestEpoch, "f")), all[1]);
  EXPECT_THAT(errorOf(findSatellite(all, "link", later, "f")).message,
              HasSubstr("fits 2 satellites"));
  EXPECT_THAT(errorOf(findSatellite(all, "1234", later, "f")).message,
              HasSubstr("no satellite \"1234\""));
  EXPECT_EQ(keepNearest(all, Utc::max()), 1);
  EXPECT_EQ(all[1], made("ISS (ZARYA)", 25544, 4));
}

}  // namespace
}  // namespace tellurion::astro
