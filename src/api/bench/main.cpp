// The figures of docs/performance.md, through libtellurion.so.
#include <tellurion/tellurion.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <random>

#include "base/resident_memory.h"

namespace {

namespace api = tellurion::api;

// The least of three runs.
void time(const char* name, const std::function<void()>& work) {
  double least = 1e300;
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double, std::milli> taken =
        std::chrono::steady_clock::now() - start;
    least = std::min(least, taken.count());
  }
  std::printf("| %s | %.1f ms |\n", name, least);
}

std::vector<api::Position> scattered(const api::Bounds& box, std::size_t count, double height) {
  std::mt19937 random(static_cast<unsigned>(count));
  std::uniform_real_distribution<double> share(0.05, 0.95);
  std::vector<api::Position> positions(count);
  for (api::Position& position : positions) {
    position = {std::lerp(box.south, box.north, share(random)),
                std::lerp(box.west, box.east, share(random)), height};
  }
  return positions;
}

void timeQueries(const api::World& world, const api::Bounds& box) {
  std::vector<api::LatLon> places;
  for (const api::Position& at : scattered(box, 1'000'000, 0)) places.push_back({at.lat, at.lon});
  time("1,000,000 heights", [&] { world.heights(places); });
  time("1,000 heights, one at a time", [&] {
    for (int i = 0; i < 1000; ++i) world.heights({&places[i], 1});
  });
  const auto ends = scattered(box, 2000, 10);
  const auto from = std::span(ends).first(1000), to = std::span(ends).last(1000);
  time("1,000 sight lines", [&] { world.sightLines(from, to); });
  std::vector<api::Ray> rays;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const api::Ecef eye = world.toEcef({from[i].lat, from[i].lon, 2000}), end = world.toEcef(to[i]);
    rays.push_back({eye, {end.x - eye.x, end.y - eye.y, end.z - eye.z}});
  }
  time("1,000 rays", [&] { world.cast(rays); });
}

void timeViews(const api::World& world, const api::Bounds& box) {
  auto note = [before = tellurion::residentMebibytes()](const char* name) mutable {
    const double now = tellurion::residentMebibytes();
    std::printf("| %s | %.0f MiB |\n", name, now - std::exchange(before, now));
  };
  const api::Globe globe(world);
  api::View first(globe);
  const auto frameOf = [](api::View& view) {
    view.drawComplete();
    view.colours();
  };
  frameOf(first);
  note("A globe and its first view");
  api::View second(globe);
  frameOf(second);
  note("A second view of it");
  api::View apart(world);
  frameOf(apart);
  note("The same with a globe of its own");
  const auto frame = [&] {
    first.draw();
    first.colours();
  };
  while (!first.draw().complete || first.draw().busy) first.colours();
  time("A frame, read back", frame);
  time("Its depth", [&] { first.depth(); });

  const auto positions = scattered(box, 100'000, 0);
  std::vector<api::EntityId> ids(positions.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::vector<api::Entity> all;
  all.reserve(ids.size());
  for (const api::EntityId id : ids)
    all.push_back({id, positions[id], "Unit " + std::to_string(id)});
  api::Entities entities;
  first.show(entities);
  time("Setting 100,000 entities", [&] { entities.set(all); });
  time("Moving them", [&] { entities.move(ids, positions); });
  time("Moving them, and a frame", [&] {
    entities.move(ids, positions);
    frame();
  });
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("Usage: bench-library DEM");
  const api::World world({argv[1]});
  const api::Bounds box = world.layers().at(0).bounds;
  timeViews(world, box);
  timeQueries(world, box);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
