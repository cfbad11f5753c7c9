// The decoders beside gpsd's gpsdecode, where that is installed, and on real logs.
#include <gmock/gmock.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <set>

#include "base/text.h"
#include "feeds/log.h"
#include "feeds/test_lines.h"
#include "scene/json/reader.h"
#include "testing/support.h"

namespace tellurion::feeds {
namespace {

namespace fs = std::filesystem;
using PeerObject = std::map<std::string, std::string>;

constexpr double kKnot = 1852.0 / 3600;

// Empty if it is not installed.
std::vector<PeerObject> gpsdecode(const fs::path& file) {
  setenv("FEED_LOG", file.c_str(), 1);
  // NOLINTNEXTLINE(bugprone-command-processor): the test writes the command.
  FILE* pipe = popen("gpsdecode --split24 <\"$FEED_LOG\" 2>/dev/null", "r");
  std::vector<PeerObject> objects;
  scene::JsonReader in;
  for (std::array<char, 1 << 14> line; fgets(line.data(), line.size(), pipe) != nullptr;) {
    PeerObject& object = objects.emplace_back();
    in.start(line.data());
    in.forEachMember([&](std::string_view key) {
      object[std::string(key)] = in.atText() ? in.text() : in.raw();
    });
  }
  pclose(pipe);
  return objects;
}

std::vector<Report> reportsIn(const fs::path& file, std::uint64_t malformed = 0) {
  LogReader log(std::make_unique<std::ifstream>(file), savedAt(file), {});
  std::vector<Report> reports;
  while (log.next(reports)) {
  }
  EXPECT_EQ(log.counts().malformed, malformed) << file;
  return reports;
}

std::string textOf(const Report& report, std::string_view key) {
  const auto value = report.attributes.find(key);
  return value && value->text != "null" ? std::string(value->text) : "";
}

void expectSameShip(const Report& ours, PeerObject theirs) {
  const auto number = [&](const char* key, double none = 0) {
    return numberIn(theirs[key]).value_or(none);
  };
  const auto our = [&](const char* key, double none = 0) {
    return numberIn(textOf(ours, key)).value_or(none);
  };
  const bool longRange = number("type") == 27;
  const double tolerance = longRange ? 0.051 : 1e-6;  // As many decimals as it prints.
  EXPECT_EQ(our("mmsi"), number("mmsi"));
  ASSERT_EQ(ours.position.has_value(), std::abs(number("lat", 91)) <= 90);
  if (ours.position) {
    EXPECT_NEAR(ours.position->place.lat.degrees, number("lat"), tolerance);
    EXPECT_NEAR(ours.position->place.lon.degrees, number("lon"), tolerance);
    EXPECT_EQ(ours.position->height.metres, number("alt"));
  }
  const double knots = theirs["speed"] == "102.3" ? -1 : number("speed", -1);
  EXPECT_NEAR(ours.metresPerSecond.value_or(-kKnot) / kKnot, knots, 1e-9);
  EXPECT_EQ(ours.course.value_or(Degrees(360)).degrees, std::min(number("course", 360), 360.0));
  EXPECT_EQ(our("heading_deg", 511), number("heading", 511));
  EXPECT_EQ(std::abs(our("turn_deg_per_min")), std::abs(number("turn")));  // It drops the sign.
  EXPECT_EQ(ours.name.value_or(""), trimmed(theirs["shipname"] + theirs["name"]));
  EXPECT_EQ(textOf(ours, "callsign"), trimmed(theirs["callsign"]));
  EXPECT_EQ(textOf(ours, "destination"), trimmed(theirs["destination"]));
  EXPECT_EQ(our("imo"), number("imo"));
  EXPECT_EQ(our("ship_type_code"), number("shiptype"));
  EXPECT_EQ(our("draught_m"), number("draught"));
  EXPECT_EQ(our("length_m"), number("to_bow") + number("to_stern"));
  EXPECT_EQ(our("beam_m"), number("to_port") + number("to_starboard"));
  EXPECT_EQ(textOf(ours, "status") == "moored",
            number("status") == 5 || theirs["status"] == "Moored");
  EXPECT_EQ(textOf(ours, "virtual") == "true", theirs["virtual_aid"] == "true");
  EXPECT_THAT(textOf(ours, "eta"), testing::AnyOf("", theirs["eta"]));
}

// Returns how many it compared.
std::size_t compareAis(std::vector<Report> ours, std::vector<PeerObject> theirs) {
  std::erase_if(ours, [](const Report& report) { return !report.uid.starts_with("mmsi:"); });
  std::erase_if(theirs, [](const PeerObject& object) {
    static const std::set kRead{1, 2, 3, 4, 5, 9, 11, 18, 19, 21, 24, 27};
    return object.at("class") != "AIS" || !kRead.contains(std::stoi(object.at("type")));
  });
  EXPECT_EQ(ours.size(), theirs.size());
  // It repeats the name from the first part of a type 24 in the second.
  std::map<std::string, std::string> names;
  std::size_t i = 0;
  for (; i < std::min(ours.size(), theirs.size()) && !testing::Test::HasFailure(); ++i) {
    SCOPED_TRACE(testing::PrintToString(theirs[i]));
    if (theirs[i]["type"] == "24") {
      names[ours[i].uid] = ours[i].name.value_or(names[ours[i].uid]);
      ours[i].name = names[ours[i].uid];
    }
    expectSameShip(ours[i], theirs[i]);
  }
  return i;
}

std::size_t compareGps(const std::vector<Report>& ours, const std::vector<PeerObject>& theirs) {
  // gpsd moves old dates on by whole eras of 1,024 weeks.
  const auto inEra = [](scene::Time time) {
    return std::fmod(time.time_since_epoch().count(), 1024 * 7 * 86'400.0);
  };
  Thing thing("gps:GPS");
  std::map<double, Report> fixes;
  for (const Report& report : ours) {
    if (report.uid != "gps:GPS") continue;
    thing.merge(report, report.time);
    fixes[inEra(report.time)] = thing.known();
  }
  std::map<double, PeerObject> last;
  for (const PeerObject& object : theirs) {
    if (object.at("class") == "TPV" && object.contains("time") && object.contains("lat"))
      last[inEra(scene::timeIn(object.at("time")).value())] = object;
  }
  for (const auto& [time, object] : last) {
    SCOPED_TRACE(testing::PrintToString(object));
    const Report& fix = fixes.at(time);
    EXPECT_NEAR(fix.position->place.lat.degrees, std::stod(object.at("lat")), 1e-9);
    EXPECT_NEAR(fix.position->place.lon.degrees, std::stod(object.at("lon")), 1e-9);
    EXPECT_EQ(fix.position->height.metres, std::stod(object.at("altMSL")));
    EXPECT_NEAR(fix.metresPerSecond.value(), std::stod(object.at("speed")), 5.1e-4);
    if (object.contains("track")) {
      EXPECT_EQ(fix.course.value().degrees, std::stod(object.at("track")));
    }
  }
  return last.size();
}

TEST(References, EveryAisTypeAgreesWithGpsdecode) {
  const TemporaryFolder folder;
  std::ofstream(folder / "all.nmea")
      << shipAt(211000001, -33.5, -70.25).line()
      << shipAt(211000001, 91, 181, 1023, 3600, 511).line()
      << voyageOf(211000002, "ANNA").line(1, 2, "3") << voyageOf(211000002, "ANNA").line(2, 2, "3")
      << AisWriter(4, 2110003)
             .put(14, 2024)
             .put(4, 2)
             .put(5, 29)
             .put(17)
             .put(1)
             .place(1, 2)
             .put(34)
             .line()
      << AisWriter(9, 111211004)
             .put(12, 303)
             .put(10, 140)
             .put(1)
             .place(58, 11)
             .put(12, 1545)
             .put(40)
             .line()
      << AisWriter(18, 211000005)
             .put(8)
             .put(10, 55)
             .put(1)
             .place(-1, 179.5)
             .put(12, 7)
             .put(9, 359)
             .put(35)
             .line()
      << AisWriter(19, 211000006)
             .put(8)
             .put(10, 87)
             .put(1)
             .place(29, -88)
             .put(12, 3359)
             .put(9, 511)
             .put(10)
             .text(20, "CARLA")
             .put(8, 36)
             .put(9, 5)
             .put(9, 21)
             .put(6, 4)
             .put(6, 3)
             .put(11)
             .line()
      << AisWriter(21, 992110007)
             .put(5, 24)
             .text(20, "OUTER CHANNEL BUOY N")
             .put(1)
             .place(54, 8)
             .put(50)
             .put(1, 1)
             .put(2)
             .text(4, "ORTH")
             .line()
      << AisWriter(24, 211000008).put(2).text(20, "DORA").line()
      << AisWriter(24, 211000008)
             .put(2, 1)
             .put(8, 37)
             .put(42)
             .text(7, "DA77")
             .put(9, 6)
             .put(9, 3)
             .put(18)
             .line()
      << AisWriter(27, 211000009)
             .put(2)
             .put(4, 5)
             .put(18, -82'200)
             .put(17, 2910)
             .put(6, 57)
             .put(9, 167)
             .put(2)
             .line();
  const std::vector<Report> ours = reportsIn(folder / "all.nmea");
  ASSERT_EQ(ours.size(), 11U);
  EXPECT_EQ(ours[3].time, scene::timeIn("2024-02-29"));
  EXPECT_EQ(ours[4].position, (scene::Position{latLon(58, 11), {303, Datum::kSeaLevel}}));
  EXPECT_EQ(ours[7].name, "OUTER CHANNEL BUOY NORTH");
  EXPECT_EQ(ours[10].position->place, latLon(4.85, -137));
  const auto theirs = gpsdecode(folder / "all.nmea");
  if (theirs.empty()) GTEST_SKIP() << "gpsdecode is not installed";
  EXPECT_EQ(compareAis(ours, theirs), 11U);
}

TEST(References, RealLogsAgreeWithGpsdecode) {
  SKIP_WITHOUT_TEST_DATA();
  std::size_t messages = 0, fixes = 0;
  for (const char* name : {"gofree-merrimac.log", "gps.log", "nais400-merrimac.log"}) {
    const fs::path file = testData("user/nmea") / name;
    const std::vector<Report> ours = reportsIn(file);
    const auto theirs = gpsdecode(file);
    if (theirs.empty()) GTEST_SKIP() << "gpsdecode is not installed";
    messages += compareAis(ours, theirs);
    fixes += compareGps(ours, theirs);
  }
  RecordProperty("messages", static_cast<int>(messages));
  RecordProperty("fixes", static_cast<int>(fixes));
  EXPECT_GT(messages, 2000U);
  EXPECT_GT(fixes, 1300U);
}

// The figures are awk's, from the columns.
TEST(References, ARealBaseStationLog) {
  SKIP_WITHOUT_TEST_DATA();
  LogTracks tracks;
  for (const Report& report : reportsIn(testData("user/adsb/los_angeles.sbs"))) tracks.add(report);
  std::map<std::string, std::string> found;
  for (const scene::Item& item : tracks.takeItems()) {
    std::size_t fixes = 0;
    for (const auto& segment : item.track->segments) fixes += segment.size();
    const auto& [place, height] = item.track->segments.back().back().position;
    found[std::string(item.attributes.find("icao")->text)] = fmt::format(
        "{} {:.0f} {} {}", fixes, height.metres / 0.3048, place.lat.degrees, place.lon.degrees);
  }
  EXPECT_EQ(found, (std::map<std::string, std::string>{{"AA779D", "34 38800 34.11406 -118.17932"},
                                                       {"76CCE2", "11 9750 34.02956 -118.6589"},
                                                       {"A82AAC", "4 28825 33.69828 -118.13124"},
                                                       {"4B1908", "3 2475 33.96666 -118.25841"},
                                                       {"A1EA32", "22 2775 33.95091 -118.25431"}}));
}

}  // namespace
}  // namespace tellurion::feeds
