#pragma once

#include <QMenu>

#include <map>

#include "apps/viewer/desk.h"
#include "engine/place_search.h"

namespace tellurion::viewer {

// The places that can be searched and labelled: the built-in ones, those of the user's own lists,
// which are remembered, and those of the open maps. They are indexed in the background.
class PlaceLists {
 public:
  explicit PlaceLists(Desk desk);

  const SharedGazetteer& gazetteer() const { return merged_; }

  void add(const QString& file);
  void addForThisRun(const QString& file) { load(file, Origin::kArguments); }
  // Call it when the world has changed.
  void indexMaps();
  // With the commands that add and remove lists.
  void fill(QMenu& menu);

 private:
  enum class Origin : std::uint8_t { kMenu, kMemory, kArguments };
  void load(const QString& file, Origin origin);
  void remove(const QString& file);
  void merge();

  Desk desk_;
  JobStrip &listJobs_, &mapJobs_;
  SharedGazetteer builtIn_, ofMaps_, merged_;
  std::map<QString, SharedGazetteer> lists_;
  std::map<std::filesystem::path, std::filesystem::file_time_type> indexed_;
};

}  // namespace tellurion::viewer
