#pragma once

#include "apps/viewer/desk.h"
#include "scene/autosave.h"

namespace tellurion::viewer {

// Of Plan::live. While it is there, the plan is a recording's, and nothing is unsaved.
inline constexpr const char* kReplaySource = "replay";

// The file behind the plan: opening, saving, the window's title, recent files and recovery.
// Whatever would lose unsaved work asks first.
class PlanFile : public QObject {
 public:
  // `file` is empty for a plan that has none yet.
  PlanFile(Desk desk, const std::filesystem::path& file);

  void startNew();
  void open(const std::filesystem::path& file);
  // `then` is called only if it has been saved.
  void save(const Task& then = {});
  void saveAs(const Task& then = {});
  void saveAsBundle();
  // Asks about the latest work that a crash left unsaved, if there is any.
  void offerRecovery();
  // Whether nothing is unsaved. Otherwise it asks, and closes the window if the answer allows.
  bool mayClose();
  void onceNothingIsUnsaved(const Task& then);
  // It does not ask.
  void replacePlan(scene::Scene scene, const std::filesystem::path& file, bool saved);

  // The name of the example that this plan began as, until it is saved. Otherwise empty.
  const std::string& example() const { return example_; }
  // Without an extension.
  QString name() const;
  // The same with an extension, in the plan's folder.
  QString suggestedPath(const QString& extension) const;
  static QStringList recentFiles();
  static void clearRecentFiles();

  bool busy() const { return jobs_.running(); }
  // Before another plan takes this one's place, and after.
  Task onReplace = [] {}, onReplaced = [] {};

 private:
  bool hasUnsavedWork() const;
  void load(const std::filesystem::path& source, const std::function<void(scene::Scene)>& then);
  void write(const std::filesystem::path& file, const Task& then);
  void setFile(const std::filesystem::path& file);
  scene::Scene sceneWithView() const;
  void noteChange();

  Desk desk_;
  JobStrip& jobs_;
  std::filesystem::path file_;
  std::string example_;
  std::filesystem::file_time_type written_;  // Of the file, when it was last read or written here.
  std::optional<std::uint64_t> savedRevision_;
  int generation_ = 0;                         // Counts the plans that the window has held.
  std::shared_ptr<scene::Autosave> autosave_;  // Null while nothing is unsaved.
};

// With place names, and the time of now.
scene::Settings newPlanSettings();

}  // namespace tellurion::viewer
