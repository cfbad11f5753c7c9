// Times editing, the table and the file on large scenes. docs/performance.md has the figures.
#include <algorithm>
#include <random>

#include "base/clock.h"
#include "base/system.h"
#include "scene/document.h"
#include "scene/edits.h"
#include "scene/handles.h"
#include "scene/picking.h"
#include "scene/query.h"
#include "scene/scene_file.h"
#include "scene/stage_picking.h"
#include "scene/test_hills.h"

namespace tellurion::scene {
namespace {

// As a table would import: a name, a symbol, a position and three attributes.
Scene sceneOf(std::size_t count) {
  constexpr std::array kSymbols{"SFGPUCI--------", "SHGPUCA--------", "hospital", ""};
  constexpr std::array kStatuses{"searching", "en route", "at rest"};
  const auto keys = std::make_shared<const std::vector<std::string>>(
      std::vector<std::string>{"status", "people", "call sign"});
  std::mt19937 random(1);
  std::uniform_real_distribution degrees(0.0, 10.0);
  std::vector<ItemPtr> items;
  for (std::size_t i = 0; i < count; ++i) {
    const std::string people = std::to_string(random() % 50),
                      callSign = fmt::format("K{:X}", random());
    items.push_back(std::make_shared<const Item>(Item{
        .id = newId(),
        .name = fmt::format("Team {}", random() % count),
        .symbol = kSymbols[random() % 4],
        .position = {latLon(40 + degrees(random), degrees(random))},
        .attributes = {
            keys, {{kStatuses[random() % 3]}, {people, Attributes::Kind::kJson}, {callSign}}}}));
  }
  return {.layers = {{.id = newId(),
                      .name = "Teams",
                      .items = std::make_shared<const std::vector<ItemPtr>>(std::move(items))}}};
}

template <class Work>
void time(
    std::string_view title, int runs, const Work& work,
    const std::function<void()>& before = [] {}) {
  std::vector<double> times;
  for (int run = 0; run < runs; ++run) {
    before();
    const Instant start = steadyNow();
    work();
    times.push_back(Milliseconds(steadyNow() - start).count());
  }
  std::ranges::sort(times);
  fmt::print("  {:<38}{:9.1f} ms median{:9.1f} ms worst\n", title, times[times.size() / 2],
             times.back());
}

template <class T>
void require(const Result<T>& result) {
  if (!result) throw std::runtime_error(result.error().message);
}

Command nudge(const Document& document, std::span<const Id> items) {
  return editItems(*document.scene(), items, Translation(latLon(45, 5), latLon(45.001, 5)));
}

void timeEditing() {
  constexpr int kRuns = 9;
  fmt::print("100,000 items\n");
  Document document(sceneOf(100'000));
  std::vector<Id> all;
  time("Select all with a box", kRuns, [&] {
    all = selectItems(*document.scene(), {},
                      [](const Position& at) { return at.place.lat.degrees < 60; });
    const IdSet selection(all.begin(), all.end());
  });
  const auto timeQuery = [&](std::string_view title, const Query& query) {
    time(title, kRuns, [&] { findRows(*document.scene(), query); });
  };
  timeQuery("Search all columns, finding nothing", {"nowhere"});
  timeQuery("Filter by two columns", {"people>20 affiliation=friend"});
  timeQuery("Sort by name", {.sortBy = Column()});
  timeQuery("Sort by a number", {.sortBy = Column{Column::Kind::kAttribute, "people"}});

  const auto undo = [&] { document.undo(); };
  const auto moveAll = [&] { require(document.apply(nudge(document, all), "Move")); };
  const auto removeAll = [&] { require(document.apply(removeItems(all), "Delete")); };
  time("Undo moving all", kRuns, undo, moveAll);
  time("Undo deleting all", kRuns, undo, removeAll);
  time("Move all", kRuns, moveAll, undo);
  time("Delete all", kRuns, removeAll, undo);
}

void timePicking() {
  fmt::print("A model of 200,000 triangles, and 10,000 instances\n");
  TestStage site;
  addHillsAndCrowd(site);
  const auto stage = site.at();
  const auto castAcross = [&](int rays) {
    for (int i = 0; i < rays; ++i) castAt(*stage, rayOf({50, -100, 80}, {300 - i / 2.0, 150, 0}));
  };
  time("The first ray, which indexes it", 1, [&] { castAcross(1); });
  time("1,000 rays", 9, [&] { castAcross(1000); });
}

void timeAMillion(const std::filesystem::path& file) {
  fmt::print("1,000,000 items\n");
  Document document(sceneOf(1'000'000));
  const std::array one{document.scene()->layers[0].items->at(123'456)->id};
  time("Move one", 21, [&] { require(document.apply(nudge(document, one), "Move")); });
  time("Undo that", 21, [&] { document.undo(); });
  time(
      "Delete one", 5, [&] { require(document.apply(removeItems(one), "Delete")); },
      [&] { document.undo(); });
  time("Save", 3, [&] { require(saveScene(*document.scene(), file)); });
  Result<Scene> loaded;
  time(
      "Load", 3, [&] { require(loaded = loadScene(file)); }, [&] { loaded = Scene(); });
  fmt::print("  The file has {} MB. The peak was {:.0f} MiB.\n",
             std::filesystem::file_size(file) / 1'000'000, peakResidentMebibytes());
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace tellurion::scene

int main() try {
  using namespace tellurion::scene;
  timePicking();
  timeEditing();
  timeAMillion(std::filesystem::temp_directory_path() /
               fmt::format("{:x}.tellurion", newId().value));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
