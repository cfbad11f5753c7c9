#include "fuzz/target.h"

#include "testing/support.h"

namespace tellurion::fuzz {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> filesIn(const fs::path& folder) {
  std::error_code absent;
  std::vector<fs::path> files(fs::directory_iterator(TELLURION_SOURCES / folder, absent), {});
  std::ranges::sort(files);
  return files;
}

}  // namespace

const std::vector<Target>& allTargets() {
  static const std::vector<Target> kAll = [] {
    std::vector<Target> all;
    for (const auto make : {fileTargets, textTargets, codecTargets, messageTargets})
      std::ranges::move(make(), std::back_inserter(all));
    return all;
  }();
  return kAll;
}

std::vector<Bytes> samplesOf(std::string_view extension) {
  std::vector<Bytes> samples;
  for (const char* folder : {"apps/cli/samples", "apps/cli/stored/1"}) {
    for (const fs::path& file : filesIn(folder)) {
      if (file.extension() == extension) samples.push_back(valueOf(readFile(file)));
    }
  }
  return samples;
}

std::vector<fs::path> findingsOf(const Target& target) {
  return filesIn("fuzz/found/" + target.name);
}

}  // namespace tellurion::fuzz
