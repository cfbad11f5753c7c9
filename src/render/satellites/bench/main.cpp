// Times the propagation of a made-up catalogue, and writes that as OMM for a peer to time.
//
//   bench-satellites FILE.json
#include <algorithm>
#include <ctime>
#include <fstream>

#include "astro/satellites/catalogue.h"
#include "astro/satellites/test_satellites.h"
#include "render/markers/marker_list.h"
#include "scene/orbit.h"

namespace tellurion {
namespace {

constexpr std::uint32_t kCount = 30'000;
constexpr int kFrames = 101;

// The median processor time of a frame. Frames are a second apart.
template <class Frame>
void report(std::string_view what, const Frame& frame) {
  std::vector<double> times;
  for (int i = 0; i < kFrames; ++i) {
    const std::clock_t start = std::clock();
    frame(astro::kTestEpoch + std::chrono::seconds(i));
    times.push_back(1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::ranges::sort(times);
  const double median = times[kFrames / 2];
  fmt::print("| {} | {:.2f} | {:.0f} |\n", what, median, median * 1e6 / kCount);
}

void writeOmm(const std::vector<astro::Elements>& all, const char* path) {
  std::ofstream out(path);
  for (const astro::Elements& one : all) {
    std::string epoch = scene::timeText(one.epoch);
    epoch.pop_back();
    out << fmt::format(
        R"({}{{"OBJECT_NAME":"{}","NORAD_CAT_ID":{},"EPOCH":"{}","MEAN_MOTION":{},"ECCENTRICITY":{},)"
        R"("INCLINATION":{},"RA_OF_ASC_NODE":{},"ARG_OF_PERICENTER":{},"MEAN_ANOMALY":{},"BSTAR":{},)"
        R"("MEAN_MOTION_DOT":0,"MEAN_MOTION_DDOT":0}})",
        &one == all.data() ? '[' : ',', one.number, one.number, epoch, one.revolutionsPerDay,
        one.eccentricity, one.inclination.degrees, one.node.degrees, one.perigee.degrees,
        one.meanAnomaly.degrees, one.drag);
  }
  out << "]\n";
}

void run(const char* path) {
  const std::vector<astro::Elements> all = astro::madeUpCatalogue(kCount);
  if (path != nullptr) writeOmm(all, path);
  fmt::print("| {} satellites, one core | ms a frame | ns each |\n|---|---|---|\n", kCount);

  astro::Catalogue catalogue(all);
  report("Tellurion, `Catalogue`: TEME states",
         [&](scene::Time time) { catalogue.statesAt(time); });

  std::vector<scene::ItemPtr> items;
  items.reserve(all.size());
  for (const astro::Elements& one : all)
    items.push_back(std::make_shared<scene::Item>(scene::itemOf({"", "", one}, kCount, one.epoch)));
  const scene::Scene scene{
      .layers = {{.items = std::make_shared<std::vector<scene::ItemPtr>>(std::move(items))}}};
  MarkerArt art(1);
  MarkerList markers;
  report("Tellurion, a frame's update: from elements to markers over the ellipsoid",
         [&](scene::Time time) { markers.update(scene, scene.layers[0].items, time, art); });

  std::vector<astro::Sgp4> singles(all.begin(), all.end());
  report("Tellurion, `Sgp4`: one at a time", [&](scene::Time time) {
    for (astro::Sgp4& single : singles) single.at(time);
  });
}

}  // namespace
}  // namespace tellurion

int main(int argc, char** argv) {
  tellurion::run(argc > 1 ? argv[1] : nullptr);
}
