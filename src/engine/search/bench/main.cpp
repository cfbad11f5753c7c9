// Times searches over the built-in places and a list of the user's.
//
//   bench-search PLACES
//
// It types names from both, letter by letter and with typos. Nothing is warmed up: a search that is
// the first to need a part of an index pays for reading it.

#include <algorithm>
#include <map>
#include <random>

#include "base/clock.h"
#include "engine/place_search.h"
#include "geo/tiling.h"

namespace tellurion {
namespace {

constexpr std::size_t kNames = 1000;  // From each list.

std::vector<Place> everyPlaceOf(const Gazetteer& gazetteer) {
  return gazetteer.prominentIn({}, std::size_t{1} << 30);
}

std::string withTypo(std::string name, std::mt19937& random) {
  const std::size_t at = random() % (name.size() - 1);
  const auto letter = static_cast<char>('a' + random() % 26);
  switch (random() % 4) {
    case 0:
      return name.erase(at, 1);
    case 1:
      return name.insert(at, 1, letter);
    case 2:
      name[at] = letter;
      return name;
    default:
      std::swap(name[at], name[at + 1]);
      return name;
  }
}

class Timings {
 public:
  template <class Work>
  void time(const std::string& kind, Work work) {
    const Instant start = steadyNow();
    work();
    byKind_[kind].push_back(Milliseconds(steadyNow() - start).count());
  }

  void print() {
    fmt::print("{:<20}{:>8}{:>9}{:>9}{:>9}  ms\n", "", "count", "median", "99%", "worst");
    for (auto& [kind, times] : byKind_) {
      std::ranges::sort(times);
      fmt::print("{:<20}{:>8}{:>9.3f}{:>9.3f}{:>9.3f}\n", kind, times.size(),
                 times[times.size() / 2], times[times.size() * 99 / 100], times.back());
    }
  }

 private:
  std::map<std::string, std::vector<double>> byKind_;
};

void typeName(const Place& place, const Gazetteer& gazetteer, std::mt19937& random,
              Timings& timings) {
  const auto search = [&](const std::string& kind, const std::string& text) {
    timings.time("all searches", [&] {
      timings.time(kind, [&] { std::ignore = findPlaces(gazetteer, {text, place.position}); });
    });
  };
  for (std::size_t length = 1; length <= place.name.size(); ++length) {
    search(length == 1   ? "one letter"
           : length == 2 ? "two letters"
                         : "longer",
           place.name.substr(0, length));
  }
  if (place.name.size() > 1) search("with a typo", withTypo(place.name, random));
  search("with its region", descriptionOf(place));
  const TileKey tile = tileAt(place.position, static_cast<std::uint32_t>(random() % 16));
  timings.time("labels of a tile", [&] { gazetteer.prominentIn(tile, 3); });
}

Result<> bench(const std::filesystem::path& path) {
  Timings timings;
  Result<SharedGazetteer> own, builtIn;
  timings.time("opening the list", [&] { own = openGazetteer(path, {}); });
  timings.time("opening built-in", [&] { builtIn = builtInGazetteer(); });
  if (!own || !builtIn) return failure(own ? builtIn : own);

  // The names come from other copies, which leaves those two cold.
  std::mt19937 random(1);
  std::vector<Place> places;
  for (const auto& copy : {builtInGazetteer(), openGazetteer(path, {})}) {
    if (!copy) return failure(copy);
    std::ranges::sample(everyPlaceOf(**copy), std::back_inserter(places), kNames, random);
  }
  std::ranges::shuffle(places, random);
  const SharedGazetteer all = mergedGazetteer({*builtIn, *own});
  for (const Place& place : places) typeName(place, *all, random, timings);
  timings.print();
  return {};
}

}  // namespace
}  // namespace tellurion

int main(int count, char** arguments) {
  const auto done = count == 2 ? tellurion::bench(arguments[1])
                               : tellurion::fail(tellurion::ErrorKind::kUsage, "Name one list.");
  if (!done) fmt::print(stderr, "{}\n", done.error().message);
  return done ? 0 : 1;
}
