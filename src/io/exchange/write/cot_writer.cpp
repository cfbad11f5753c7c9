#include "io/exchange/write/cot_writer.h"

#include <unordered_set>

#include "base/wire.h"
#include "feeds/cot/manifest.h"
#include "feeds/cot/plan.h"
#include "feeds/cot/writing.h"
#include "feeds/decoder.h"
#include "feeds/tracker.h"
#include "feeds/xml_writing.h"
#include "io/tables/text_file.h"
#include "scene/hex.h"
#include "scene/motion.h"

namespace tellurion {
namespace {

namespace cot = feeds::cot;

constexpr scene::Seconds kLife{365 * 24 * 3600};
constexpr std::size_t kMostEntries = 99'999;

std::vector<cot::Written> eventsOf(Exporter& exporter) {
  const scene::Time clock = exporter.options.time.value_or(scene::openingTime(exporter.scene));
  const scene::Time now = std::chrono::system_clock::now();
  std::vector<cot::Written> events;
  std::unordered_set<std::string> taken;
  const auto add = [&](const feeds::Report& report) {
    for (cot::Written& event : cot::eventsOf(report, {.archived = true, .planned = true})) {
      if (event.xml.size() > feeds::kMaxMessageBytes) {
        exporter.note("A line or an area whose event would pass 2 MiB is left out.");
        continue;
      }
      taken.insert(event.uid);
      events.push_back(std::move(event));
    }
  };
  for (const scene::FlatLayer& flat : scene::flatLayers(exporter.scene)) {
    for (const scene::ItemPtr& item : *flat.layer->items) {
      if (exporter.options.stop.stop_requested()) return {};
      if (!cot::hasEvents(exporter.scene, *item)) {
        exporter.note("Ground images, attached models and what is not on the Earth are left out.");
        continue;
      }
      feeds::Report report = cot::reportOf(exporter.scene, *item, clock);
      report.uid = cot::uidOf(*item, [&](const std::string& uid) { return taken.contains(uid); });
      report.time = now;
      report.stale = now + kLife;
      add(report);
      if (!item->track) continue;
      exporter.note("A track becomes a marker and a line, without its times.");
      report.uid += ".track";
      report.shape =
          scene::Shape(scene::Drawing{.figure = {.lines = scene::trailAt(*item->track, clock)}});
      add(report);
    }
  }
  return events;
}

}  // namespace

Result<> writeCot(Exporter& exporter) {
  const std::vector<cot::Written> events = eventsOf(exporter);
  if (events.size() > 1)
    exporter.note(
        "ATAK imports one event from a .cot file. For a phone, write a .dpk or a .tak.zip.");
  std::string text(kXmlDeclaration);
  for (const cot::Written& event : events) (text += event.xml) += '\n';
  return exporter.write(bytesIn(text));
}

Result<> writeDataPackage(Exporter& exporter) {
  std::vector<cot::Written> events = eventsOf(exporter);
  if (events.size() > kMostEntries) {
    return fail(
        ErrorKind::kInvalid,
        "{}: {} events are past the limit of 100,000 entries in an archive. Split the plan.",
        exporter.file.string(), events.size());
  }
  std::vector<cot::PackageEntry> listed;
  std::vector<ZipEntry> entries{{cot::kManifestPath, {}}};
  for (cot::Written& event : events) {
    // A uid is someone's text, so it does not name a file.
    listed.push_back(
        {fmt::format("{0}/{0}.cot", scene::idText(feeds::idOf(event.uid))), event.uid});
    event.xml.insert(0, kXmlDeclaration);
    entries.push_back({listed.back().path, bytesIn(event.xml)});
  }
  const std::string manifest = cot::manifestOf(exporter.file.stem().string(), listed, false);
  entries[0].bytes = bytesIn(manifest);
  return exporter.writeZip(entries);
}

}  // namespace tellurion
