#pragma once

#include "apps/viewer/desk.h"
#include "engine/map_export_job.h"

namespace tellurion::viewer {

// Writes a plan, or the map as it is drawn, for other programs. It never writes over an input.
class Exporter {
 public:
  explicit Exporter(Desk desk) : desk_(std::move(desk)), jobs_(desk_.newJobStrip()) {}

  // These two ask for a file, which is `stem` and an extension at first.
  void exportItems(scene::Scene part, const QString& stem);
  void exportMap(const QString& stem, std::optional<Bounds> box);
  void savePicture(const QString& path);

  // For other files that the window should wait for before it closes.
  JobStrip& jobs() const { return jobs_; }
  bool busy() const { return jobs_.running(); }

 private:
  void writeItems(const scene::Scene& part, const std::filesystem::path& file);
  void writeMap(const MapExportRequest& request);

  Desk desk_;
  JobStrip& jobs_;
};

// Around the ground that shows. Nothing if there is only sky.
std::optional<Bounds> boundsInView(const MapView& map);

// Asks for the area and the detail, and shows how many tiles they make. It returns at once.
void askMapExport(const Desk& desk, MapExportRequest request, std::optional<Bounds> box,
                  std::function<void(MapExportRequest)> then);

}  // namespace tellurion::viewer
