#include "apps/viewer/files/plan_file.h"

#include <QDateTime>
#include <QFileInfo>

#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/files/bundle_export.h"
#include "apps/viewer/preferences.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/scene_files.h"
#include "engine/example_scene.h"
#include "engine/open_scene.h"
#include "net/url.h"
#include "scene/scene_file.h"

namespace tellurion::viewer {
namespace {

namespace fs = std::filesystem;

constexpr int kRecentFiles = 10;

fs::file_time_type writtenAt(const fs::path& file) {
  std::error_code absent;
  return fs::last_write_time(file, absent);
}

QString nameOf(const fs::path& file) {
  return file.filename().c_str();
}

void warnOfKeys(const scene::Scene& scene, const fs::path& file, const WarningSink& warn) {
  for (const scene::FlatLayer& flat : flatLayers(scene)) {
    const std::string address = pathOfMap(flat.layer->map);
    if (!isUrl(address) || withoutKeys(address) == address) continue;
    warn(
        fmt::format("{}: it holds the whole address of the layer {}, which may have a key in it. "
                    "Delete that layer before you pass the plan on.",
                    file.filename().string(), flat.layer->name));
  }
}

}  // namespace

scene::Settings newPlanSettings() {
  return {.aids = {.placeNames = true},
          .epoch = std::chrono::floor<std::chrono::minutes>(std::chrono::system_clock::now())};
}

PlanFile::PlanFile(Desk desk, const fs::path& file)
    : desk_(std::move(desk)),
      jobs_(desk_.newJobStrip()),
      savedRevision_(desk_.plan.document().revision()) {
  desk_.plan.listen(Plan::Topic::kScene, this, [this] { noteChange(); });
  setFile(file);
  noteChange();
}

QStringList PlanFile::recentFiles() {
  return preferences().value("recent").toStringList();
}

void PlanFile::clearRecentFiles() {
  preferences().remove("recent");
}

QString PlanFile::name() const {
  if (!file_.empty()) return file_.stem().c_str();
  if (!example_.empty()) return example_.c_str();
  const std::vector<scene::Layer>& layers = desk_.plan.scene()->layers;
  return layers.size() == 1 && !layers[0].map.empty() ? QString::fromStdString(layers[0].name)
                                                      : "Untitled";
}

QString PlanFile::suggestedPath(const QString& extension) const {
  if (!example_.empty()) return example_.c_str() + extension;
  return (file_.empty() ? "plan" : fs::path(file_).replace_extension().c_str()) + extension;
}

// Someone who has only looked at some maps has made nothing to lose.
bool PlanFile::hasUnsavedWork() const {
  if (desk_.plan.live().contains(kReplaySource)) return false;
  const scene::Scene& scene = *desk_.plan.scene();
  return savedRevision_ != desk_.plan.document().revision() &&
         (!file_.empty() || countItems(scene) > 0 || !scene.bookmarks.empty());
}

scene::Scene PlanFile::sceneWithView() const {
  scene::Scene scene = *desk_.plan.scene();
  scene.settings.camera = desk_.map.navigator().camera();
  scene.settings.time = desk_.plan.time();
  return scene;
}

void PlanFile::noteChange() {
  const bool unsaved = hasUnsavedWork();
  desk_.window.setWindowTitle(name().replace("[*]", "[*][*]") + "[*] – Tellurion");
  desk_.window.setWindowModified(unsaved);
  if (unsaved) {
    if (!autosave_) autosave_ = std::make_shared<scene::Autosave>(desk_.warn);
    autosave_->keep(std::make_shared<const scene::Scene>(sceneWithView()), file_);
  } else if (autosave_) {
    // Clearing waits for a write that is under way.
    jobs_.start("Tidying up", {},
                [done = std::exchange(autosave_, {})](const ProgressSink&, const std::stop_token&) {
                  done->clear();
                  return JobStrip::Sequel([] { return QString(); });
                });
  }
}

void PlanFile::setFile(const fs::path& file) {
  std::error_code ignored;
  // An example opens as a copy, which has no file yet.
  example_ = exampleNameOf(file);
  file_ = file.empty() || !example_.empty() ? fs::path()
                                            : fs::absolute(file, ignored).lexically_normal();
  written_ = writtenAt(file_);
  if (file_.empty()) return;
  QStringList recent = QStringList(file_.c_str()) + recentFiles();
  recent.removeDuplicates();
  preferences().setValue("recent", recent.mid(0, kRecentFiles));
}

void PlanFile::onceNothingIsUnsaved(const Task& then) {
  desk_.finishTyping();
  if (!hasUnsavedWork()) return then();
  ask(&desk_.window, "Save the changes to " + name() + "?", "They will be lost otherwise.",
      {{"Save", [this, then] { save(then); }}, {"Don't Save", then, true}, {"Cancel"}});
}

void PlanFile::startNew() {
  onceNothingIsUnsaved([this] { replacePlan({.settings = newPlanSettings()}, {}, true); });
}

void PlanFile::open(const fs::path& file) {
  // It asks only once the file has been read, so that nothing done meanwhile is lost. The answer
  // may be to save over this very file, which must then be read again.
  load(file, [this, file, before = writtenAt(file)](scene::Scene scene) {
    onceNothingIsUnsaved([this, file, before, scene = std::move(scene)] {
      if (writtenAt(file) != before) return open(file);
      replacePlan(scene, file, true);
    });
  });
}

void PlanFile::load(const fs::path& source, const std::function<void(scene::Scene)>& then) {
  desk_.banner.hide();
  jobs_.start("Opening " + nameOf(source), {},
              [input = source.string(), then, warn = desk_.warn](
                  const ProgressSink&, const std::stop_token& stop) -> Result<JobStrip::Sequel> {
                auto scene = sceneOfInputs({&input, 1}, {}, warn);
                if (stop.stop_requested()) return fail(ErrorKind::kCancelled, "cancelled");
                if (!scene) return failure(scene);
                return [then, scene = std::move(*scene)] {
                  then(scene);
                  return QString();
                };
              });
}

void PlanFile::replacePlan(scene::Scene scene, const fs::path& file, bool saved) {
  const std::optional<Camera> camera = scene.settings.camera;
  ++generation_;
  onReplace();
  setFile(file);
  savedRevision_ = saved ? std::optional(scene::Document().revision()) : std::nullopt;
  desk_.plan.reset(std::move(scene));
  if (camera) {
    // Over the coarse built-in Earth, a camera in a valley would be lifted for good.
    desk_.workspace.whenOpen([this, camera] { desk_.map.navigate().jumpTo(*camera); });
  } else if (!desk_.plan.scene()->layers.empty()) {
    desk_.pilot.frame(*desk_.plan.scene(), desk_.plan.time());
  }
  onReplaced();
}

void PlanFile::save(const Task& then) {
  if (file_.empty()) return saveAs(then);
  if (jobs_.running() || writtenAt(file_) == written_ ||
      writtenAt(file_) == fs::file_time_type::min()) {
    return write(file_, then);
  }
  ask(&desk_.window, nameOf(file_) + " has been changed by another program.",
      "Saving over it loses those changes.",
      {{"Save As…", [this, then] { saveAs(then); }},
       {"Save Over It", [this, then] { write(file_, then); }, true},
       {"Cancel"}});
}

void PlanFile::saveAs(const Task& then) {
  const QString extension =
      QString::fromUtf8(scene::kSceneExtension.data(), scene::kSceneExtension.size());
  chooseOutput(&desk_.window, "Save As", suggestedPath(extension), {kPlanFilter},
               [=, this](const QString& chosen) {
                 if (chosen.endsWith(extension, Qt::CaseInsensitive))
                   return write(chosen.toStdString(), then);
                 // The dialog has asked only about the name as it was typed.
                 const fs::path file = (chosen + extension).toStdString();
                 if (!QFileInfo::exists(file.c_str())) return write(file, then);
                 ask(&desk_.window, nameOf(file) + " already exists.", "Replace it?",
                     {{"Replace", [=, this] { write(file, then); }, true}, {"Cancel"}});
               });
}

void PlanFile::saveAsBundle() {
  viewer::saveAsBundle(desk_, jobs_, suggestedPath({}), [this] { return sceneWithView(); });
}

void PlanFile::write(const fs::path& file, const Task& then) {
  desk_.finishTyping();
  if (!isBundle(file)) warnOfKeys(*desk_.plan.scene(), file, desk_.warn);
  const JobStrip::Sequel sequel = [this, file, then, generation = generation_,
                                   revision = desk_.plan.document().revision()] {
    if (generation == generation_) {
      setFile(file);
      savedRevision_ = revision;
      noteChange();
      if (then) onceNothingIsUnsaved(then);
    }
    return "Saved " + nameOf(file);
  };
  jobs_.start(
      "Saving " + nameOf(file), {},
      [file, sequel, scene = sceneWithView(), warn = desk_.warn](const ProgressSink&,
                                                                 const std::stop_token&) {
        return writeSceneFile(scene, file, warn).map([&] { return JobStrip::Sequel(sequel); });
      });
}

void PlanFile::offerRecovery() {
  const std::vector<scene::Recovery> found = scene::findRecoveries();
  if (found.empty()) return;
  const scene::Recovery& recovery = found.front();
  const auto recover = [this, recovery](scene::Scene scene) {
    onceNothingIsUnsaved([this, recovery, scene = std::move(scene)] {
      replacePlan(scene, recovery.file, false);
      jobs_.start("Recovering", {},
                  [recovery, autosave = autosave_](const ProgressSink&, const std::stop_token&) {
                    if (autosave) autosave->flush();
                    discard(recovery);
                    return JobStrip::Sequel([] { return "Recovered. Save it to keep it."; });
                  });
    });
  };
  const auto next = [this, recovery] {
    discard(recovery);
    offerRecovery();
  };
  const QDateTime when =
      QDateTime::fromSecsSinceEpoch(std::llround(recovery.written.time_since_epoch().count()));
  ask(&desk_.window, "Recover unsaved work?",
      "Tellurion ended before " +
          (recovery.file.empty() ? "an untitled plan" : nameOf(recovery.file)) +
          " was saved.\nA copy was kept on " + when.toString("d MMMM 'at' HH:mm."),
      {{"Recover", [=, this] { load(recovery.copy, recover); }},
       {"Discard", next, true},
       {"Not Now"}});
}

bool PlanFile::mayClose() {
  desk_.finishTyping();
  if (!hasUnsavedWork()) return true;
  onceNothingIsUnsaved([this] {
    savedRevision_ = desk_.plan.document().revision();
    noteChange();
    QTimer::singleShot(0, &desk_.window, &QWidget::close);
  });
  return false;
}

}  // namespace tellurion::viewer
