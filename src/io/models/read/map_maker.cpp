#include "io/models/read/map_maker.h"

#include <atomic>

#include "assets/dds.h"
#include "assets/normal_map.h"
#include "base/in_parallel.h"
#include "base/system.h"
#include "io/tables/text_file.h"

namespace tellurion::models {
namespace {

using From = MapMaker::Recipe::From;
using Alpha = assets::Material::Alpha;

constexpr Rgba kWhite{255, 255, 255, 255};

std::uint8_t greyOf(Rgba texel) {
  return static_cast<std::uint8_t>((texel.r + texel.g + texel.b) / 3);
}

bool isOpaque(const Image& image) {
  return std::ranges::all_of(image.pixels, [](Rgba texel) { return texel.a == 255; });
}

Rgba finishOf(float roughness) {
  return {255, static_cast<std::uint8_t>(std::clamp(roughness, 0.0F, 1.0F) * 255), 255, 255};
}

// At the size of the larger.
template <class Mix>
Image mixed(const Image& first, const Image& second, const Mix& mix) {
  Image both(std::max(first.width, second.width), std::max(first.height, second.height));
  for (int y = 0; y < both.height; ++y) {
    for (int x = 0; x < both.width; ++x) {
      const auto of = [&](const Image& image) {
        return image.at(x * image.width / both.width, y * image.height / both.height);
      };
      both.at(x, y) = mix(of(first), of(second));
    }
  }
  return both;
}

Image cooked(Image first, const Image& second, const MapMaker::Recipe& recipe) {
  const float amount = recipe.amount;
  switch (recipe.from) {
    case From::kItself:
      break;
    case From::kBumps:
      if (assets::isNormalMap(first)) break;
      return assets::normalMapOf(first, {.relief = amount * assets::kUsualRelief});
    case From::kGloss:
      return mixed(first, second, [&](Rgba texel, Rgba) {
        return finishOf(1 - amount * static_cast<float>(texel.a) / 255);
      });
    case From::kShine:
      return mixed(first, second, [&](Rgba texel, Rgba) {
        return finishOf(glm::mix(1.0F, amount, std::sqrt(static_cast<float>(greyOf(texel)) / 255)));
      });
    case From::kRoughness:
      return mixed(first, second, [](Rgba rough, Rgba metal) {
        return Rgba{255, greyOf(rough), greyOf(metal), 255};
      });
    case From::kOpacity:
      return mixed(first, second, [grey = isOpaque(second)](Rgba colour, Rgba opacity) {
        return Rgba{colour.r, colour.g, colour.b, grey ? greyOf(opacity) : opacity.a};
      });
  }
  return first;
}

// Returns whether the map was lost.
bool dropIfEmpty(assets::Material::Map& map) {
  if (!map || !map->mips.empty()) return false;
  map = nullptr;
  return true;
}

}  // namespace

int MapMaker::pictureIn(const std::string& name, const std::filesystem::path& referrer) {
  const auto file = source_.find(name, referrer);
  const auto [entry, fresh] = numbers_.try_emplace(file.value_or(name), pictures_.size());
  if (fresh) pictures_.push_back({.name = name, .file = file.value_or("")});
  return entry->second;
}

int MapMaker::pictureOf(std::string name, Bytes bytes) {
  pictures_.push_back({.name = std::move(name), .bytes = std::move(bytes)});
  return static_cast<int>(pictures_.size()) - 1;
}

assets::Material::Map MapMaker::mapOf(const Recipe& recipe) {
  if (recipe.picture < 0 && recipe.second < 0) return nullptr;
  auto& map = maps_[recipe];
  if (!map) map = std::make_shared<assets::Texture>();
  return map;
}

Result<Bytes> MapMaker::bytesOf(int picture) const {
  const Stored& stored = pictures_[picture];
  if (!stored.file.empty()) return ModelSource::bytesOf(stored.file);
  if (!stored.bytes.empty()) return stored.bytes;
  if (stored.name.find("://") != std::string::npos) {
    return fail(ErrorKind::kMissing, "links to the network are not followed");
  }
  return fail(ErrorKind::kMissing, "it is missing");
}

Result<assets::Texture> MapMaker::make(const Recipe& recipe) const {
  const auto named = [&](int picture) {
    return [this, picture](const Error& error) {
      return Error{error.kind, fmt::format("the texture \"{}\" is left out: {}",
                                           pictures_[picture].name, error.message)};
    };
  };
  if (recipe.from == From::kItself) {
    return bytesOf(recipe.picture)
        .and_then([&](const Bytes& bytes) { return assets::decodeTexture(bytes, recipe.meaning); })
        .map_error(named(recipe.picture));
  }
  const auto imageOf = [&](int picture) -> Result<Image> {
    if (picture < 0) return Image(1, 1, kWhite);
    return bytesOf(picture).and_then(assets::decodeMap).map_error(named(picture));
  };
  auto first = imageOf(recipe.picture);
  if (!first) return failure(first);
  return imageOf(recipe.second).map([&](const Image& second) {
    return assets::textureOf(cooked(std::move(*first), second, recipe), recipe.meaning);
  });
}

void MapMaker::fill(std::vector<assets::Material>& materials) {
  const std::vector<std::pair<Recipe, std::shared_ptr<assets::Texture>>> jobs(maps_.begin(),
                                                                              maps_.end());
  std::vector<std::string> faults(jobs.size());
  std::atomic<std::size_t> bytes = 0;
  const auto job = [&](std::size_t index, const std::stop_token&) -> Result<> {
    auto texture = make(jobs[index].first);
    if (!texture) {
      faults[index] = texture.error().message;
      return {};
    }
    bytes += texture->mips[0].size();
    if (bytes > 2 * kMaxDocumentBytes)
      return fail(ErrorKind::kInvalid, "its textures unpack to more than the limit of 4 GiB");
    *jobs[index].second = std::move(*texture);
    return {};
  };
  if (const auto made = inParallel(jobs.size(), usableProcessors(), {}, job); !made) {
    throw Broken(made.error().message);
  }
  for (std::string& fault : faults) {
    if (fault.ends_with('.')) fault.pop_back();
    if (!fault.empty()) source_.warn(fault + ". Put a PNG, JPEG or DDS file beside the model.");
  }
  for (assets::Material& material : materials) {
    if (dropIfEmpty(material.colourMap)) material.colour *= glm::vec4(glm::vec3(0.5F), 1);
    if (dropIfEmpty(material.emissionMap)) material.emission = glm::vec3(0);
    if (dropIfEmpty(material.metalRoughMap)) {
      material.metallic = 0;
      material.roughness = assets::Material().roughness;
    }
    dropIfEmpty(material.occlusionMap);
    dropIfEmpty(material.normalMap);
  }
}

}  // namespace tellurion::models
