#include "worlds/recipe.h"

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

#include "worlds/dice.h"

namespace tellurion::worlds {
namespace {

constexpr Palette kEarthLike{{206, 180, 134}, {164, 118, 80}, {214, 190, 144},
                             {132, 122, 110}, {92, 86, 82},   {170, 156, 134}};
constexpr Palette kRedDesert{{190, 128, 84}, {132, 88, 66}, {212, 158, 102},
                             {146, 96, 68},  {92, 66, 56},  {206, 164, 126}};
constexpr Palette kPaleDesert{{196, 164, 118}, {146, 108, 78}, {224, 190, 132},
                              {156, 120, 88},  {100, 78, 64},  {216, 196, 164}};
constexpr Palette kIce{{226, 232, 238}, {190, 204, 218}, {208, 220, 232},
                       {150, 180, 204}, {108, 134, 162}, {250, 252, 255}};
constexpr Palette kRegolith{{152, 148, 142}, {126, 121, 116}, {84, 85, 89},
                            {160, 157, 152}, {128, 125, 122}, {218, 216, 212}};
constexpr Palette kBasalt{{78, 68, 62}, {132, 104, 58}, {40, 37, 38},
                          {86, 72, 66}, {48, 43, 43},   {150, 136, 104}};

void makeLiving(Recipe& recipe, Dice& dice) {
  recipe.sea = true;
  recipe.lowlands = dice.about(0.62F, 0.07F);
  recipe.life = 1;
  recipe.dunes = 1;
  recipe.volcanoes = 0.03F;
  recipe.equatorCelsius = dice.about(29, 2);
  recipe.poleCelsius = dice.about(-24, 4);
  recipe.moisture = dice.about(0.03F, 0.06F);
  recipe.iceCaps = dice.about(0.965F, 0.012F);
  recipe.palette = kEarthLike;
}

void suitKind(Recipe& recipe, WorldKind kind, Dice& dice) {
  switch (kind) {
    case WorldKind::kGas:
    case WorldKind::kTemperate:
      makeLiving(recipe, dice);
      break;
    case WorldKind::kOcean:
      makeLiving(recipe, dice);
      recipe.lowlands = dice.about(0.92F, 0.03F);
      recipe.continentScale *= 2;
      recipe.volcanoes = 0.15F;
      recipe.moisture += 0.3F;
      recipe.poleCelsius += 6;
      recipe.iceCaps += 0.015F;
      break;
    case WorldKind::kDesert:
      recipe.lowlands = dice.about(0.35F, 0.1F);
      recipe.hills = 0.09F;
      recipe.dunes = 1;
      recipe.craters = 0.2F;
      recipe.smallestCraterMetres = 2000;
      recipe.volcanoes = 0.02F;
      recipe.equatorCelsius = 62;
      recipe.poleCelsius = 6;
      recipe.iceCaps = dice.about(0.985F, 0.006F);
      recipe.moisture = -1;
      recipe.palette = dice.chance(0.5) ? kRedDesert : kPaleDesert;
      break;
    case WorldKind::kIce:
      recipe.lowlands = dice.about(0.5F, 0.15F);
      recipe.relief *= 0.6F;
      recipe.mountains = 0.8F;
      recipe.craters = 0.25F;
      recipe.smallestCraterMetres = 300;
      recipe.cracks = 1;
      recipe.equatorCelsius = recipe.poleCelsius = 200;  // Its palette is ice already.
      recipe.palette = kIce;
      break;
    case WorldKind::kBarren:
      recipe.lowlands = dice.about(0.25F, 0.1F);
      recipe.mountains = 0.25F;
      recipe.hills = 0.16F;
      recipe.erosion = 0;
      recipe.craters = 0.9F;
      recipe.craterLayers = 3;
      recipe.equatorCelsius = recipe.poleCelsius = 200;
      recipe.palette = kRegolith;
      break;
    case WorldKind::kVolcanic:
      recipe.lowlands = dice.about(0.4F, 0.1F);
      recipe.hills = 0.1F;
      recipe.volcanoes = 0.5F;
      recipe.lava = 1;
      recipe.equatorCelsius = recipe.poleCelsius = 200;
      recipe.palette = kBasalt;
      break;
  }
}

}  // namespace

Recipe recipeOf(const astro::CelestialBody& body) {
  Recipe recipe{.seed = body.seed.value_or(0), .radiusMetres = body.ellipsoid.equatorialRadius};
  Dice dice(recipe.seed, 1);
  recipe.latticeFromBody = glm::mat3_cast(glm::normalize(glm::dquat{
      dice.between(0.3, 1), dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)}));
  recipe.continentScale = dice.about(0.85F, 0.15F);
  // A small body keeps ranges as steep as a large one's, but has no room for their height.
  recipe.relief = static_cast<float>(std::min(recipe.radiusMetres / 2.5e6, 1.0));
  const WorldKind kind = kindOf(body);
  suitKind(recipe, kind, dice);

  Palette& palette = recipe.palette;
  Colour cast{dice.about(1, 0.04F), 1, dice.about(1, 0.05F)};
  if (kind == WorldKind::kIce || kind == WorldKind::kBarren)
    cast = Colour(dice.about(1, 0.015F), 1, 1);
  // A real body's colour is known, even where its ground is not.
  if (body.terrain.empty()) cast = glm::pow(Colour(body.tint), Colour(1 / 2.2F));
  for (Colour* colour :
       {&palette.soil, &palette.otherSoil, &palette.basin, &palette.rock, &palette.otherRock}) {
    *colour *= cast;
  }
  if (body.seaCover) {
    recipe.sea = *body.seaCover > 0;
    if (recipe.sea) recipe.lowlands = static_cast<float>(std::min(*body.seaCover, 1.0));
  }
  return recipe;
}

}  // namespace tellurion::worlds
