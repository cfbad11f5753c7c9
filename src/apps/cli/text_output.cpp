#include "apps/cli/output.h"
#include "apps/cli/report.h"

namespace tellurion {
namespace {

std::string line(const char* label, const std::string& value) {
  return value.empty() ? "" : fmt::format("  {:<12}{}\n", label, printable(value));
}

std::string textOf(LatLon place) {
  return fmt::format("{:.6f},{:.6f}", place.lat.degrees, place.lon.degrees);
}

std::string resolutionText(double metres) {
  return metres < 100 ? fmt::format("{:.3g} m", metres) : fmt::format("{:.0f} m", metres);
}

std::string sizeText(const InputSummary& layer) {
  if (layer.zooms) {
    return fmt::format("levels {} to {}, tiles of {} pixels", layer.zooms->first, layer.zooms->last,
                       layer.width);
  }
  return fmt::format("{} × {} cells{}", layer.width, layer.height,
                     layer.files > 1 ? fmt::format(", joined from {} files", layer.files) : "");
}

}  // namespace

std::string asText(const InputReport& report) {
  std::string text;
  for (const InputSummary& layer : report.layers) {
    const Bounds& box = layer.bounds;
    text += printable(layer.name) + "\n";
    text += line("Kind", std::string(layer.kind));
    text += line("Format", layer.format);
    text += line("Size", sizeText(layer));
    text += line("Resolution", resolutionText(layer.resolutionMetres));
    text += line("System", layer.crs);
    text += line("Latitude", fmt::format("{:.6f} to {:.6f}", box.south, box.north));
    text += line("Longitude", fmt::format("{:.6f} to {:.6f}", box.west, box.east));
    text += line("Credit", layer.credit);
  }
  return text;
}

std::string asText(const std::vector<PointHeight>& points) {
  std::string text;
  for (const auto& [place, ground, aboveEllipsoid] : points) {
    if (!ground) {
      text += textOf(place) + "  unknown: no data here\n";
      continue;
    }
    text += fmt::format("{}  {:.2f} m msl  {:.2f} m hae  {}from {}, {} cells\n", textOf(place),
                        ground->height.metres, aboveEllipsoid.metres,
                        ground->sea && ground->height.metres < 0 ? "sea floor, " : "",
                        printable(ground->source), resolutionText(ground->resolutionMetres));
  }
  return text;
}

std::string asText(const RenderReport& report) {
  std::string text;
  for (const std::optional<SurfaceHit>& hit : report.picks) {
    text += hit ? fmt::format("{}  {:.2f} m msl{}\n", textOf(hit->place), hit->height.metres,
                              hit->known ? "" : "  (a guess: no data here)")
                : "sky\n";
  }
  return text;
}

std::string asText(const BenchReport& report) {
  return printable(report.device) + "\n" +
         line("Frame", fmt::format("{:.2f} ms, with {:.2f} ms of the render thread's time",
                                   report.frame.count(), report.frameCpu.count())) +
         line("Complete", fmt::format("{:.0f} ms from the start", report.complete.count())) +
         line("Drawn", fmt::format("{} triangles in {} tiles", report.triangles, report.tiles)) +
         line("Memory", fmt::format("{:.0f} MiB at the peak", report.peakResidentMebibytes));
}

}  // namespace tellurion
