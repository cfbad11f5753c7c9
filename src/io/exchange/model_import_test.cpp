#include "io/exchange/test_exchange.h"
#include "scene/node.h"

namespace tellurion {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class ModelImport : public ExchangeTest {
 protected:
  scene::Item fromKml(const std::string& geometry) {
    return read("a.kml", R"(<kml xmlns:gx="http://www.google.com/kml/ext/2.2"><Placemark>)" +
                             geometry + "</Placemark></kml>")
        .at(0);
  }
  // It stands at 0°N 0°E, where x is up, y east and z north.
  scene::Item fromCzml(const std::string& members) {
    return read("a.czml", R"([{"id": "document", "version": "1.0"},
        {"id": "a", "position": {"cartographicDegrees": [0, 0, 7]}, )" +
                              members + "}]")
        .at(0);
  }
};

std::string kmlModel(const std::string& link) {
  return "<Model><Location><longitude>11</longitude><latitude>47</latitude></Location>"
         "<Orientation><heading>30</heading><tilt>20</tilt></Orientation>"
         "<Scale><y>2</y></Scale><Link><href>" +
         link + "</href></Link></Model>";
}

TEST_F(ModelImport, KmlGivesOneToAPointOrATrack) {
  const scene::Node node = *fromKml(kmlModel("my%20van.glb")).node;
  EXPECT_TRUE(node.model->file.ends_with("/my van.glb"));
  EXPECT_EQ(node.heading.degrees, 30);
  EXPECT_EQ(node.pitch.degrees, -20);
  EXPECT_EQ(node.scale, glm::dvec3(1, 2, 1));

  const scene::Item flight = fromKml(
      "<gx:Track><when>2025-01-01T00:00:00Z</when><when>2025-01-01T00:01:00Z</when>"
      "<gx:coord>11 47 900</gx:coord><gx:coord>11 47.1 900</gx:coord>"
      "<Model><Link><href>glider.glb</href></Link></Model></gx:Track>");
  ASSERT_TRUE(flight.track && flight.node);
  EXPECT_TRUE(flight.node->model->file.ends_with("/glider.glb"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ModelImport, AnotherFormatGetsOneWarningAndAMakeOfCarNone) {
  EXPECT_FALSE(fromKml(kmlModel("house.dae")).node);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("house.dae")));
  read("a.csv", "lat,lon,model\n1,1,a.FBX\n2,2,b.fbx\n");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("glTF")));
  read("a.csv", "lat,lon,model\n1,1,Golf 1.6\n");
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(ModelImport, CzmlStandsOneOnTheGroundIfItSaysSo) {
  const auto referred = [&](const std::string& reference) {
    return fromCzml(R"("model": {"gltf": "a.glb", "heightReference": ")" + reference + "\"}");
  };
  EXPECT_FALSE(referred("NONE").clamped);
  EXPECT_TRUE(referred("CLAMP_TO_GROUND").clamped);
  const scene::Item raised = referred("RELATIVE_TO_GROUND");
  EXPECT_EQ(raised.position.height.datum, Datum::kGround);
  EXPECT_EQ(raised.position.height.metres, 7);
  EXPECT_FALSE(fromCzml(R"("model": {"gltf": "a.glb", "show": false})").node);
}

TEST_F(ModelImport, CzmlTurnsOneByItsQuaternionOrElseToTheEast) {
  const auto anglesOf = [&](const std::string& members) {
    const scene::Node node = *fromCzml(R"("model": {"gltf": "a.glb"})" + members).node;
    return std::array{std::remainder(node.heading.degrees, 360), node.pitch.degrees,
                      node.roll.degrees};
  };
  const auto turnedBy = [&](const std::string& numbers) {
    return anglesOf(R"(, "orientation": {"unitQuaternion": [)" + numbers + "]}");
  };
  const auto near = [](double heading, double pitch, double roll) {
    return testing::Pointwise(testing::DoubleNear(1e-3), {heading, pitch, roll});
  };
  EXPECT_THAT(anglesOf(""), near(90, 0, 0));
  // A third of a turn about (1, 1, 1) takes x, y and z to east, north and up.
  EXPECT_THAT(turnedBy("0.5, 0.5, 0.5, 0.5"), near(90, 0, 0));
  // 60° about y takes x from up to 30° above south, and z to 60° above north.
  const auto climbing = turnedBy("0, 0.5, 0, 0.8660254");
  EXPECT_NEAR(std::abs(climbing[0]), 180, 1e-3);
  EXPECT_NEAR(climbing[1], 30, 1e-3);
  EXPECT_NEAR(climbing[2], 0, 1e-3);
  // A quarter about z takes x to east and y, its left, to down. This is a sample, after its time.
  EXPECT_THAT(turnedBy("12, 0, 0, 0.70710678, 0.70710678"), near(90, 0, -90));
}

TEST_F(ModelImport, CzmlsLinkOutranksAPropertyOfTheSameName) {
  const scene::Item item =
      fromCzml(R"("model": {"gltf": "a.glb"}, "properties": {"model": "A320"})");
  EXPECT_TRUE(item.node && item.node->model->file.ends_with("/a.glb"));
  EXPECT_EQ(attribute(item, "model_2"), "A320");
}

}  // namespace
}  // namespace tellurion
