#include "render/night/night_data.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "base/system.h"
#include "geo/ellipsoid.h"
#include "places/place_index.h"
#include "tiles/codecs.h"
#include "tiles/compression.h"

namespace tellurion {
namespace {

template <class T>
T required(const std::filesystem::path& path, Result<T> result) {
  if (!result) {
    throw tl::bad_expected_access<Error>(
        {ErrorKind::kMissing, fmt::format("{}: this part of the built-in night cannot be read. Set "
                                          "TELLURION_DATA to a whole copy of "
                                          "the data folder.",
                                          path.string())});
  }
  return std::move(*result);
}

template <class Decode>
auto decoded(std::string_view name, const Decode& decode) {
  const std::filesystem::path path = dataDirectory() / "night" / name;
  return required(path, readFile(path).and_then(decode));
}

// A black body at the temperature of Ballesteros (2012), against one that looks white.
glm::vec3 colourOfStar(double blueMinusVisual) {
  constexpr glm::dvec3 kMicrometres(0.61, 0.55, 0.465);
  constexpr double kSecondRadiationConstant = 14388;
  constexpr double kWhiteKelvin = 6500;
  const auto planck = [&](double kelvin) {
    return 1.0 / (glm::exp(kSecondRadiationConstant / kelvin / kMicrometres) - 1.0);
  };
  const double index = 0.92 * std::clamp(blueMinusVisual, -0.3, 2.0);
  const glm::dvec3 colour =
      planck(4600 * (1 / (index + 1.7) + 1 / (index + 0.62))) / planck(kWhiteKelvin);
  return colour / glm::dot(colour, glm::dvec3(0.2126, 0.7152, 0.0722));
}

}  // namespace

std::vector<Star> readStars() {
  const Bytes bytes = decoded("stars.tsv.gz", [](Bytes packed) {
    return decompress(std::move(packed), Compression::kGzip);
  });
  std::istringstream text(std::string(bytes.begin(), bytes.end()));
  text.imbue(std::locale::classic());
  std::vector<Star> stars;
  double ascension = 0;
  double declination = 0;
  float magnitude = 0;
  double index = 0;
  while (text >> ascension >> declination >> magnitude >> index) {
    stars.push_back({upAt(latLon(declination, ascension)), magnitude, colourOfStar(index)});
  }
  return stars;
}

SharedGazetteer openBuiltInTowns() {
  const std::filesystem::path path = dataDirectory() / "places.index";
  return required(path, openPlaceIndex(path, {}));
}

Raster<std::uint8_t> readNightMap(std::string_view name) {
  const Image image = decoded(name, [](const Bytes& bytes) { return decodeImage(bytes); });
  Raster<std::uint8_t> grey(image.width, image.height);
  std::ranges::transform(image.pixels, grey.pixels.begin(), &Rgba::g);
  return grey;
}

}  // namespace tellurion
