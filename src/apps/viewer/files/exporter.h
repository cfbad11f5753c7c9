#pragma once

#include "apps/viewer/desk.h"
#include "engine/map_export_job.h"

namespace tellurion {
struct RenderRequest;
}

namespace tellurion::viewer {

struct FilmOrder;

// Writes a plan, the map as it is drawn, a picture or a film. It never writes over an input.
class Exporter {
 public:
  explicit Exporter(Desk desk) : desk_(std::move(desk)), jobs_(desk_.newJobStrip()) {}

  // These ask for a file, which is `stem` and an extension at first.
  void exportItems(scene::Scene part, const QString& stem);
  void exportMap(const QString& stem, std::optional<Bounds> box);
  void exportPicture(const QString& stem);
  void exportFilm(const QString& stem);

  // For other files that the window should wait for before it closes.
  JobStrip& jobs() const { return jobs_; }
  bool busy() const { return jobs_.running(); }

 private:
  void writeItems(const scene::Scene& part, const std::filesystem::path& file);
  void writeMap(const MapExportRequest& request);
  void writePicture(const RenderRequest& request);
  void writeFilm(const FilmOrder& order);

  Desk desk_;
  JobStrip& jobs_;
};

// Around the ground that shows. Nothing if there is only sky.
std::optional<Bounds> boundsInView(const MapView& map);

// Asks for the area and the detail, and shows how many tiles they make. It returns at once.
void askMapExport(const Desk& desk, MapExportRequest request, std::optional<Bounds> box,
                  std::function<void(MapExportRequest)> then);

}  // namespace tellurion::viewer
