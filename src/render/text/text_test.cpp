#include <algorithm>
#include <random>

#include "assets/halo.h"
#include "render/label_image.h"
#include "testing/support.h"

namespace tellurion {
namespace {

class Text : public testing::Test {
 protected:
  static constexpr int kEm = 40;

  TextLine set(std::u32string_view text) { return typeface_->set(text, {kEm}); }
  Image label(std::string_view text, const LabelLook& look = {}) {
    return drawLabel(*typeface_, text, look);
  }
  glm::ivec2 size(std::string_view text, const LabelLook& look = {}) {
    return labelSize(*typeface_, text, look);
  }

  // The runs of columns that have ink.
  int blots(std::string_view text) {
    const Raster<std::uint8_t> ink = typeface_->draw(text, kEm);
    int count = 0;
    bool wasInked = false;
    for (int x = 0; x < ink.width; ++x) {
      bool isInked = false;
      for (int y = 0; y < ink.height; ++y) isInked |= ink.at(x, y) > 200;
      count += isInked && !wasInked ? 1 : 0;
      wasInked = isInked;
    }
    return count;
  }

  std::unique_ptr<Typeface> typeface_ = valueOf(Typeface::open());
};

TEST_F(Text, ArabicLettersJoinWithoutSeams) {
  EXPECT_EQ(blots("\u0633\u0644\u0645"), 1);
  EXPECT_EQ(blots("\u0633\u200C\u0644\u200C\u0645"), 3);
}

TEST_F(Text, HebrewRunsFromTheRightAndNumbersInItFromTheLeft) {
  // Each against the order expected on the screen, forced by U+202D.
  const auto forced = [&](const std::string& fromLeft) { return label("\xE2\x80\xAD" + fromLeft); };
  EXPECT_EQ(label("\u05D0\u05D1\u05D2"), forced("\u05D2\u05D1\u05D0"));
  EXPECT_NE(label("\u05D0\u05D1\u05D2"), forced("\u05D0\u05D1\u05D2"));
  EXPECT_EQ(label("\u05D0\u05D112"), forced("12\u05D1\u05D0"));
  EXPECT_EQ(label("ab\u05D0\u05D1cd"), forced("ab\u05D1\u05D0cd"));
  EXPECT_EQ(label("\u05D0(\u05D1)"), forced("(\u05D1)\u05D0"));
}

TEST_F(Text, DevanagariPutsTheVowelIFirstAndFormsConjuncts) {
  const TextLine ki = set(U"\u0915\u093F"), ka = set(U"\u0915");
  ASSERT_EQ(ki.glyphs.size(), 2U);
  EXPECT_LT(ki.glyphs[0].corner.y, ka.glyphs[0].corner.y - kEm / 8);
  EXPECT_EQ(ki.glyphs[1].corner.y, ka.glyphs[0].corner.y);
  EXPECT_EQ(set(U"\u0915\u094D\u0937").glyphs.size(), 1U);
}

TEST_F(Text, ThaiMarksStackAboveTheirConsonant) {
  const TextLine thi = set(U"\u0E17\u0E35\u0E48");
  ASSERT_EQ(thi.glyphs.size(), 3U);
  EXPECT_EQ(thi.width, set(U"\u0E17").width);
  EXPECT_LT(thi.glyphs[1].corner.y, thi.glyphs[0].corner.y);
  EXPECT_LT(thi.glyphs[2].corner.y, thi.glyphs[1].corner.y);
}

TEST_F(Text, EveryMajorScriptHasAFont) {
  const Image missing = label("\U0010FFFD");
  for (const char* letter : {"Ж", "Ω", "ა", "Ա", "አ", "ক", "த", "ក", "ཀ", "京", "あ", "서", "⚠"}) {
    EXPECT_NE(label(letter), missing) << letter;
    EXPECT_GT(size(letter, {.bold = true}).x, 0) << letter;
  }
  EXPECT_NEAR(set(U"北京市").width, 3 * kEm, 0.01);
}

TEST_F(Text, TheFontOfALetterDoesNotDependOnEarlierText) {
  const Image alone = label("\u0633\u0644\u0645");
  typeface_ = valueOf(Typeface::open());
  label("⚠ ✈ ∑ 京 😀");
  EXPECT_EQ(label("\u0633\u0644\u0645"), alone);
}

TEST_F(Text, BoldIsHeavierEvenWhereAFontHasOneWeight) {
  const auto weight = [&](const char* text, bool bold) {
    int sum = 0;
    for (const Rgba pixel : label(text, {.halo = {}, .bold = bold}).pixels) sum += pixel.a;
    return sum;
  };
  EXPECT_GT(weight("Ridge", true), weight("Ridge", false) * 5 / 4);
  EXPECT_GT(weight("北京", true), weight("北京", false) * 9 / 8);
}

TEST_F(Text, ControlCharactersAndInvalidBytesDoNoHarm) {
  using namespace std::string_view_literals;
  EXPECT_EQ(typeface_->characters("a\0\x1B\tb\r\nc\rd\xFF"sv), U"a b\nc\nd\uFFFD");
  for (const char* blank : {"", " ", "\n\n", "\x01\x02", "\u200D"}) {
    EXPECT_TRUE(label(blank).empty());
    EXPECT_EQ(size(blank), glm::ivec2(0));
  }
}

TEST_F(Text, ALabelIsItsColourInsideItsHalo) {
  const LabelLook look{{255, 200, 0, 255}, {0, 0, 90, 255}, 24};
  const Image bar = label("I", look);
  const auto row = bar.row(bar.height / 2);
  EXPECT_EQ(row[bar.width / 2], look.colour);
  EXPECT_EQ(row[bar.width / 2 - 3], look.halo);
  EXPECT_EQ(row[bar.width / 2 + 3], look.halo);
  for (const int x : {1, bar.width - 2}) {
    int alpha = 0;
    for (int y = 0; y < bar.height; ++y) alpha += bar.at(x, y).a;
    EXPECT_GT(alpha, 0) << x;
  }
}

TEST_F(Text, LabelsOfOneLineAreEquallyHigh) {
  for (const char* text : {"x", "Ågypt", "القاهرة", "ที่นี่", "北京", " padded \n"}) {
    EXPECT_EQ(size(text).y, 20) << text;
  }
}

TEST_F(Text, LinesAreCentred) {
  const Image two = label("I\nWWWWWW", {.halo = {}});
  EXPECT_EQ(two.height, 36);
  const auto row = two.row(9);
  const auto stem = static_cast<int>(std::ranges::max_element(row, {}, &Rgba::a) - row.begin());
  EXPECT_NEAR(stem, two.width / 2.0, 1.5);
}

TEST_F(Text, LongTextIsWrappedEvenlyAndAtLastCut) {
  EXPECT_EQ(label("Search the northern slopes of the ridge before dusk"),
            label("Search the northern slopes\nof the ridge before dusk"));
  EXPECT_EQ(label("1\n2\n3\n4\n5\n6\n7"), label("1\n2\n3\n4\n5\n6…"));
  EXPECT_NE(label("1\n2\n3\n4\n5\n6"), label("1\n2\n3\n4\n5\n6…"));
  for (const std::string word : {"word ", "x", "北京", "ที่นี่", "شمال "}) {
    std::string text;
    while (text.size() < 100'000) text += word;
    EXPECT_EQ(size(text).y, kMaxLabelLines * 16 + 4) << word;
    EXPECT_NEAR(size(text).x, kLabelWidthEms * 12 - 14, 20) << word;
  }
}

TEST_F(Text, TheSizeOfAnyLabelIsKnownWithoutDrawingIt) {
  const std::vector<std::string> pieces{"Team ", "\n",     "\u0633", "\u05D0",
                                        "(",     "12",     "\xFF",   "\u0301",
                                        "京",    "\u094D", "\u0915", "\xE2\x81\xA7"};
  std::mt19937 random(3);
  for (int i = 0; i < 200; ++i) {
    std::string text;
    for (auto count = random() % 60; count > 0; --count) text += pieces[random() % pieces.size()];
    const LabelLook look{.pixelsPerEm = i % 20, .bold = i % 3 == 0};
    const Image image = label(text, look);
    ASSERT_EQ(size(text, look), glm::ivec2(image.width, image.height)) << text;
  }
}

TEST(Halo, GrowsAnEdgeByItsRadius) {
  Raster<std::uint8_t> ink(8, 5);
  for (int y = 0; y < ink.height; ++y) ink.at(0, y) = 255;
  const Raster<std::uint8_t> halo = haloOf(ink, 2.5);
  EXPECT_EQ(halo.at(2, 2), 255);
  EXPECT_NEAR(halo.at(3, 2), 128, 1);
  EXPECT_EQ(halo.at(4, 2), 0);
}

}  // namespace
}  // namespace tellurion
