#include "engine/globe.h"
#include "engine/place_search.h"
#include "engine/test_inputs.h"

namespace tellurion {
namespace {

using testing::Contains;
using testing::Not;

using PlaceNamesTest = InputTest;

TEST_F(PlaceNamesTest, TheNearerTheViewTheSmallerThePlacesThatAreNamed) {
  const auto globe = valueOf(Globe::create(open({}), {}));
  Picture picture{.aids = {.placeNames = true}, .places = valueOf(builtInGazetteer())};
  EXPECT_THAT(picture.places->credits(), Contains(testing::HasSubstr("GeoNames")));
  const auto namesFrom = [&](double metres) {
    const Camera camera{{latLon(47.26, 11.39), EllipsoidHeight(metres)}, {}, Degrees(-90)};
    const FrameReport frame = valueOf(globe->drawComplete(camera, picture, {640, 480}));
    std::vector<std::string> names;
    if (!frame.markers) return names;
    for (const MarkerHits::Label& label : frame.markers->labels()) names.push_back(label.text);
    return names;
  };
  EXPECT_THAT(namesFrom(2e4), testing::IsSupersetOf({"Innsbruck", "Völs"}));
  EXPECT_THAT(namesFrom(5e5), testing::AllOf(Contains("Munich"), Not(Contains("Völs"))));
  EXPECT_THAT(namesFrom(2e7), testing::AllOf(Not(testing::IsEmpty()), Not(Contains("Sydney"))));
  picture.aids.placeNames = false;
  EXPECT_THAT(namesFrom(2e4), testing::IsEmpty());
}

}  // namespace
}  // namespace tellurion
