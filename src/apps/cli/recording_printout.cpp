#include "apps/cli/recording_printout.h"

#include "apps/cli/report.h"
#include "apps/cli/text_output.h"
#include "base/joined.h"
#include "engine/scene_camera.h"
#include "feeds/recording/player.h"

namespace tellurion {
namespace {

std::string lengthText(scene::Seconds length) {
  const auto seconds = std::llround(length.count());
  if (seconds < 60) return fmt::format("{} s", seconds);
  if (seconds < 3600) return fmt::format("{} min {} s", seconds / 60, seconds % 60);
  return fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

}  // namespace

Result<Printout> recordingPrintout(const std::string& file) {
  const auto opened = feeds::Recording::open(file, reportWarning);
  if (!opened) return failure(opened);
  const feeds::Recording& recording = **opened;
  const auto [start, end] = recording.period();
  std::map<std::string, std::size_t> authors;
  recording.forEachEvent([&](const feeds::RecordedEvent& event) {
    if (!event.place) ++authors[event.who];
  });
  std::vector<std::string> names;
  Json listed = Json::array();
  for (const auto& [name, count] : authors) {
    names.push_back(fmt::format("{} ({})", name.empty() ? "unnamed" : name, count));
    listed.append(Json::object({{"name", name}, {"edits", count}}));
  }

  scene::Scene last = *feeds::PlanPlayer(*opened).seek(end);
  const std::size_t items = countItems(last);
  feeds::PicturePlayer picture(*opened);
  picture.seek(end);
  last.layers.push_back(feeds::asLastReported(picture.layer()));
  const std::size_t entities = countItems(last) - items;
  const auto bounds = boundsOfShownItems(last, end);
  const std::uint64_t reports = recording.countOf(feeds::BlockKind::kReports),
                      edits = recording.countOf(feeds::BlockKind::kEdits),
                      alerts = recording.countOf(feeds::BlockKind::kAlerts);
  using std::chrono::seconds;
  return Printout{
      printable(file) + "\n" + labelledLine("Kind", "recording") +
          labelledLine("From", scene::timeText(ceil<seconds>(start))) +
          labelledLine("To", scene::timeText(std::max(floor<seconds>(end), ceil<seconds>(start)))) +
          labelledLine("Length", lengthText(end - start)) +
          labelledLine("Reports", std::to_string(reports)) +
          labelledLine("Edits", std::to_string(edits)) +
          labelledLine("Authors", joined(names, ", ")) +
          labelledLine("Alerts", std::to_string(alerts)) +
          labelledLine("At the end",
                       fmt::format("{} in the plan, and {} tracked", items, entities)),
      Json::object({{"kind", "recording"},
                    {"bounds", bounds ? Json(*bounds) : Json()},
                    {"start", scene::timeText(start)},
                    {"end", scene::timeText(end)},
                    {"seconds", (end - start).count()},
                    {"reports", reports},
                    {"edits", edits},
                    {"alerts", alerts},
                    {"authors", listed},
                    {"items", items},
                    {"entities", entities}})};
}

}  // namespace tellurion
