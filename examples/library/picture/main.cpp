// Draws a DEM without a window, and says how high the ground is in the middle of the picture.
#include <tellurion/tellurion.h>

#include <cstdio>

namespace api = tellurion::api;

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("Usage: picture DEM PICTURE.png");
  const api::World world({argv[1]});
  api::View view(world, {{"size", "960x540"}, {"heading", 20}, {"pitch", -25}});
  view.save(argv[2]);
  if (const auto hit = world.cast(view.rayThrough({480, 270})))
    std::printf("The ground is at %.0f m in the middle.\n", hit->msl);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
