#include "io/exchange/read/log_reader.h"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "base/file_start.h"
#include "io/tables/text_file.h"
#include "scene/json/reader.h"
#include "scene/utf8.h"

namespace tellurion {
namespace {

constexpr std::size_t kBytesToJudgeBy = 1 << 14;

// Unless it is UTF-16 a log is read as bytes, since noise on a serial line is in no encoding.
Result<std::unique_ptr<std::istream>> openLog(const Importer& importer) {
  const std::string start = startOfFile(importer.file, kBytesToJudgeBy);
  if (!start.empty() && !isUtf16(start) && importer.options.encoding.empty())
    return std::make_unique<std::ifstream>(importer.file, std::ios::binary);
  auto text = readText(importer.file, importer.options.encoding);
  if (!text) return failure(text);
  return std::make_unique<std::istringstream>(std::move(*text));
}

}  // namespace

bool holdsLog(const std::filesystem::path& file) {
  constexpr auto kExtensions = std::to_array<std::string_view>(
      {"", ".txt", ".csv", ".dat", ".gps", ".ubx", ".bst", ".json", ".ndjson"});
  if (std::ranges::count(kExtensions, extensionOf(file)) == 0) return false;
  const std::string start = startOfFile(file, kBytesToJudgeBy);
  return feeds::looksLikeLog(isUtf16(start) ? decodedText(start, "").value_or("") : start);
}

void addTracks(Importer& importer, feeds::LogTracks& tracks) {
  if (const std::size_t count = tracks.countUnplaced(); count > 0) {
    importer.skips.note(0, count == 1 ? "One thing in it reports no position, and is left out."
                                      : fmt::format("{} things in it report no position, and are "
                                                    "left out.",
                                                    count));
  }
  for (scene::Item& item : tracks.takeItems()) importer.addItem(std::move(item));
}

Result<> readLog(Importer& importer) {
  auto stream = openLog(importer);
  if (!stream) return failure(stream);
  const std::string stem = importer.file.stem().string();
  feeds::LogReader log(std::move(*stream), feeds::savedAt(importer.file),
                       {.receiver = isUtf8(stem) ? stem : "GPS"});
  feeds::LogTracks tracks;
  std::vector<feeds::Report> reports;
  std::uint64_t malformed = 0;
  while (log.next(reports) && importer.proceed(log.bytesRead(), log.size()) &&
         tracks.size() <= scene::kMaxItems) {
    for (const feeds::Report& report : reports) tracks.add(report);
    reports.clear();
    for (; malformed < log.counts().malformed; ++malformed)
      importer.skips.add(log.line(), "it is damaged, or is not NMEA, BaseStation or JSON lines");
  }
  if (log.counts().decoded + log.counts().ignored == 0 && !importer.options.stop.stop_requested()) {
    return fail(ErrorKind::kInvalid,
                "{}: no line of it is NMEA 0183, BaseStation, or JSON with a uid, lat and lon. If "
                "it is in another format, give it that format's extension.",
                importer.name);
  }
  if (malformed > 0)
    importer.skips.note(0, fmt::format("Skipped {} of its {} lines.", malformed, log.line()));
  if (!log.isDated() && tracks.size() > tracks.countUnplaced()) {
    importer.skips.note(0, "It states no date, so its times are estimated from when it was saved.");
  }
  addTracks(importer, tracks);
  return {};
}

}  // namespace tellurion
