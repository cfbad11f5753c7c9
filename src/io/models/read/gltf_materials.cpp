#include "io/models/read/gltf_materials.h"

#include "io/exchange/data_uri.h"

namespace tellurion::models {
namespace {

using Alpha = assets::Material::Alpha;
using Kind = assets::MapMeaning::Kind;

// KHR_texture_transform.
MapLayout layoutOf(const Member& use) {
  const Member transform = use.extension("KHR_texture_transform");
  const glm::vec2 scale = transform["scale"].vector(glm::vec2(1));
  const float turn = transform["rotation"].number(0);
  return {transform["texCoord"].whole(use["texCoord"].whole(0)),
          {glm::vec2(std::cos(turn), -std::sin(turn)) * scale.x,
           glm::vec2(std::sin(turn), std::cos(turn)) * scale.y,
           transform["offset"].vector(glm::vec2(0))}};
}

// The metal that reflects as much, where anything else reflects 4%.
void takeSpecular(assets::Material& material, const glm::vec3& specular) {
  const auto brightest = [](const glm::vec3& c) { return std::max({c.r, c.g, c.b}); };
  const float reflected = std::max(brightest(specular) - 0.04F, 0.0F);
  material.metallic = reflected / std::max(reflected + brightest(material.colour), 1e-6F);
  material.colour = {glm::min(glm::vec3(material.colour) + specular * material.metallic, 1.0F),
                     material.colour.a};
}

class MaterialReader {
 public:
  MaterialReader(GltfDocument& document, MapMaker& maps) : document_(document), maps_(maps) {}

  void add(const Member& json, GltfMaterials& all) {
    layout_.reset();
    assets::Material& material = all.materials.emplace_back();
    material.name = json["name"].text();
    material.doubleSided = json["doubleSided"].flag();
    material.unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
    const std::string_view mode = json["alphaMode"].text();
    material.alpha = mode == "MASK"    ? Alpha::kMasked
                     : mode == "BLEND" ? Alpha::kBlended
                                       : Alpha::kOpaque;
    material.cutoff = json["alphaCutoff"].number(0.5F);
    readSurface(json, material);

    material.emission =
        glm::clamp(json["emissiveFactor"].vector(glm::vec3(0)), 0.0F, 1e3F) *
        std::clamp(json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1),
                   0.0F, 1e3F);
    material.emissionMap = mapOf(json["emissiveTexture"], material, {});
    if (json["emissiveTexture"] && !material.emissionMap) material.emission = glm::vec3(0);
    material.normalMap = mapOf(json["normalTexture"], material, {{Kind::kNormals}});
    material.normalScale = json["normalTexture"]["scale"].number(1);
    material.occlusionMap = mapOf(json["occlusionTexture"], material, {{Kind::kData}});

    // Glass is drawn as a clear surface, without refraction.
    const float passed =
        json.extension("KHR_materials_transmission")["transmissionFactor"].number(0);
    if (passed > 0 && material.alpha != Alpha::kMasked) {
      material.colour.a = (material.alpha == Alpha::kOpaque ? 1 : material.colour.a) *
                          (1 - 0.8F * std::min(passed, 1.0F));
      material.alpha = Alpha::kBlended;
    }
    all.layouts.push_back(layout_.value_or(MapLayout()));
  }

 private:
  void readSurface(const Member& json, assets::Material& material) {
    const Member glossy = json.extension("KHR_materials_pbrSpecularGlossiness");
    const Member rough = json["pbrMetallicRoughness"];
    const auto share = [](const Member& factor) {
      return std::clamp(factor.number(1), 0.0F, 1.0F);
    };
    material.colour = glm::clamp(
        (glossy ? glossy["diffuseFactor"] : rough["baseColorFactor"]).vector(glm::vec4(1)), 0.0F,
        1.0F);
    material.colourMap = mapOf(
        glossy ? glossy["diffuseTexture"] : rough["baseColorTexture"], material,
        {{Kind::kColour, material.alpha, material.cutoff / std::max(material.colour.a, 0.01F)}});
    if (!glossy) {
      material.metallic = share(rough["metallicFactor"]);
      material.roughness = share(rough["roughnessFactor"]);
      material.metalRoughMap = mapOf(rough["metallicRoughnessTexture"], material, {{Kind::kData}});
      if (rough["metallicRoughnessTexture"] && !material.metalRoughMap) material.metallic = 0;
      return;
    }
    const float gloss = share(glossy["glossinessFactor"]);
    material.metalRoughMap = mapOf(glossy["specularGlossinessTexture"], material,
                                   {{Kind::kData}, MapMaker::Recipe::From::kGloss, gloss});
    material.roughness = material.metalRoughMap ? 1 : 1 - gloss;
    if (!material.metalRoughMap && !material.colourMap) {
      takeSpecular(material, glm::clamp(glossy["specularFactor"].vector(glm::vec3(1)), 0.0F, 1.0F));
    }
  }

  // A vertex has one pair of coordinates, which the material's first map decides.
  assets::Material::Map mapOf(const Member& use, assets::Material& material,
                              MapMaker::Recipe recipe) {
    if (!use) return nullptr;
    const Member& texture = use["index"].among(textures_);
    if (!layout_) {
      constexpr std::size_t kClamp = 33071;
      const Member sampler = texture["sampler"] ? texture["sampler"].among(samplers_) : Member();
      material.repeats = sampler["wrapS"].whole(0) != kClamp || sampler["wrapT"].whole(0) != kClamp;
      layout_ = layoutOf(use);
    } else if (*layout_ != layoutOf(use)) {
      document_.source().warn(
          fmt::format("a map of the material \"{}\" is left out, as it is laid out unlike the "
                      "first. Bake its maps to one set of coordinates.",
                      material.name));
      return nullptr;
    }
    for (const Member& holder :
         {texture.extension("MSFT_texture_dds"), texture, texture.extension("EXT_texture_webp"),
          texture.extension("KHR_texture_basisu")}) {
      if (recipe.picture < 0 && holder["source"]) recipe.picture = pictureOf(holder["source"]);
    }
    return maps_.mapOf(recipe);
  }

  int pictureOf(const Member& index) {
    const Member& image = index.among(images_);
    const auto [entry, fresh] = pictures_.try_emplace(index.whole());
    if (!fresh) return entry->second;
    std::optional<Bytes> bytes = bytesOfDataUri(image["uri"].text());
    if (image["bufferView"]) {
      const ByteSpan view = document_.view(image["bufferView"]);
      document_.source().spend(view.size(), 1);
      bytes.emplace(view.begin(), view.end());
    }
    const std::string name =
        image["name"] ? std::string(image["name"].text()) : std::to_string(entry->first);
    return entry->second = bytes ? maps_.pictureOf(name, std::move(*bytes))
                                 : maps_.pictureIn(percentDecoded(image["uri"].text()),
                                                   document_.source().path());
  }

  GltfDocument& document_;
  MapMaker& maps_;
  std::vector<Member> textures_ = document_.root()["textures"].list();
  std::vector<Member> samplers_ = document_.root()["samplers"].list();
  std::vector<Member> images_ = document_.root()["images"].list();
  std::map<std::size_t, int> pictures_;
  std::optional<MapLayout> layout_;
};

}  // namespace

GltfMaterials materialsOf(GltfDocument& document, MapMaker& maps) {
  GltfMaterials all;
  MaterialReader reader(document, maps);
  for (const Member& json : document.root()["materials"].list()) reader.add(json, all);
  all.materials.push_back({.colour = {0.6F, 0.6F, 0.6F, 1}});
  all.layouts.emplace_back();
  return all;
}

}  // namespace tellurion::models
