#include "base/wire.h"
#include "feeds/cot/test_events.h"
#include "io/exchange/test_exchange.h"
#include "io/zip_archive.h"

namespace tellurion {
namespace {

using feeds::cot::TestEvent;
using testing::HasSubstr;
using CotFiles = ExchangeTest;

const std::string kMarker =
    TestEvent{.uid = "../m", .type = "a-h-G", .detail = "<contact callsign='Post'/>"}.xml();
const std::string kCircle =
    TestEvent{
        .uid = "c", .type = "u-d-c-c", .detail = "<shape><ellipse major='80' minor='80'/></shape>"}
        .xml();

TEST_F(CotFiles, ALogMakesTracksAndNamesItsDamagedLine) {
  const TestEvent later{.time = TestEvent().time + scene::Seconds(10),
                        .point = "lat='47.26' lon='11.5'"};
  for (const char* name : {"log.cot", "log.xml"}) {
    const auto items = read(name, "\xEF\xBB\xBF" + later.xml() + "\r\n" +
                                      TestEvent{.point = ""}.xml() + "\r\n" + TestEvent().xml());
    ASSERT_EQ(items.size(), 1U);
    EXPECT_EQ(items[0].track->segments.at(0).at(1).position.place, latLon(47.26, 11.5));
    ASSERT_EQ(skipped.size(), 1U);
    EXPECT_EQ(skipped[0].line, 2);
  }
  EXPECT_THAT(refusal("words.cot", "some words"), HasSubstr("Cursor-on-Target"));
}

TEST_F(CotFiles, APackageGivesItsEventsAndAttachedPlans) {
  const Bytes zip = valueOf(
      zipped({{"Day/MANIFEST/manifest.xml", bytesIn("<MissionPackageManifest version='2'/>")},
              {"Day/m/m.cot", bytesIn(kMarker)},
              {"Day/m/photo.jpg", bytesIn("jpeg")},
              {"Day/bad.gpx", bytesIn("<kml/>")},
              {"Day/huts.gpx", bytesIn("<gpx><wpt lat='1' lon='2'><name>Hut</name></wpt></gpx>")},
              {"Day/a.kml", bytesIn("<kml><Placemark><name>Gate</name><Point><coordinates>3,4</"
                                    "coordinates></Point></Placemark></kml>")}}));
  std::vector<std::string> names;
  for (const scene::Item& item : read("day.zip", std::string(zip.begin(), zip.end())))
    names.push_back(item.name);
  EXPECT_THAT(names, testing::UnorderedElementsAre("Post", "Hut", "Gate"));
  ASSERT_EQ(skipped.size(), 1U);
  EXPECT_THAT(skipped[0].reason, HasSubstr("Day/bad.gpx"));
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("photo.jpg")));
}

TEST_F(CotFiles, ComeBackWithTheirUids) {
  const scene::Scene plan = valueOf(import(write("in.cot", kMarker + kCircle)));
  for (const char* name : {"out.cot", "out.dpk", "out.tak.zip"}) {
    ASSERT_OK(exportFile(plan, folder / name, {}, sink()));
    const auto items = itemsOf(valueOf(import(folder / name)));
    ASSERT_EQ(items.size(), 2U);
    for (std::size_t i = 0; i < items.size(); ++i) {
      scene::Item expected = itemsOf(plan)[i];
      expected.id = items[i].id;
      EXPECT_TRUE(items[i] == expected) << name << ' ' << expected.name;
    }
  }
  const auto archive = valueOf(ZipReader::open(folder / "out.tak.zip"));
  const std::string manifest = valueOf(archive->read("MANIFEST/manifest.xml"));
  for (const std::string& name : archive->names()) {
    EXPECT_THAT(name, testing::Not(HasSubstr("..")));
    EXPECT_TRUE(name.starts_with("MANIFEST") || manifest.find(name) != std::string::npos);
  }
}

}  // namespace
}  // namespace tellurion
