#include "assets/symbols.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <set>

#include "assets/svg.h"
#include "assets/table.h"
#include "base/wire.h"
#include "testing/support.h"
#include "tiles/codecs.h"

namespace tellurion {
namespace {

using testing::HasSubstr;

constexpr Rgba kRed{220, 40, 30, 255}, kBlack{0, 0, 0, 255}, kWhite{255, 255, 255, 255};
// The light fills of MIL-STD-2525.
constexpr Rgba kFriend{128, 224, 255, 255}, kHostile{255, 128, 128, 255},
    kNeutral{170, 255, 170, 255}, kUnknown{255, 255, 128, 255}, kCivilian{255, 161, 255, 255};

SymbolImage drawn(std::string_view code, double scale = 1) {
  return valueOf(drawSymbol(code, kRed, scale));
}

Rgba fromAnchor(const SymbolImage& symbol, int x, int y) {
  x += symbol.anchor.x;
  y += symbol.anchor.y;
  const bool inside = x >= 0 && y >= 0 && x < symbol.image.width && y < symbol.image.height;
  return inside ? symbol.image.at(x, y) : Rgba{};
}

// In hundredths of the standard's L from the anchor: at this scale, a pixel each.
Rgba inUnits(std::string_view code, int x, int y) {
  return fromAnchor(drawn(code, 1 / 0.24), x, y);
}

bool touchesEveryEdge(const Image& image) {
  std::array<bool, 4> touched{};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (image.at(x, y).a == 0) continue;
      touched = {touched[0] || x == 0, touched[1] || y == 0, touched[2] || x == image.width - 1,
                 touched[3] || y == image.height - 1};
    }
  }
  return std::ranges::count(touched, true) == 4;
}

TEST(Dot, IsAnOpaqueDiscOfTheColourInALightRim) {
  for (const int side : {16, 24, 32}) {
    const SymbolImage dot = drawn("", side / 16.0);
    ASSERT_EQ(dot.image.width, side);
    ASSERT_EQ(dot.image.height, side);
    EXPECT_EQ(dot.anchor, glm::ivec2(side / 2));
    EXPECT_EQ(fromAnchor(dot, 0, 0), kRed);
    EXPECT_GT(dot.image.at(side / 2, side / 16).g, 200);
    EXPECT_LT(dot.image.at(side / 2, 0).r, 100);
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const double outside = std::hypot(x + 0.5 - side / 2.0, y + 0.5 - side / 2.0) - side / 2.0;
        if (std::abs(outside) < 0.8) continue;
        EXPECT_EQ(dot.image.at(x, y).a, outside < 0 ? 255 : 0) << x << ", " << y;
      }
    }
  }
}

TEST(Symbols, AbsurdScalesAreLimited) {
  EXPECT_EQ(drawn("", 1e30).image.width, 256);
  EXPECT_EQ(drawn("", -1).image.width, 2);
  EXPECT_FALSE(drawn("SFGPUCI---", std::nan("")).image.empty());
}

TEST(CivilIcons, AreLightOnDarkColoursAndDarkOnLightOnes) {
  const SymbolImage hospital = drawn("hospital");
  EXPECT_EQ(hospital.image.width, 27);
  // The cross's arms are three whole pixels wide.
  EXPECT_EQ(fromAnchor(hospital, 1, -4), kWhite);
  EXPECT_EQ(fromAnchor(hospital, 2, -4), kRed);
  EXPECT_LT(fromAnchor(valueOf(drawSymbol("hospital", {255, 220, 0, 255}, 1)), 0, 0).r, 40);
}

TEST(CivilIcons, HaveTheNamesThatFilesUse) {
  EXPECT_EQ(meaningOf("")->type, "Point");
  EXPECT_EQ(meaningOf("last-known-point")->type, "Last known point");
  EXPECT_EQ(meaningOf("fire-station")->affiliation, Affiliation::kNone);
  EXPECT_EQ(meaningOf("7")->type, "7");
  EXPECT_EQ(drawn("toilets").image, drawn("toilet").image);
  EXPECT_EQ(withAffiliation("alcohol-shop", Affiliation::kHostile), "alcohol-shop");
}

TEST(Symbols, AnUnknownCodeIsAnErrorThatNamesIt) {
  for (const char* code :
       {"hospitall", "gas-station", "SFGPUCI", "SQGPUCI---", "SFQPUCI---", "SFGQUCI---",
        "SFGPUCI-\xff-", "10039900001211000000", "99031000001211000000", "10071000001211000000",
        "1003100000121100000", "1003100000121100000X"}) {
    EXPECT_FALSE(meaningOf(code)) << code;
    EXPECT_THAT(errorOf(drawSymbol(code, kRed, 1)).message, HasSubstr(code));
    EXPECT_EQ(withAffiliation(code, Affiliation::kHostile), code);
  }
}

TEST(Symbols, MissingDataIsAnErrorThatNamesTheFile) {
  const SymbolTable table("absent.tsv");
  EXPECT_THAT(errorOf(table.state()).message, HasSubstr("absent.tsv"));
  EXPECT_EQ(table.row("team"), "");
}

TEST(MilitarySymbols, FrameAndFillFollowTheAffiliation) {
  // A rectangle of 1.5 by 1 L, a square of 1.1, a diamond of 1.44 and a quatrefoil.
  EXPECT_EQ(inUnits("SFGP------", 70, 45), kFriend);
  EXPECT_EQ(inUnits("SFGP------", 75, 0), kBlack);
  EXPECT_EQ(inUnits("SFGP------", 0, 60).a, 0);
  EXPECT_EQ(inUnits("SNGP------", 50, 50), kNeutral);
  EXPECT_EQ(inUnits("SNGP------", 65, 0).a, 0);
  EXPECT_EQ(inUnits("SHGP------", 64, 0), kHostile);
  EXPECT_EQ(inUnits("SHGP------", 50, 50).a, 0);
  EXPECT_EQ(inUnits("SUGP------", 60, 20), kUnknown);
  EXPECT_EQ(inUnits("SFAPC-----", 0, 40), kCivilian);
  // A faker has a friend's frame in the enemy's colour.
  EXPECT_EQ(inUnits("SKGP------", 70, 45), kHostile);
}

TEST(MilitarySymbols, FramesAreOpenBelowInTheAirAndAboveUnderWater) {
  EXPECT_EQ(inUnits("SNAP------", 0, -70), kBlack);
  EXPECT_EQ(inUnits("SNAP------", 0, 49), kNeutral);
  EXPECT_EQ(inUnits("SNUP------", 0, 70), kBlack);
  EXPECT_EQ(inUnits("SNUP------", 0, -50), kNeutral);
  EXPECT_EQ(inUnits("SNPP------", 0, -60), kBlack);
  EXPECT_EQ(drawn("SFGPE-----").image, drawn("SFSP------").image);
}

TEST(MilitarySymbols, FramesAreSharpAtEveryCommonScale) {
  for (const double scale : {1.0, 1.25, 1.5, 2.0}) {
    const SymbolImage frame = drawn("SFGP------", scale);
    int x = 0;
    while (fromAnchor(frame, x, 0) == kFriend) ++x;
    EXPECT_EQ(fromAnchor(frame, x, 0), kBlack) << scale;
    EXPECT_NEAR(x, 18 * scale, 1.01);
  }
}

TEST(MilitarySymbols, LettersAndDigitsDrawTheSameSymbol) {
  const std::vector<std::pair<std::string, std::string>> same{
      {"SFGPUCI----D", "10031000141211000000"},     // Infantry platoon.
      {"SHGAUCA---AF", "10061012161205000000"},     // Planned headquarters of an armour battalion.
      {"SNGPUCF---DI", "10041007211303000000"},     // Feint task force HQ of divisional artillery.
      {"SDGDUCI---", "10131030001211000000"},       // Damaged, in an exercise.
      {"SAGPE-----MQ", "10021500330000000000"},     // Assumed friend, tracked.
      {"sfgpuci--------", "10031000001211000000"},  // As some programs write it.
      {"SFGPUCI---*****", "130310000012110000000000000000"}};
  for (const auto& [letters, digits] : same) {
    EXPECT_EQ(drawn(letters).image, drawn(digits).image) << letters;
    EXPECT_EQ(drawn(letters).anchor, drawn(digits).anchor) << letters;
  }
}

TEST(MilitarySymbols, EveryFieldOfACodeShows) {
  const std::string plain = "130310000012110000000000000000";
  std::vector<Image> seen{drawn(plain).image};
  const std::vector<std::pair<int, std::string>> changes{
      {2, "1"},   {2, "2"},   {3, "2"},   {3, "5"},   {6, "1"},  {6, "2"},     {6, "4"},
      {7, "1"},   {7, "2"},   {7, "4"},   {8, "11"},  {8, "15"}, {8, "25"},    {8, "35"},
      {14, "95"}, {14, "98"}, {16, "46"}, {18, "01"}, {22, "2"}, {16, "00001"}};
  for (const auto& [at, digits] : changes) {
    const Image image = drawn(std::string(plain).replace(at, digits.size(), digits)).image;
    EXPECT_EQ(std::ranges::count(seen, image), 0) << digits << " at " << at;
    seen.push_back(image);
  }
}

TEST(MilitarySymbols, AHeadquartersStandsOnTheFootOfItsStaff) {
  EXPECT_EQ(inUnits("SFGP------A-", 0, -2), kBlack);
  EXPECT_EQ(inUnits("SFGP------A-", 0, 8).a, 0);
  EXPECT_EQ(inUnits("SFGP------A-", 75, -150), kFriend);
}

TEST(MilitarySymbols, AnUnknownIconLeavesTheFrameAndTheNameOfItsKind) {
  EXPECT_EQ(drawn("10031000001211770000").image, drawn("SFGP------").image);
  EXPECT_EQ(meaningOf("10031000001211770000")->type, "Infantry");
  EXPECT_EQ(drawn("SFGPEQQQQQ").image, drawn("SFSP------").image);
  // A boundary, which is a line, and has no symbol at a point.
  EXPECT_EQ(drawn("10032500001101000000").image, drawn("SFGP------").image);
}

TEST(MilitarySymbols, HaveAMeaningAndCanChangeSides) {
  EXPECT_EQ(meaningOf("SHGPUCI---")->type, "Infantry");
  EXPECT_EQ(meaningOf("10041000001303000000")->type, "Field Artillery");
  EXPECT_EQ(meaningOf("SSGPUCI---")->affiliation, Affiliation::kHostile);
  EXPECT_EQ(nameOf(meaningOf("10021000001211000000")->affiliation), "Friend");
  EXPECT_EQ(withAffiliation("SFGPUCI----D", Affiliation::kNeutral), "SNGPUCI----D");
  EXPECT_EQ(withAffiliation("SDGPUCI---", Affiliation::kHostile), "SKGPUCI---");
  EXPECT_EQ(withAffiliation("10031000001211000000", Affiliation::kHostile), "10061000001211000000");
  EXPECT_EQ(withAffiliation("WAS-WSVE--", Affiliation::kHostile), "WAS-WSVE--");
}

TEST(MilitarySymbols, AnyCodeThatHasAMeaningCanBeDrawn) {
  std::mt19937 random(7);
  int valid = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string code = i % 2 == 0 ? "SFGPUCI----D---" : "130310001412110000000000000000";
    const std::string_view alphabet = i % 2 == 0 ? "ABDEGHIMNOPSUWXZ-*" : "0123456789A";
    for (int change = 0; change < 4; ++change) {
      code[random() % code.size()] = alphabet[random() % alphabet.size()];
    }
    const auto symbol = drawSymbol(code, kRed, 0.5);
    ASSERT_EQ(symbol.has_value(), meaningOf(code).has_value()) << code;
    if (!symbol) continue;
    ++valid;
    ASSERT_TRUE(touchesEveryEdge(symbol->image)) << code;
  }
  EXPECT_GT(valid, 500);
}

TEST(Palette, EveryEntryIsDrawnAndNamedAndGroupsAreTogether) {
  std::set<std::string> codes, groups;
  std::string group;
  for (const PaletteEntry& entry : symbolPalette()) {
    ASSERT_TRUE(codes.insert(entry.code).second) << entry.code;
    ASSERT_EQ(groups.insert(entry.group).second, std::exchange(group, entry.group) != entry.group);
    ASSERT_TRUE(touchesEveryEdge(drawn(entry.code).image)) << entry.code;
    ASSERT_EQ(meaningOf(entry.code)->type, entry.name);
    ASSERT_THAT(meaningOf(entry.code)->affiliation,
                testing::AnyOf(Affiliation::kNone, Affiliation::kFriend));
  }
  EXPECT_GT(codes.size(), 1800U);
  EXPECT_EQ(symbolPalette()[0].group, "Search and rescue");
}

TEST(ImageSymbols, AreFittedWithoutTheColourOfTransparentPixels) {
  Image picture(600, 300, {0, 255, 0, 0});
  for (int y = 0; y < picture.height; ++y) std::fill_n(&picture.at(300, y), 300, kRed);
  const SymbolImage symbol = valueOf(drawImageSymbol(valueOf(encodePng(picture)), 2));
  EXPECT_EQ(symbol.image.height, 32);
  EXPECT_NEAR(symbol.image.width, 32, 1);
  EXPECT_EQ(symbol.image.width - symbol.anchor.x, 32);
  for (const Rgba pixel : symbol.image.pixels) ASSERT_NEAR(pixel.g, kRed.g, 1);

  EXPECT_EQ(valueOf(drawImageSymbol(valueOf(encodePng(Image(1, 1, kRed))), 1)).image,
            Image(32, 32, kRed));
}

TEST(ImageSymbols, AnSvgIsDrawnAtTheSizeAskedFor) {
  for (const char* extent : {R"(viewBox="0 0 10 5")", R"(width="10" height="5")"}) {
    const std::string svg = fmt::format(
        "\xEF\xBB\xBF<?xml version='1.0'?><svg xmlns='http://www.w3.org/2000/svg' {}>"
        "<rect width='10' height='5' fill='#f00' opacity='0.2'/></svg>",
        extent);
    EXPECT_EQ(valueOf(drawImageSymbol(bytesIn(svg), 1.5)).image, Image(48, 24, {255, 0, 0, 51}));
    EXPECT_EQ(valueOf(drawSvg(svg, 20)).height, 20);
  }
}

TEST(ImageSymbols, AnSvgCannotReadOtherFiles) {
  const TemporaryFolder folder;
  ASSERT_OK(writeFileAtomically(folder / "other.png", valueOf(encodePng(Image(4, 4, kRed)))));
  const auto linking = [](const std::string& url) {
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'>"
        "<image width='4' height='4' href='{}'/></svg>",
        url);
  };
  const std::string path = folder / "other.png";
  for (const std::string& url : {path, "file://" + path}) {
    EXPECT_THAT(errorOf(drawImageSymbol(bytesIn(linking(url)), 1)).message, HasSubstr("embed"));
  }
  std::string embedded = "data:image/png,";
  for (const int byte : valueOf(readFile(path))) embedded += fmt::format("%{:02X}", byte);
  EXPECT_EQ(fromAnchor(valueOf(drawImageSymbol(bytesIn(linking(embedded)), 1)), 0, 0), kRed);
}

TEST(ImageSymbols, DamagedFilesAreErrors) {
  for (const char* file : {"", "plain text", "<svg><rect", "\x89PNG\r\n\x1A\n cut short"}) {
    EXPECT_THAT(errorOf(drawImageSymbol(bytesIn(file), 1)).message, HasSubstr("PNG, JPEG, WebP"));
  }
  EXPECT_EQ(errorOf(drawSvg("<svg/>", 0)).kind, ErrorKind::kUsage);
}

}  // namespace
}  // namespace tellurion
