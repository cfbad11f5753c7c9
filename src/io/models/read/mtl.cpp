#include "io/models/read/obj_lines.h"

namespace tellurion::models {
namespace {

using Alpha = assets::Material::Alpha;
using Kind = assets::MapMeaning::Kind;
using From = MapMaker::Recipe::From;

struct MapUse {
  std::string name;
  glm::vec2 scale{1}, offset{0};
  float strength = 1;
  bool clamps = false;
};

// Options come first, and then a name that may hold spaces.
MapUse mapIn(ObjLines& lines) {
  MapUse use;
  while (lines.peek().starts_with('-') && lines.peek() != lines.rest()) {
    const std::string_view option = lines.word();
    std::vector<float> numbers;
    while (const auto number = lines.number())
      numbers.push_back(static_cast<float>(std::clamp(*number, -1e6, 1e6)));
    if (numbers.empty()) {
      if (lines.word() == "on" && option == "-clamp") use.clamps = true;
    } else if (option == "-bm") {
      use.strength = numbers[0];
    } else if (option == "-s" || option == "-o") {
      glm::vec2& pair = option == "-s" ? use.scale : use.offset;
      pair = {numbers[0], numbers.size() > 1 ? numbers[1] : pair.y};
    }
  }
  use.name = lines.rest();
  if (use.name.size() > 2 && use.name.starts_with('"'))
    use.name = use.name.substr(1, use.name.size() - 2);
  return use;
}

// By their keywords, in lower case.
struct Statements {
  std::map<std::string, glm::vec3> numbers;
  std::map<std::string, MapUse> maps;
};

ObjMaterial materialOf(const std::string& name, const Statements& stated,
                       const std::filesystem::path& file, MapMaker& maps) {
  ObjMaterial made{{.name = name, .doubleSided = true}};
  assets::Material& material = made.material;
  const auto value = [&](const char* key, float otherwise, float most = 1) {
    const auto found = stated.numbers.find(key);
    return glm::clamp(found == stated.numbers.end() ? glm::vec3(otherwise) : found->second, 0.0F,
                      most);
  };
  const MapUse* last = nullptr;
  const auto picture = [&](std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      const auto found = stated.maps.find(key);
      if (found == stated.maps.end() || found->second.name.empty()) continue;
      if (last == nullptr) {
        made.scale = found->second.scale;
        made.offset = found->second.offset;
        material.repeats = !found->second.clamps;
      }
      last = &found->second;
      return maps.pictureIn(last->name, file);
    }
    return -1;
  };

  // Programs write a grey or a black beside a map, and do not mean it to dim that.
  const int colour = picture({"map_kd"});
  const int opacity = picture({"map_d"});
  // Some write Tr for opacity, so one that would hide everything is not believed.
  const float clear = value("tr", 0).x;
  material.colour = {colour >= 0 ? glm::vec3(1) : value("kd", 0.6F),
                     value("d", clear == 1 ? 1 : 1 - clear).x};
  material.alpha = material.colour.a < 1 ? Alpha::kBlended
                   : opacity >= 0        ? Alpha::kMasked
                                         : Alpha::kOpaque;
  material.colourMap = maps.mapOf({{Kind::kColour, material.alpha},
                                   opacity >= 0 ? From::kOpacity : From::kItself,
                                   1,
                                   colour,
                                   opacity});

  material.emissionMap = maps.mapOf({.picture = picture({"map_ke"})});
  material.emission = value("ke", 0, 1e3F);
  if (material.emissionMap && material.emission == glm::vec3(0)) material.emission = glm::vec3(1);

  if (const int bumps = picture({"norm", "map_kn", "map_bump", "bump", "map_disp", "disp"});
      bumps >= 0) {
    material.normalMap = maps.mapOf({{Kind::kNormals}, From::kBumps, last->strength, bumps});
  }
  // The lobe of Phong's exponent (Walter et al., "Microfacet Models for Refraction", 2007).
  const float lobe = std::pow(2 / (value("ns", 6, 1e4F).x + 2), 0.25F);
  material.roughness = value("pr", value("ks", 1) == glm::vec3(0) ? 1 : lobe).x;
  material.metallic = value("pm", 0).x;
  const int rough = picture({"map_pr"});
  const int metal = picture({"map_pm"});
  material.metalRoughMap =
      rough >= 0 || metal >= 0
          ? maps.mapOf({{Kind::kData}, From::kRoughness, 1, rough, metal})
          : maps.mapOf({{Kind::kData}, From::kShine, lobe, picture({"map_ks"})});
  if (material.metalRoughMap && (rough >= 0 || metal < 0)) material.roughness = 1;
  if (metal >= 0) material.metallic = 1;
  return made;
}

}  // namespace

void readMtl(const std::filesystem::path& file, ByteSpan bytes, MapMaker& maps,
             std::map<std::string, ObjMaterial>& materials) {
  std::map<std::string, Statements> all;
  Statements* current = nullptr;
  for (ObjLines lines(bytes); lines.next();) {
    const std::string key = lowerCase(lines.word());
    if (key == "newmtl") current = &all[std::string(lines.rest())];
    if (current == nullptr) continue;
    if (key.starts_with("map_") || key == "bump" || key == "norm" || key == "disp") {
      current->maps[key] = mapIn(lines);
    } else if (const auto first = lines.number()) {
      const double second = lines.number().value_or(*first);
      current->numbers[key] =
          glm::clamp(glm::dvec3(*first, second, lines.number().value_or(*first)), 0.0, 1e6);
    }
  }
  for (const auto& [name, stated] : all)
    materials.try_emplace(name, materialOf(name, stated, file, maps));
}

}  // namespace tellurion::models
