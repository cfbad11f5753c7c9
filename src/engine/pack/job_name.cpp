#include "engine/pack/job_name.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// FNV-1a, which unlike std::hash is the same on every machine.
std::uint64_t hashOf(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<std::uint8_t>(c)) * 0x100000001b3;
  return hash;
}

// Sums, as a folder lists its files in no set order.
struct FileHashes {
  void add(const fs::path& file) {
    std::error_code ignored;
    const auto size = fs::file_size(file, ignored);
    portable += hashOf(fmt::format("{} {}", file.filename().string(), size));
    local += hashOf(fmt::format("{} {} {}", fs::absolute(file, ignored).string(), size,
                                fs::last_write_time(file, ignored).time_since_epoch().count()));
  }

  std::uint64_t portable = 0, local = 0;
};

std::string textOf(const Bounds& box) {
  return fmt::format("{:.7f},{:.7f},{:.7f},{:.7f}", box.west, box.south, box.east, box.north);
}

}  // namespace

JobName nameJob(const PackRequest& request, std::span<const LayerJob> jobs,
                std::span<const fs::path> paths) {
  FileHashes files;
  for (const fs::path& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      files.add(path);
      continue;
    }
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
      std::error_code ignored;
      if (!entry->is_directory(ignored)) files.add(*entry);
    }
  }

  const InputOptions& options = request.inputOptions;
  std::string job =
      fmt::format("{} {} {} {} {}", kPackVersion, files.portable, options.crs,
                  options.metresPerVerticalUnit.value_or(0), options.datum == Datum::kEllipsoid);
  for (const std::string& setting : options.settings) job += " " + setting;
  std::string inputs = fmt::format("{} {}", files.local, request.addToOutput);
  for (const std::string& input : request.inputs) inputs += "\n" + input;
  for (const LayerJob& one : jobs) {
    const PackLayer& layer = one.layer;
    job += fmt::format("\n{} {} {} {} {} {}", layer.id, nameOf(layer.kind), layer.bordered,
                       textOf(layer.extent), one.plan.lastLevel[0], one.plan.maxZoom);
    inputs += "\n" + layer.name;
  }
  return {fmt::format("{:016x}", hashOf(job)), fmt::format("{:016x}", hashOf(inputs)),
          request.shard};
}

}  // namespace tellurion
