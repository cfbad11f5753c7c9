#include <gmock/gmock.h>

#include <random>
#include <sstream>

#include "feeds/json_lines.h"
#include "feeds/log.h"
#include "feeds/test_lines.h"
#include "feeds/tracker.h"

namespace tellurion::feeds {
namespace {

using scene::Seconds;
using testing::ElementsAre;
using testing::IsEmpty;

constexpr double kKnot = 1852.0 / 3600;

scene::Time utc(std::string_view text) {
  return scene::timeIn(text).value();
}

std::string attribute(const Report& report, std::string_view key) {
  return std::string(report.attributes.find(key).value_or(scene::Attributes::Value()).text);
}

class LinesTest : public testing::Test {
 protected:
  std::vector<Report> decode(std::string_view text, const DecoderOptions& options = {}) {
    const auto decoder = makeDecoder(options);
    std::vector<Report> reports;
    decoder->feed(text, received, reports);
    decoder->finish(received, reports);
    counts = decoder->counts;
    return reports;
  }

  // All that is known of the first thing.
  Report merged(std::string_view text) {
    const std::vector<Report> reports = decode(text);
    Tracker tracker;
    for (const Report& report : reports) tracker.apply(report);
    return *tracker.find(reports.at(0).uid);
  }

  std::vector<std::string> timesInLog(const std::string& text) {
    LogReader log(std::make_unique<std::istringstream>(text), received, {});
    std::vector<Report> reports;
    while (log.next(reports)) {
    }
    std::vector<std::string> times;
    times.reserve(reports.size());
    for (const Report& report : reports) times.push_back(scene::timeText(report.time));
    return times;
  }

  static std::string rmc(const char* time, const char* date) {
    return sentence(fmt::format("$GNRMC,{},A,3351.300,S,15112.600,W,10.0,84.4,{},,,A", time, date));
  }
  static std::string gga(const char* time) {
    return sentence(
        fmt::format("$GLGGA,{},3351.300,S,15112.600,W,2,08,0.9,545.4,M,46.9,M,,", time));
  }

  scene::Time received = utc("2025-06-01T12:00:00Z");
  DecoderCounts counts;
};

TEST_F(LinesTest, TheSentencesOfAFixMakeOneThing) {
  const Report gps =
      merged(gga("120001.50") + rmc("120001.50", "010625") + sentence("$HEHDT,80.5,T") +
             sentence("$GPVTG,85.0,T,,M,,N,18.52,K,A") + sentence("$GPGSV,1,1,00"));
  EXPECT_EQ(gps.uid, "gps:GPS");
  EXPECT_EQ(gps.time, utc("2025-06-01T12:00:01.5Z"));
  EXPECT_NEAR(gps.position->place.lat.degrees, -33.855, 1e-12);
  EXPECT_NEAR(gps.position->place.lon.degrees, -151.21, 1e-12);
  EXPECT_EQ(gps.position->height, (StatedHeight{545.4, Datum::kSeaLevel}));
  EXPECT_NEAR(*gps.metresPerSecond, 10 * kKnot, 1e-12);
  EXPECT_EQ(gps.course, Degrees(85));
  EXPECT_EQ(attribute(gps, "heading_deg"), "80.5");
  EXPECT_EQ(attribute(gps, "fix"), "differential");
  EXPECT_EQ(std::tuple(counts.decoded, counts.ignored, counts.malformed), std::tuple(4U, 1U, 0U));

  EXPECT_EQ(merged(sentence("$GNGNS,120000,4830.0,N,00215.0,E,NA,9,1.0,35.0,46.0,,")).position,
            (scene::Position{latLon(48.5, 2.25), {35, Datum::kSeaLevel}}));
  EXPECT_EQ(merged("$GPGLL,4830.0,N,00215.0,E").position->place, latLon(48.5, 2.25));
}

TEST_F(LinesTest, WithoutAFixNothingMoves) {
  const std::string lost = sentence("$GPRMC,000001,V,0000.0,N,00000.0,E,,,060180,,,N") +
                           sentence("$GPGGA,000001,,,,,0,00,,,M,,M,,") +
                           sentence("$GPGLL,0000.0,N,00000.0,E,000001,V,N");
  EXPECT_THAT(decode(lost), IsEmpty());
  const Report gps = merged(rmc("120000", "010625") + lost);
  EXPECT_NEAR(gps.position->place.lat.degrees, -33.855, 1e-12);
  EXPECT_EQ(attribute(gps, "fix"), "none");
  EXPECT_EQ(gps.metresPerSecond, 0);
}

TEST_F(LinesTest, DatesCarryOverMidnight) {
  EXPECT_THAT(timesInLog(gga("235958") + rmc("235959", "311224") + gga("000000")),
              ElementsAre("2024-12-31T23:59:58Z", "2024-12-31T23:59:59Z", "2025-01-01T00:00:00Z"));
  EXPECT_THAT(timesInLog(gga("235959") + sentence("$GPZDA,000000,01,03,2024,,") + gga("000001")),
              ElementsAre("2024-02-29T23:59:59Z", "2024-03-01T00:00:01Z"));
  // 1,024 weeks before the day of receipt.
  EXPECT_EQ(merged(rmc("120000", "161005")).time, received);
}

TEST_F(LinesTest, AisPositionsAndTheirUnknownCodes) {
  const std::string known = shipAt(2442003, -33.5, -70.25).line();
  const Report ship = merged(known);
  EXPECT_EQ(ship.uid, "mmsi:002442003");
  EXPECT_EQ(ship.position->place, latLon(-33.5, -70.25));
  EXPECT_NEAR(*ship.metresPerSecond, 12.3 * kKnot, 1e-12);
  EXPECT_EQ(ship.course, Degrees(45.6));
  EXPECT_EQ(attribute(ship, "heading_deg"), "47");

  const std::string unknown = shipAt(2442003, 91, 181, 1023, 3600, 511).line();
  const Report blank = merged(unknown);
  EXPECT_FALSE(blank.position || blank.metresPerSecond || blank.course);
  const Report both = merged(known + unknown);
  EXPECT_EQ(both.position, ship.position);
  EXPECT_EQ(attribute(both, "heading_deg"), "");
}

TEST_F(LinesTest, AisPartsMayBeInterleaved) {
  const AisWriter a = voyageOf(111, "ANNA"), b = voyageOf(222, "BERTA 2");
  const auto reports =
      decode(a.line(1, 2, "1") + b.line(1, 3, "2") + gga("120000") + b.line(2, 3, "2") +
             a.line(2, 2, "1") + b.line(3, 3, "2") + a.line(2, 2, "1"));
  ASSERT_EQ(reports.size(), 3U);
  EXPECT_EQ(reports[1].name, "ANNA");
  EXPECT_EQ(reports[2].name, "BERTA 2");
  EXPECT_EQ(counts.malformed, 1U);
  std::string all;
  for (const char* key :
       {"imo", "callsign", "ship_type", "length_m", "beam_m", "draught_m", "destination", "eta"})
    all += attribute(reports[1], key) + ' ';
  EXPECT_EQ(all, "9074729 PA123 cargo 100 15 6.4 HULL 05-17T06:30Z ");
}

TEST_F(LinesTest, AisTakesItsTimeFromTagBlocksAndLoggers) {
  const std::string ship = shipAt(1, 50, 1).line();
  const scene::Time time(Seconds(1'600'000'000));
  const auto tagged = [](std::string_view tags) { return '\\' + withChecksum(tags) + '\\'; };
  for (const std::string& line :
       {tagged("s:mast,c:1600000000") + ship, tagged("c:1600000000000") + ship,
        "1600000000000;N;" + ship, "2020-09-13 12:26:40 " + ship,
        ship.substr(0, ship.size() - 2) + ",r01,1600000000",
        tagged("g:1-2-7,s:mast,c:1600000000") + voyageOf(1, "A").line(1, 2) + tagged("g:2-2-7") +
            voyageOf(1, "A").line(2, 2)})
    EXPECT_EQ(merged(line).time, time) << line;
  EXPECT_THAT(decode("\\c:1600000000*00\\" + ship), IsEmpty());
  const std::string own = "!AIVDO" + ship.substr(6, ship.find('*') - 6);
  EXPECT_EQ(attribute(merged(sentence(own)), "own_ship"), "true");
}

TEST_F(LinesTest, LogsWithoutTimesArePaced) {
  std::string ships;
  for (const int second : {40, 50, 0, 10, 20, 30, 40})
    ships += shipAt(1, 50, 1, 0, 0, 0, second).line();
  const auto times = timesInLog(ships);
  EXPECT_EQ(utc(times.back()) - utc(times.front()), Seconds(60));

  std::string aircraft;
  for (int i = 0; i < 200; ++i) aircraft += "MSG,5,,,A1B2C3,,,,,,,100,,,,,,,,,,\n";
  EXPECT_EQ(timesInLog(aircraft).front(), "2025-06-01T11:59:58.010Z");
  EXPECT_EQ(timesInLog(aircraft).back(), "2025-06-01T12:00:00Z");
}

TEST_F(LinesTest, BaseStationPrefersGeometricAltitude) {
  const std::string position = "MSG,3,1,1,a1b2c3,1,,,,,,10000,,,34.5,-118.25,,,0,0,0,0\n";
  const Report pressure = merged(position);
  EXPECT_EQ(pressure.uid, "icao:A1B2C3");
  EXPECT_EQ(pressure.position->height, (StatedHeight{3048, Datum::kSeaLevel}));
  EXPECT_EQ(attribute(pressure, "altitude_source"), "pressure");

  const Report both = merged(
      "MSG,1,1,1,A1B2C3,1,,,,,KLM60  ,,,,,,,,,,,\n"
      "MSG,4,1,1,A1B2C3,1,,,,,,,400,90,,,-600H,,,,,\n"
      "MSG,5,1,1,A1B2C3,1,,,,,,10500H,,,,,,,,,,\n" +
      position);
  EXPECT_EQ(both.name, "KLM60");
  EXPECT_TRUE(both.aloft);
  EXPECT_EQ(both.position->height.datum, Datum::kEllipsoid);
  EXPECT_NEAR(both.position->height.metres, 3200.4, 1e-9);
  EXPECT_EQ(attribute(both, "altitude_source"), "geometric");
  EXPECT_NEAR(*both.metresPerSecond, 400 * kKnot, 1e-9);
  EXPECT_NEAR(*both.climbMetresPerSecond, -3.048, 1e-9);

  const std::string dated = "MSG,2,1,1,A1B2C3,1,2024/03/05,10:20:30.500,,,,0,5,9,1,2,,,,,,-1\n";
  EXPECT_FALSE(merged(dated).aloft);
  EXPECT_EQ(merged(dated).time, received);
  EXPECT_THAT(timesInLog(dated), ElementsAre("2024-03-05T10:20:30.500Z"));
}

TEST_F(LinesTest, GpsdSendsFixesAsJson) {
  const Report gps = merged(R"({"class":"VERSION","release":"3.22"}
{"class":"TPV","mode":1}
{"class":"TPV","device":"x","mode":3,"time":"2025-06-01T11:00:00.000Z","lat":1.5,"lon":2,"altHAE":70,"altMSL":20,"speed":3,"track":45})");
  EXPECT_EQ(gps.position, (scene::Position{latLon(1.5, 2), {20, Datum::kSeaLevel}}));
  EXPECT_EQ(gps.time, utc("2025-06-01T11:00Z"));
  EXPECT_EQ(counts.ignored, 2U);
}

TEST_F(LinesTest, JsonLinesHaveSimpleKeys) {
  const Report report = merged(
      R"({"ID":7,"Latitude":"1.5","lng":2,"hae_m":90,"time":1600000000,"stale_s":5,"crew":[1,2],"Team":"red"})");
  EXPECT_EQ(report.uid, "7");
  EXPECT_EQ(report.position, (scene::Position{latLon(1.5, 2), {90, Datum::kEllipsoid}}));
  EXPECT_TRUE(report.aloft);
  EXPECT_EQ(report.stale, scene::Time(Seconds(1'600'000'005)));
  EXPECT_EQ(attribute(report, "crew") + attribute(report, "Team"), "[1,2]red");
  EXPECT_FALSE(merged(R"({"uid":"a","cot_xml":"<event/>"})").event);
}

TEST_F(LinesTest, AWholeReportSurvivesJson) {
  Report report{Report::Kind::kExpire,
                "a\n\"b\xFF",
                received + Seconds(0.123456),
                received,
                scene::Time(Seconds(HUGE_VAL)),
                scene::Position{latLon(0.1, -0.2), {3, Datum::kGround}},
                false,
                1.0 / 3,
                -2,
                Degrees(359.9),
                "",
                "boat",
                scene::Style{.width = 3.3F, .dash = scene::Dash::kDotted, .priority = -3},
                scene::Shape(scene::Ring{.innerMetres = 5, .follows = idOf("x")})};
  report.attributes.set("lat", {"text"});
  report.attributes.set("n", {"1.50", scene::Attributes::Kind::kJson});
  report.event = std::make_shared<const std::string>("<event>\r\n</event>");
  const auto partsOf = [](const Report& r) {
    return std::tie(r.kind, r.uid, r.time, r.start, r.stale, r.position, r.aloft, r.metresPerSecond,
                    r.climbMetresPerSecond, r.course, r.name, r.symbol, r.style, r.shape,
                    r.attributes);
  };
  for (const Report& given : {report, Report{.uid = "bare"}}) {
    const std::string line = jsonLineOf(given);
    EXPECT_EQ(line.find('\n'), line.size() - 1);
    const Report back = reportInJson(line, received).value();
    EXPECT_TRUE(partsOf(back) == partsOf(given)) << line << jsonLineOf(back);
    EXPECT_EQ(back.event ? *back.event : "", given.event ? *given.event : "");
  }
}

TEST_F(LinesTest, MalformedLinesAreCountedAndSkipped) {
  const std::string good = gga("120000");
  for (const std::string& bad :
       {good.substr(0, 40), good.substr(0, good.size() - 4) + "00", std::string("\xFF\xFEnoise"),
        sentence("$GPGLL,9130.0,N,00215.0,E"), sentence("$GPGLL,4870.0,N,00215.0,E"),
        sentence("$GPGLL,4830.0,X,00215.0,E"), sentence("!AIVDM,1,1,,A,13aG,0"),
        sentence("!AIVDM,1,1,,A,13aGua?P00PHfERNFruh0?vN28~~,0"), std::string("MSG,3,,,A1B2C3,,,"),
        std::string("MSG,3,,,A1B2C3,,,,,,,1,,,99,1,,,,,,"), std::string(R"({"lat":1,"lon":2})"),
        std::string(R"({"uid":"a","lat":91,"lon":2})"), std::string(R"({"uid":"a","lat":})"),
        std::string(R"({"uid":"a","radius_m":-1})"), std::string(kMaxMessageBytes + 1, '$')}) {
    EXPECT_EQ(decode(fmt::format("{0}{1}\n{0}", good, bad)).size(), 2U) << bad.substr(0, 80);
    EXPECT_EQ(counts.malformed, 1U) << bad.substr(0, 80);
  }
}

TEST_F(LinesTest, AStreamMayBeCutAnywhereAndDamagedAnyhow) {
  const std::string text = "\xEF\xBB\xBF" + rmc("120000", "010625") + voyageOf(1, "A").line(1, 2) +
                           voyageOf(1, "A").line(2, 2) + R"({"uid":"a","lat":1,"lon":2,"b":[1]})" +
                           "\rMSG,3,,,A1B2C3,,,,,,,100,,,34.5,-118.25,,,,,,\n";
  std::mt19937 random(3);
  Tracker tracker;
  for (std::size_t cut = 0; cut <= text.size(); ++cut) {
    const auto decoder = makeDecoder();
    std::vector<Report> reports;
    decoder->feed(text.substr(0, cut), received, reports);
    decoder->feed(text.substr(cut), received, reports);
    EXPECT_EQ(reports.size(), 4U) << cut;
    for (int i = 0; i < 20; ++i) {
      std::string damaged = text;
      damaged[cut % text.size()] = static_cast<char>(random());
      reports = decode(damaged);
      EXPECT_GE(reports.size(), 2U) << damaged;
      for (const Report& report : reports)
        EXPECT_TRUE(!report.position || isValid(*report.position));
    }
  }
}

TEST_F(LinesTest, FindsCursorOnTargetInTheMiddleOfAStream) {
  const std::string event =
      R"(<event version="2.0" uid="a" type="a-f-G" how="m-g" time="2025-06-01T12:00:00Z" start="2025-06-01T12:00:00Z" stale="2025-06-01T12:01:00Z">
<point lat="1" lon="2" hae="0" ce="1" le="1"/></event>)";
  EXPECT_EQ(decode(event.substr(30) + event + event).size(), 2U);
  EXPECT_EQ(decode("<1;,0*0B\n" + gga("120000")).size(), 1U);
  EXPECT_THAT(decode(event, {.format = Format::kNmea}), IsEmpty());
}

}  // namespace
}  // namespace tellurion::feeds
