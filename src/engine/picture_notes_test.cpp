#include "engine/picture_notes.h"

#include <gtest/gtest.h>

namespace tellurion {
namespace {

TEST(PictureNotes, AnOverlayMakesWayOnlyIfItIsMetAndHasRoom) {
  const auto topAfter = [](glm::ivec2 lowerAt, glm::ivec2 at) {
    Overlay overlay{std::make_shared<Image>(100, 20), at};
    liftAbove({std::make_shared<Image>(200, 30), lowerAt}, overlay);
    return overlay.topLeft.y;
  };
  EXPECT_EQ(topAfter({109, 270}, {10, 270}), 248);
  EXPECT_EQ(topAfter({110, 270}, {10, 270}), 270);
  EXPECT_EQ(topAfter({50, 270}, {10, 250}), 250);
  EXPECT_EQ(topAfter({50, 10}, {10, 20}), 20);
}

}  // namespace
}  // namespace tellurion
