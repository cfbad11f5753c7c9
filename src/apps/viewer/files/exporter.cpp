#include "apps/viewer/files/exporter.h"

#include "apps/viewer/controls.h"
#include "apps/viewer/export/export_dialogs.h"
#include "apps/viewer/file_dialogs.h"
#include "apps/viewer/preferences.h"
#include "io/exchange/exchange.h"

namespace tellurion::viewer {

namespace fs = std::filesystem;

void Exporter::exportItems(scene::Scene part, const QString& stem) {
  const QString name = stem + preferences().value("export", ".kmz").toString();
  const QString title = "Export " + countText(countItems(part), "Item");
  chooseOutput(&desk_.window, title, name, exportFilters(),
               [this, part = std::move(part)](const QString& path) {
                 writeItems(part, path.toStdString());
               });
}

void Exporter::writeItems(const scene::Scene& part, const fs::path& file) {
  const QString name = file.filename().c_str();
  if (isInput(desk_.workspace.world(), file)) {
    return desk_.banner.report(
        name.toStdString() +
        ": it is one of the inputs, and is not written over. Choose another name.");
  }
  desk_.banner.hide();
  const auto write = [=, this, time = desk_.plan.time(), inputs = desk_.workspace.world().paths](
                         const ProgressSink& progress, const std::stop_token& stop) {
    std::mutex mutex;
    std::vector<std::string> losses;
    const WarningSink noteLoss = [&](const std::string& loss) {
      const std::lock_guard lock(mutex);
      losses.push_back(loss);
    };
    QStringList written;
    const auto noteFile = [&](const fs::path& one) { written += one.filename().c_str(); };
    return exportFile(part, file, {time, progress, stop, inputs, noteFile}, noteLoss).map([&] {
      QString outcome =
          "Exported " + countText(countItems(part), "item") + " to " + written.join(", ");
      return JobStrip::Sequel([this, losses, outcome, file] {
        preferences().setValue("export", QString::fromStdString(extensionOf(file)));
        if (!losses.empty())
          desk_.banner.notify(outcome + ", which cannot hold everything:", losses);
        return outcome;
      });
    });
  };
  jobs_.start("Exporting " + name, "Nothing was written.", write);
}

void Exporter::exportMap(const QString& stem, std::optional<Bounds> box) {
  askMapExport(desk_, {.picture = desk_.map.picture(), .output = "map.mbtiles"}, box,
               [this, stem](const MapExportRequest& request) {
                 chooseOutput(&desk_.window, "Export the Map", stem + ".mbtiles",
                              {"MBTiles (*.mbtiles)"},
                              [this, chosen = request](const QString& path) mutable {
                                chosen.output = path.toStdString();
                                chosen.warn = desk_.warn;
                                writeMap(chosen);
                              });
               });
}

void Exporter::writeMap(const MapExportRequest& request) {
  const QString name = request.output.filename().c_str();
  jobs_.start("Exporting " + name, "Nothing was written.",
              [request, name, world = desk_.workspace.world()](const ProgressSink& progress,
                                                               const std::stop_token& stop) {
                return tellurion::exportMap(world, request, progress, stop)
                    .map([&](const MapExportReport& report) {
                      return JobStrip::Sequel([name, report] {
                        return "Exported " + countText(report.plan.tiles, "tile") + " to " + name +
                               ", " + QString::fromStdString(bytesText(report.bytes));
                      });
                    });
              });
}

void Exporter::exportPicture(const QString& stem) {
  askPictureExport(desk_, [this, stem](RenderRequest request, const QString& filter) {
    chooseOutput(&desk_.window, "Export a Picture", stem + request.output.c_str(), {filter},
                 [this, request](const QString& path) mutable {
                   request.output = path.toStdString();
                   writePicture(request);
                 });
  });
}

void Exporter::writePicture(const RenderRequest& request) {
  const QString name = request.output.filename().c_str();
  jobs_.start(
      "Exporting " + name, "Nothing was written.",
      [request, name, world = desk_.workspace.world(), warn = desk_.warn](
          const ProgressSink& progress, const std::stop_token& stop) {
        return renderToFile(world, request, warn, progress, stop).map([&](const RenderReport&) {
          return JobStrip::Sequel([name] { return "Exported " + name; });
        });
      });
}

void Exporter::exportFilm(const QString& stem) {
  askFilmExport(desk_, [this, stem](FilmOrder order, const QString& filter) {
    chooseOutput(&desk_.window, "Export a Film", stem + order.request.output.c_str(), {filter},
                 [this, order](const QString& path) mutable {
                   order.request.output = path.toStdString();
                   writeFilm(order);
                 });
  });
}

void Exporter::writeFilm(const FilmOrder& order) {
  const QString name = order.request.output.filename().c_str();
  const auto write = [order, name, world = desk_.workspace.world(), warn = desk_.warn](
                         const ProgressSink& progress, const std::stop_token& stop) {
    return order.film(world)
        .and_then([&](scene::Film film) {
          FilmRequest request = order.request;
          request.film = std::move(film);
          return renderFilm(world, request, warn, progress, stop);
        })
        .map([&](const FilmReport& report) {
          const QString frames = countText(static_cast<std::size_t>(report.frames), "frame");
          return JobStrip::Sequel([=] { return "Exported " + frames + " as " + name; });
        });
  };
  jobs_.start("Exporting " + name, "Nothing was written.", write);
}

}  // namespace tellurion::viewer
