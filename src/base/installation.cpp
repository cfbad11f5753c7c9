#include "base/installation.h"

#include <fmt/format.h>

#include <cstdint>
#include <fstream>

namespace tellurion {
namespace {

namespace fs = std::filesystem;

// dladdr gives a name as it was loaded, which may be relative to a folder since left, or a link.
fs::path fileOfThisCode() {
  const auto address = reinterpret_cast<std::uintptr_t>(&fileOfThisCode);
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    std::size_t dash = 0;
    const std::uintptr_t start = std::stoull(line, &dash, 16);
    const std::uintptr_t end = std::stoull(line.substr(dash + 1), nullptr, 16);
    const std::size_t path = line.find('/');
    if (start <= address && address < end && path != std::string::npos) return line.substr(path);
  }
  throw std::runtime_error("Tellurion cannot find its own files without /proc. Mount it.");
}

}  // namespace

const char* version() {
  return TELLURION_VERSION;
}

const fs::path& installationDirectory() {
  static const fs::path kDirectory = [] {
    const fs::path folder = fileOfThisCode().parent_path();
    const bool isPlugin = folder.native().ends_with("/lib/tellurion");
    return (isPlugin ? folder.parent_path() : folder).parent_path();
  }();
  return kDirectory;
}

fs::path sharedDirectory() {
  return installationDirectory() / "share" / "tellurion";
}

fs::path pluginPath(std::string_view name) {
  return installationDirectory() / "lib" / "tellurion" / fmt::format("{}.so", name);
}

}  // namespace tellurion
