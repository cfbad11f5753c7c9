#include "apps/viewer/search/place_lists.h"

#include <QFileInfo>

#include "apps/viewer/controls.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/preferences.h"

namespace tellurion::viewer {
namespace {

constexpr const char* kPreference = "placeLists";

QStringList rememberedLists() {
  return preferences().value(kPreference).toStringList();
}

}  // namespace

PlaceLists::PlaceLists(Desk desk)
    : desk_(std::move(desk)), listJobs_(desk_.newJobStrip()), mapJobs_(desk_.newJobStrip()) {
  const auto builtIn = builtInGazetteer(desk_.warn);
  if (!builtIn) desk_.warn(builtIn.error().message);
  builtIn_ = builtIn.value_or(nullptr);
  merge();
  for (const QString& file : rememberedLists()) load(file, Origin::kMemory);
  indexMaps();
}

void PlaceLists::add(const QString& file) {
  desk_.banner.hide();
  load(QFileInfo(file).absoluteFilePath(), Origin::kMenu);
}

void PlaceLists::load(const QString& file, Origin origin) {
  const bool remembered = origin == Origin::kMemory;
  const QString name = QFileInfo(file).fileName();
  const auto take = [=, this](const SharedGazetteer& list) {
    QStringList files = rememberedLists();
    if (remembered && !files.contains(file)) return QString();  // It has been removed meanwhile.
    lists_[file] = list;
    merge();
    if (origin == Origin::kMenu && !files.contains(file))
      preferences().setValue(kPreference, files << file);
    return remembered ? QString() : "The places of " + name + " can now be searched";
  };
  listJobs_.start("Indexing " + name, {},
                  [=, warn = desk_.warn](const ProgressSink&,
                                         const std::stop_token& stop) -> Result<JobStrip::Sequel> {
                    const auto list = openGazetteer(file.toStdString(), warn, stop);
                    if (list) return [take, list] { return take(*list); };
                    if (!remembered || stop.stop_requested()) return failure(list);
                    // It may be on a disk that is not there today.
                    warn(list.error().message + " It is one of Go > Place Lists.");
                    return [] { return QString(); };
                  });
}

void PlaceLists::remove(const QString& file) {
  QStringList files = rememberedLists();
  files.removeAll(file);
  preferences().setValue(kPreference, files);
  lists_.erase(file);
  merge();
}

void PlaceLists::indexMaps() {
  const World& world = desk_.workspace.world();
  // Fading or reordering the maps changes no name.
  decltype(indexed_) files;
  std::error_code absent;
  for (const std::filesystem::path& path : world.paths) files[path] = last_write_time(path, absent);
  if (std::exchange(indexed_, files) == files) return;
  mapJobs_.abandon();
  mapJobs_.start(
      "Indexing the maps' names", "The maps' names cannot be searched.",
      [this, world, warn = desk_.warn](const ProgressSink&, const std::stop_token& stop) {
        return gazetteerOf(world, warn, stop).map([this](const SharedGazetteer& places) {
          return JobStrip::Sequel([this, places] {
            ofMaps_ = places;
            merge();
            return QString();
          });
        });
      });
}

void PlaceLists::merge() {
  std::vector<SharedGazetteer> parts{builtIn_, ofMaps_};
  for (const auto& [file, list] : lists_) parts.push_back(list);
  merged_ = mergedGazetteer(std::move(parts));
  desk_.map.setPlaces(merged_);
}

void PlaceLists::fill(QMenu& menu) {
  const auto addChosen = [this](const std::vector<Input>& chosen) {
    for (const Input& input : chosen) add(QString::fromStdString(input.name));
  };
  addCommand(
      menu, "&Add a Place List…", {},
      [=, this] { chooseFiles(&desk_.window, "Add a Place List", Wanted::kPlaceLists, addChosen); },
      "plus")
      ->setToolTip("A GeoNames dump, OS Open Names, or a CSV of names and positions");
  menu.addSeparator();
  for (const QString& file : rememberedLists()) {
    addCommand(menu, "Remove " + plainMenuText(QFileInfo(file).fileName()), {}, [this, file] {
      remove(file);
    })->setToolTip(plainTip(file));
  }
}

}  // namespace tellurion::viewer
