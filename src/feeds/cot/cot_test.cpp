#include <gmock/gmock.h>

#include <random>

#include "assets/symbols.h"
#include "feeds/cot/event.h"
#include "feeds/cot/plan.h"
#include "feeds/cot/test_events.h"
#include "feeds/cot/writing.h"
#include "feeds/tracker.h"
#include "geo/geodesic.h"
#include "scene/validity.h"
#include "testing/support.h"

namespace tellurion::feeds::cot {
namespace {

using scene::Drawing;
using scene::Ring;
using testing::HasSubstr;
using testing::Not;
using namespace std::string_literals;

const TestEvent kPhone{
    .detail =
        "<takv device='d' platform='p' os='1' version='2'/>"
        "<contact endpoint='*:-1:stcp' callsign='R&amp;D &lt;1&gt;'/><uid Droid='x'/>"
        "<__group name='Cyan' role='HQ'/><status battery='88'/>"
        "<track course='271.5' speed='1.25'/><remarks> at the hut </remarks>"};

Report only(std::string_view bytes) {
  const Decoded all = decodeAll(bytes);
  EXPECT_EQ(all.reports.size(), 1U);
  EXPECT_EQ(all.counts.malformed, 0U);
  return all.reports.at(0);
}

std::string_view attribute(const Report& report, std::string_view key) {
  return report.attributes.find(key).value_or(scene::Attributes::Value()).text;
}

void expectSame(const Report& a, const Report& b) {
  const auto parts = [](const Report& r) {
    return std::tie(r.kind, r.uid, r.time, r.start, r.stale, r.position, r.aloft, r.metresPerSecond,
                    r.course, r.name, r.symbol, r.style, r.shape, r.attributes);
  };
  EXPECT_TRUE(parts(a) == parts(b)) << *a.event << '\n' << *b.event;
}

TEST(Cot, ReadsAPhone) {
  const Report report = only(kPhone.xml());
  EXPECT_EQ(report.name, "R&D <1>");
  EXPECT_EQ(report.position, (scene::Position{latLon(47.25, 11.5), {812.5, Datum::kEllipsoid}}));
  EXPECT_FALSE(report.aloft);
  EXPECT_EQ(report.stale, scene::timeIn("2030-05-01T12:01:00Z"));
  EXPECT_EQ(report.metresPerSecond, 1.25);
  EXPECT_EQ(report.course, Degrees(271.5));
  EXPECT_EQ(report.style->stroke, (Rgba{0, 255, 255, 255}));
  EXPECT_EQ(attribute(report, "role"), "HQ");
  EXPECT_EQ(attribute(report, "remarks"), "at the hut");
  EXPECT_EQ(attribute(report, "battery_percent"), "88");
}

TEST(Cot, TypesBecomeSymbols) {
  for (const auto& [type, code] : {std::pair{"a-f-G-U-C-I", "SFGPUCI--------"},
                                   {"a-h-A-M-F-Q-r", "SHAPMFQ--------"},
                                   {"a-n-G-I-X", "SNGPIX----H----"},
                                   {"a-o-X", "SUXP-----------"},
                                   {"a-.-?", "SUZP-----------"},
                                   {"b-m-p-w-GOTO", "waypoint"},
                                   {"b-a-o-tbl", "danger"}}) {
    EXPECT_EQ(only(TestEvent{.type = type}.xml()).symbol, code);
    EXPECT_TRUE(meaningOf(code)) << code;
  }
  EXPECT_TRUE(only(TestEvent{.type = "a-f-A"}.xml()).aloft);
}

TEST(Cot, UnknownCodesAreNotValues) {
  for (const char* unknown : {"9999999.0", "999999", "NaN"}) {
    const Report report =
        only(TestEvent{.type = "a-f-A",
                       .detail = "<track speed='9999999.0' course='-1'/>",
                       .point = fmt::format("lat='1' lon='2' hae='{0}' ce='{0}'", unknown)}
                 .xml());
    EXPECT_EQ(report.position, scene::Position{latLon(1, 2)});
    EXPECT_FALSE(report.aloft || report.metresPerSecond || report.course ||
                 report.attributes.find("accuracy_m"));
  }
  EXPECT_FALSE(only(TestEvent{.detail = kPhone.detail, .point = "lat='0' lon='0'"}.xml()).position);
}

TEST(Cot, ProtobufDecodesAsXmlDoes) {
  for (const Wire wire : {Wire::kStream, Wire::kMesh})
    expectSame(only(kPhone.xml()), only(framed(kPhone.xml(), wire)));
  // What the typed messages cannot hold must survive.
  const TestEvent odd{
      .detail = "<contact callsign='a' phone='112'/><status readiness='true'/><track speed='0'/>"};
  const Report report = only(framed(odd.xml(), Wire::kStream));
  EXPECT_THAT(
      *report.event,
      HasSubstr(
          R"(<contact callsign="a" phone="112"/><status readiness="true"/><track speed="0"/>)"));
}

TEST(Cot, ReadsProtobufAssembledFromTheSchema) {
  // type "a-h-G", uid "x", sendTime 1000, lat 1.5, lon -2, no hae, and a contact "B".
  const std::string event =
      "\x0A\x05"
      "a-h-"
      "G\x2A\x01x\x30\xE8\x07\x51\0\0\0\0\0\0\xF8\x3F\x59\0\0\0\0\0\0\0\xC0\x7A\x05\x12\x03\x12\x01"
      "B"s;
  const Report report =
      only(fmt::format("\xBF\x01\xBF\x12{}{}", static_cast<char>(event.size()), event));
  EXPECT_EQ(report.uid, "x");
  EXPECT_EQ(report.name, "B");
  EXPECT_EQ(report.time, scene::Time(scene::Seconds(1)));
  EXPECT_EQ(report.position, (scene::Position{latLon(1.5, -2), {0, Datum::kEllipsoid}}));
}

TEST(Cot, StreamsMayBeCutAtAnyByte) {
  for (const Wire wire : {Wire::kXml, Wire::kStream, Wire::kMesh}) {
    std::string bytes = "\xEF\xBB\xBF<!-- <event uid='no'> --><auth><cot username='a'/></auth>\r\n";
    for (const char* uid : {"a", "b", "c"})
      bytes += framed(TestEvent{.uid = uid, .detail = kPhone.detail}.xml(), wire);
    for (std::size_t cut = 0; cut <= bytes.size(); ++cut) {
      const auto decoder = cotDecoder();
      std::vector<Report> reports;
      decoder->feed(bytes.substr(0, cut), {}, reports);
      decoder->feed(bytes.substr(cut), {}, reports);
      ASSERT_EQ(reports.size(), wire == Wire::kMesh ? 2U : 3U) << cut;
      decoder->finish({}, reports);
      ASSERT_EQ(reports.size(), 3U) << cut;
      ASSERT_EQ(reports[2].uid + *reports[2].name, "cR&D <1>");
      ASSERT_EQ(decoder->counts.malformed, 0U) << cut;
    }
    EXPECT_EQ(decodeAll(bytes, 1).reports.size(), 3U);
  }
}

TEST(Cot, WhatIsMalformedIsCountedAndSkipped) {
  std::string deep;
  for (int i = 0; i < 200; ++i) deep = fmt::format("<a>{}</a>", deep);
  const TestEvent huge{.detail = "<remarks>" + std::string(kMaxMessageBytes + 70'000, 'x') +
                                 "</remarks>"};
  for (const std::string& bad :
       {"some words"s, kPhone.xml().substr(0, 150), TestEvent{.point = "lat='91' lon='0'"}.xml(),
        TestEvent{.point = "lat='x' lon='0'"}.xml(), TestEvent{.uid = ""}.xml(),
        TestEvent{.detail = "<a b='1' b='2'/>"}.xml(), TestEvent{.detail = "<open>"}.xml(),
        TestEvent{.detail = deep}.xml(), huge.xml(), framed(huge.xml(), Wire::kStream),
        TestEvent{.type = "u-d-f", .detail = "<link point='1,200'/>"}.xml(),
        "\xBF\x03\x12\x09x"s}) {
    const Decoded all = decodeAll(kPhone.xml() + bad + kPhone.xml(), 4096);
    EXPECT_EQ(all.reports.size(), 2U) << bad.substr(0, 300);
    EXPECT_EQ(all.counts.malformed, 1U) << bad.substr(0, 300);
  }
}

TEST(Cot, EntitiesStayTextAndNoFileIsNamed) {
  const Decoded all = decodeAll(
      "<!DOCTYPE event [<!ENTITY e SYSTEM 'notes.txt'>]>" +
      TestEvent{.type = "b-m-p-s-m",
                .detail = "<contact callsign='&e;&#1;\xFF'/><__tellurion id='image:x'/>"
                          "<usericon iconsetpath='../icon.png'/><remarks><![CDATA[<b>]]></remarks>"}
          .xml());
  ASSERT_EQ(all.reports.size(), 1U);
  EXPECT_EQ(all.reports[0].name, "&e;?");
  EXPECT_EQ(all.reports[0].symbol, "");
  EXPECT_EQ(attribute(all.reports[0], "remarks"), "<b>");
  EXPECT_THAT(*all.reports[0].event, Not(HasSubstr("CDATA")));
}

TEST(Cot, DamagedBytesGiveOnlyValidThings) {
  std::mt19937 random(7);
  const TestEvent fence{
      .type = "u-d-c-c",
      .detail = "<shape><ellipse major='90' minor='80' angle='5'/></shape><link point='1,2'/>"};
  std::size_t decoded = 0;
  for (int i = 0; i < 6000; ++i) {
    std::string bytes = framed((i % 2 == 0 ? kPhone : fence).xml(), static_cast<Wire>(i % 3));
    for (int n = 0; n < 2; ++n) bytes[random() % bytes.size()] = static_cast<char>(random());
    for (const Report& report : decodeAll(bytes, 97).reports) {
      ++decoded;
      ASSERT_FALSE(
          scene::faultOf(scene::Item{.id = {1},
                                     .name = *report.name,
                                     .position = report.position.value_or(scene::Position()),
                                     .style = *report.style,
                                     .shape = report.shape}))
          << *report.event;
      ASSERT_EQ(decodeAll(*report.event).reports.size(), 1U) << *report.event;
    }
  }
  EXPECT_GT(decoded, 500U);
}

TEST(Cot, DeletesAndCancels) {
  const std::string link = "<link uid='target' relation='none' type='none'/>";
  const Report stale = only(TestEvent{.type = "t-x-d-d", .detail = link}.xml());
  EXPECT_EQ(stale.uid, "target");
  EXPECT_EQ(stale.kind, Report::Kind::kExpire);
  EXPECT_EQ(only(TestEvent{.type = "t-x-d-d", .detail = link + "<__forcedelete/>"}.xml()).kind,
            Report::Kind::kDelete);
  EXPECT_EQ(only(TestEvent{.type = "b-a-o-can", .detail = "<emergency cancel='true'/>"}.xml()).kind,
            Report::Kind::kDelete);
  for (const char* type : {"t-x-d-d", "t-x-c-t", "b-t-f"})
    EXPECT_EQ(decodeAll(TestEvent{.type = type}.xml()).counts.ignored, 1U);
}

TEST(Cot, EachEventHasItsOwnStaleTime) {
  const scene::Time start = TestEvent().time;
  Tracker tracker;
  const auto isLiveAt = [&](double seconds) {
    tracker.advance(start + scene::Seconds(seconds));
    return tracker.picture().size() == 1;
  };
  tracker.apply(only(TestEvent().xml()));
  EXPECT_FALSE(isLiveAt(70));
  tracker.apply(only(TestEvent{.time = start + scene::Seconds(90)}.xml()));
  EXPECT_TRUE(isLiveAt(100));
  EXPECT_FALSE(isLiveAt(160));
}

TEST(Cot, ADrawnEllipseStatesWholeAxes) {
  const Report report = only(TestEvent{
      .type = "u-d-c-e", .detail = "<shape><ellipse major='600' minor='200' angle='30'/></shape>"}
                                 .xml());
  const scene::Path& outline = std::get<Drawing>(*report.shape).figure.areas.at(0).outer;
  const Course tip = courseBetween(latLon(47.25, 11.5), outline[0].place);
  EXPECT_NEAR(tip.metres, 300, 1e-3);
  EXPECT_NEAR(tip.bearing.degrees, 30, 1e-6);
  EXPECT_NEAR(courseBetween(latLon(47.25, 11.5), outline[outline.size() / 4].place).metres, 100,
              1e-3);
}

std::vector<Report> throughEvents(const scene::Item& item) {
  Report report = reportOf({}, item, {});
  report.uid = "i";
  std::string bytes;
  for (const Written& event : eventsOf(report, {.planned = true})) bytes += event.xml;
  const Decoded all = decodeAll(bytes);
  EXPECT_EQ(all.counts.malformed, 0U) << bytes;
  return all.reports;
}

TEST(Cot, ItemsComeBack) {
  scene::Item item{
      .name = "</event>\"<&'", .symbol = "SHGPUCI--------", .position = {latLon(-33.5, 190)}};
  item.attributes.set("remarks", {"two\nlines"});
  Report back = throughEvents(item).at(0);
  EXPECT_EQ(back.name, item.name);
  EXPECT_EQ(attribute(back, "cot_type"), "a-h-G-U-C-I");
  EXPECT_EQ(attribute(back, "remarks"), "two\nlines");
  EXPECT_EQ(back.position->place, latLon(-33.5, -170));
  for (const char* symbol : {"hospital", "boat", "10031000001211000000", "SFGPUCI----D---", ""}) {
    item.symbol = symbol;
    EXPECT_EQ(throughEvents(item).at(0).symbol, symbol);
  }

  item.attributes.set("alert", {"both"});
  item.shape = scene::Shape(Ring{.outerMetres = 250});
  back = throughEvents(item).at(0);
  EXPECT_EQ(back.shape, item.shape);
  EXPECT_EQ(back.style, item.style);
  EXPECT_EQ(attribute(back, "alert"), "both");

  const scene::Path path{{latLon(1, 2)}, {latLon(1.5, 2)}, {latLon(1, 3), {40, Datum::kEllipsoid}}};
  for (const Drawing& drawing :
       {Drawing{.figure = {.lines = {path}}}, Drawing{.figure = {.areas = {{path, {}}}}},
        Drawing{.kind = Drawing::Kind::kRoute,
        .figure = {.lines = {path}},
        .waypointNames = {"A", "", "C"}}}) {
    item.shape = scene::Shape(drawing);
    EXPECT_EQ(throughEvents(item).at(0).shape, item.shape);
  }
  item.shape = scene::Shape(Drawing{.figure = {.points = path, .lines = {path}}});
  EXPECT_EQ(throughEvents(item).at(3).uid, "i.4");

  item.shape = scene::Shape(Ring{.outerMetres = 900, .bearing = Degrees(90), .sweep = Degrees(40)});
  back = throughEvents(item).at(0);
  for (const scene::Position& vertex : std::get<Drawing>(*back.shape).figure.areas.at(0).outer) {
    const Course course = courseBetween(item.position.place, vertex.place);
    EXPECT_TRUE(course.metres < 0.01 ||
                (course.metres < 900.6 && std::abs(course.bearing.degrees - 90) < 20.01));
  }
}

TEST(Cot, SeaLevelHeightsAreSentAboveTheEllipsoid) {
  // EGM96 lies 17.16 m above the ellipsoid at 0, 0.
  const scene::Item item{.position = {latLon(0, 0), {100, Datum::kSeaLevel}}, .clamped = false};
  EXPECT_NEAR(throughEvents(item).at(0).position->height.metres, 117.16, 0.05);
}

TEST(Cot, OwnEventsThatComeBackAreIgnored) {
  const Report report{.uid = "mmsi:1", .position = scene::Position{latLon(1, 2)}};
  EXPECT_EQ(
      decodeAll(framed(eventsOf(report, {.tagged = true}).at(0).xml, Wire::kMesh)).counts.ignored,
      1U);
}

TEST(Cot, ReadsAtaksSamples) {
  SKIP_WITHOUT_TEST_DATA();
  const auto read = [](const std::string& name) {
    const Bytes bytes = valueOf(readFile(testData("user/cot/" + name + ".cot")));
    const Report report = only(std::string(bytes.begin(), bytes.end()));
    expectSame(report, only(framed(*report.event, Wire::kMesh)));
    EXPECT_LT(courseBetween(report.position->place, latLon(38.84, -77.06)).metres, 3000) << name;
    return report;
  };
  const auto figure = [&](const std::string& name) {
    return std::get<Drawing>(*read(name).shape).figure;
  };
  const auto radius = [&](const std::string& name) {
    return std::get<Ring>(*read(name).shape).outerMetres;
  };
  EXPECT_NEAR(radius("Drawing_Shapes-Circle"), 226.984, 1e-3);
  EXPECT_EQ(read("Drawing_Shapes-Circle").style->fill, (Rgba{255, 255, 255, 0x96}));
  EXPECT_EQ(figure("Drawing_Shapes-Free_Form").areas.at(0).outer.size(), 6U);
  EXPECT_EQ(figure("Drawing_Shapes-Rectangle").areas.at(0).outer.size(), 4U);
  EXPECT_EQ(figure("Drawing_Shapes-Telestration").lines.at(0).size(), 46U);
  EXPECT_EQ(attribute(read("Geo_Fence"), "alert"), "entry");
  EXPECT_EQ(read("Marker-2525").symbol, "SUGP-----------");
  EXPECT_EQ(read("Marker-Icon_Set").name, "hiker 1");
  EXPECT_EQ(read("Marker-Spot").style->stroke, (Rgba{255, 0, 0, 255}));
  EXPECT_NEAR(radius("Range_Bearing-Bullseye"), 328.514, 1e-3);
  EXPECT_EQ(read("Range_Bearing-Circle").name, "R&B Circle 1");
  const scene::Path line = figure("Range_Bearing-Line").lines.at(0);
  EXPECT_NEAR(courseBetween(line[0].place, line[1].place).metres, 886.144, 1e-3);
  EXPECT_NEAR(courseBetween(line[0].place, line[1].place).bearing.degrees, 45.5966, 1e-4);
  const Drawing route = std::get<Drawing>(*read("Route").shape);
  EXPECT_EQ(route.figure.lines.at(0).size(), 13U);
  EXPECT_EQ(route.waypointNames.at(7), "CP1");
}

}  // namespace
}  // namespace tellurion::feeds::cot
