#include "apps/viewer/files/bundle_export.h"

#include "apps/viewer/dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "engine/bundle/bundle_format.h"
#include "engine/bundle/bundle_job.h"

namespace tellurion::viewer {
namespace {

void write(JobStrip& jobs, scene::Scene scene, const BundleRequest& request,
           const WarningSink& warn) {
  const QString name = request.output.filename().c_str();
  jobs.start(
      "Saving " + name, {},
      [=, scene = std::move(scene)](const ProgressSink& progress, const std::stop_token& stop) {
        return writeBundle(scene, request, warn, progress, stop).map([&](const BundleReport&) {
          return JobStrip::Sequel([name] { return "Saved " + name; });
        });
      });
}

}  // namespace

void saveAsBundle(const Desk& desk, JobStrip& jobs, const QString& stem,
                  const std::function<scene::Scene()>& scene) {
  desk.finishTyping();
  const auto chosen = [desk, &jobs, scene](const QString& path) {
    const auto writer = [&](bool maps) -> Task {
      return [=, &jobs] { write(jobs, scene(), {path.toStdString(), maps}, desk.warn); };
    };
    const auto isMap = [](const scene::FlatLayer& flat) { return !flat.layer->map.empty(); };
    if (std::ranges::none_of(flatLayers(*desk.plan.scene()), isMap)) return writer(false)();
    ask(&desk.window, "Put the maps in too?",
        "They are cut to 5 km round the plan's items and cameras. Without them, the plan opens on "
        "the built-in Earth.",
        {{"With Maps", writer(true)}, {"Without Maps", writer(false)}, {"Cancel"}});
  };
  chooseOutput(&desk.window, "Save as Bundle", stem + kBundleExtension.data(), {kBundleFilter},
               chosen);
}

}  // namespace tellurion::viewer
