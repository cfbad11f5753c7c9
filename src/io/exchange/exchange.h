// Plans in and out of other programs' formats, which are told by their extensions.
#pragma once

#include <stop_token>

#include "base/progress.h"
#include "io/tables/skips.h"
#include "scene/scene.h"

namespace tellurion {

struct ExchangeFormat {
  std::string_view name;                     // "Google Earth".
  std::vector<std::string_view> extensions;  // With their dots, the usual one first.
  bool writable;
};
std::span<const ExchangeFormat> exchangeFormats();

struct ImportOptions {
  std::string crs;  // For a file that states none.
  ProgressSink progress;
  std::stop_token stop;
  std::string encoding;  // Of a text file that states none. By default UTF-8.
  SkipSink skipped;      // Hears of all that is left out, where `warn` hears of the first twenty.
  scene::Id firstId;     // For ids that count up from it, and so are the same each time.
};

// Whether the file is of one of the formats, and not a raster with the same extension.
bool isImportable(const std::filesystem::path& file);

// The scene has one top layer, named after the file, and new ids. `warn` hears what was skipped,
// by line where the format has lines.
[[nodiscard]] Result<scene::Scene> importFile(const std::filesystem::path& file,
                                              const ImportOptions& options,
                                              const WarningSink& warn);

// The file, and those beside it that are read with it.
std::vector<std::filesystem::path> filesOfImport(const std::filesystem::path& file);

// Fails unless the extension is that of a format that can be written.
[[nodiscard]] Result<> checkExportable(const std::filesystem::path& file);

[[nodiscard]] Result<> refuseToOverwrite(const std::filesystem::path& output,
                                         std::span<const std::filesystem::path> inputs);

struct ExportOptions {
  std::optional<scene::Time> time;  // For rings that follow something. By default, openingTime.
  ProgressSink progress;
  std::stop_token stop;
  std::vector<std::filesystem::path> inputs;                  // None of them is overwritten.
  std::function<void(const std::filesystem::path&)> written;  // Hears of each file.
  std::string description;                                    // Of a KML document, as plain text.
  Bytes legendPng;  // A KMZ shows it in a corner of the screen.
};

// `warn` hears what the format cannot hold.
[[nodiscard]] Result<> exportFile(const scene::Scene& scene, const std::filesystem::path& file,
                                  const ExportOptions& options, const WarningSink& warn);

}  // namespace tellurion
