#include "io/satellites/elements_file.h"

#include <algorithm>

#include "astro/satellites/tle.h"
#include "base/file_start.h"
#include "io/satellites/omm.h"
#include "io/tables/text_file.h"

namespace tellurion {
namespace {

constexpr std::size_t kBytesToJudgeBy = 1 << 14;

}  // namespace

bool holdsElements(std::string_view text) {
  const std::string_view start = text.substr(0, kBytesToJudgeBy);
  return holdsOmmJson(start) || holdsOmmTable(start) || astro::holdsTle(start);
}

bool fileHoldsElements(const std::filesystem::path& file) {
  const std::string start = startOfFile(file, kBytesToJudgeBy);
  return holdsElements(decodedText(start, "").value_or(start));
}

bool isElementsFile(const std::filesystem::path& file) {
  return std::ranges::count(kElementsExtensions, extensionOf(file)) > 0 || fileHoldsElements(file);
}

Result<std::vector<astro::Satellite>> satellitesIn(std::string text, const std::string& name,
                                                   Skips& skips) {
  const std::string_view start = std::string_view(text).substr(0, kBytesToJudgeBy);
  if (holdsOmmJson(start)) return satellitesInOmmJson(std::move(text), name, skips);
  if (holdsOmmTable(start)) return satellitesInOmmTable(text, skips);
  bool damaged = false;
  auto satellites = astro::satellitesInTle(text, [&](int line, const std::string& reason) {
    damaged = true;
    skips.add(line, reason);
  });
  if (damaged || !satellites.empty()) return satellites;
  return fail(
      ErrorKind::kInvalid,
      "{}: it holds no satellites' elements. Give two-line elements, or OMM as CSV or JSON.", name);
}

Result<std::vector<astro::Satellite>> readSatellites(const std::filesystem::path& file,
                                                     const WarningSink& warn) {
  auto text = readText(file);
  if (!text) return failure(text);
  Skips skips(file.string(), warn);
  auto satellites = satellitesIn(std::move(*text), file.string(), skips);
  if (!satellites) return satellites;
  if (const Result<> told = skips.finish(satellites->size()); !told) return failure(told);
  if (satellites->empty())
    return fail(ErrorKind::kInvalid, "{}: it has no satellites. Get the elements again.",
                file.string());
  return satellites;
}

}  // namespace tellurion
