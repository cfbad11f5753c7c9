#include "apps/viewer/panels.h"

#include "apps/viewer/layers/layer_places.h"
#include "apps/viewer/timeline/sound_controls.h"

namespace tellurion::viewer {

Panels::Panels(const Desk& desk, const std::filesystem::path& planFile)
    : file(desk, planFile),
      importer(desk),
      exporter(desk),
      places(desk),
      search(desk, places),
      layers(desk.plan),
      bookmarks(desk.plan, desk.map),
      film(desk),
      table(desk.plan),
      timeline(desk.plan),
      aids(desk.plan) {
  const auto partWith = [&plan = desk.plan](scene::Id layer) {
    return partOf(*plan.scene(), *findLayer(*plan.scene(), layer));
  };
  file.onReplace = [this, desk] {
    importer.abandon();
    desk.workspace.adopt(desk.workspace.world());  // A missing map is looked for again.
  };
  layers.onZoom = [=](scene::Id layer) { desk.pilot.frame(partWith(layer), desk.plan.time()); };
  layers.onExport = [=, this](scene::Id layer) {
    scene::Scene part = partWith(layer);
    const QString stem =
        file.suggestedPath(" - " + QString::fromStdString(part.layers[0].name).replace('/', ' '));
    exporter.exportItems(std::move(part), stem);
  };
  film.onExport = [this] { exporter.exportFilm(file.suggestedPath({})); };
  layers.onRelocate = [this](scene::Id layer) { importer.relocate(layer); };
  table.view().onActivate = [desk](const scene::Item& item) {
    desk.pilot.visit(*desk.plan.scene(), item, desk.plan.time());
  };
  timeline.onRun =
      film.player().onRun = [sound = QPointer(new SoundControls(desk, timeline))](double rate) {
        if (sound) sound->follow(rate);
      };
  timeline.onEntered = [desk] { desk.map.setFocus(); };
  timeline.onError = [desk](const Error& error) { desk.banner.report(error.message); };
}

}  // namespace tellurion::viewer
