#pragma once

#include <array>
#include <map>

#include "assets/texture_mips.h"
#include "io/models/read/model_source.h"

namespace tellurion::models {

// Gathers the pictures that materials ask for, and decodes them together, each once.
class MapMaker {
 public:
  struct Recipe {
    // How the picture becomes the map, where a file has it in another form than glTF's.
    enum class From : std::uint8_t {
      kItself,
      kBumps,      // Normals already, or else heights, times `amount`.
      kGloss,      // Its alpha, times `amount`, is smoothness.
      kShine,      // Its brightness is that of highlights, on a surface as rough as `amount`.
      kRoughness,  // Its brightness is roughness, and the second picture's is metal.
      kOpacity,    // It is the colour, and the second picture its opacity.
    };
    assets::MapMeaning meaning;
    From from = From::kItself;
    float amount = 1;
    int picture = -1, second = -1;  // Either may be lacking, and is then white.
    auto operator<=>(const Recipe&) const = default;
  };

  explicit MapMaker(ModelSource& source) : source_(source) {}

  // Each gives a picture's number.
  int pictureIn(const std::string& name, const std::filesystem::path& referrer);
  int pictureOf(std::string name, Bytes bytes);

  // It is empty until `fill`.
  assets::Material::Map mapOf(const Recipe& recipe);

  // A material whose picture is missing or damaged is made neutral, with a warning.
  void fill(std::vector<assets::Material>& materials);

 private:
  struct Stored {
    std::string name;
    std::filesystem::path file;
    Bytes bytes;
  };

  Result<Bytes> bytesOf(int picture) const;
  Result<assets::Texture> make(const Recipe& recipe) const;

  ModelSource& source_;
  std::vector<Stored> pictures_;
  std::map<std::filesystem::path, int> numbers_;
  std::map<Recipe, std::shared_ptr<assets::Texture>> maps_;
};

}  // namespace tellurion::models
