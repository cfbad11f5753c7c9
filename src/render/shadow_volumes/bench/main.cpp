// Times the building of a box's shadow volume.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "assets/test_models.h"
#include "render/shadow_volumes/volume_builder.h"

int main() {
  using namespace tellurion;
  constexpr int kBuilds = 10'000, kRuns = 51;
  const assets::Model box = assets::boxModel({2, 3, 4});
  const Adjacency adjacency(box.meshes[0].vertices, box.meshes[0].levels[0].indices);
  VolumeBuilder builder;
  ShadowVolume volume;
  for (const float w : {0.0F, 1.0F}) {
    // From all round, so that no two builds in a row are alike.
    std::vector<glm::vec4> lights;
    for (int i = 0; i < kBuilds; ++i) {
      const auto turn = static_cast<float>(i);
      lights.emplace_back(20 * std::cos(turn), 20 * std::sin(turn), 20 * std::sin(0.37F * turn), w);
    }
    std::vector<double> times;
    std::size_t corners = 0;
    for (int run = 0; run < kRuns; ++run) {
      const auto start = std::chrono::steady_clock::now();
      for (const glm::vec4& light : lights) {
        builder.build(box, box.pieces[0], adjacency, box.restPose, glm::mat3(1), light, volume);
        corners += volume.corners.size();
      }
      const std::chrono::duration<double, std::nano> took =
          std::chrono::steady_clock::now() - start;
      times.push_back(took.count() / kBuilds);
    }
    std::ranges::sort(times);
    std::printf("%-18s %4.0f ns, %zu triangles\n", w == 0 ? "directional light" : "lamp",
                times[kRuns / 2], corners / 3 / kRuns / kBuilds);
  }
}
