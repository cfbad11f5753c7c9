#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/result.h"

namespace tellurion {

// A file that may be a raster.
struct Candidate {
  std::string path;                      // As GDAL names it.
  std::string name;                      // As users would.
  std::filesystem::path file;            // On disk: the file itself, or its archive.
  bool packed = false;                   // In an archive, and so slow to seek in.
  bool raw = false;                      // `path` describes a heightmap that has no header.
  bool remote = false, service = false;  // On a server, and a WMS or WMTS at that.
  std::shared_ptr<const void> owner;     // Keeps `path` valid.
};

struct Listing {
  std::vector<Candidate> candidates;  // In order of name.
  bool collection = false;            // A folder or a zip, which may hold other things too.
};

// The input itself, or what it holds apart from sidecars and documents.
[[nodiscard]] Result<Listing> listInput(const std::string& input, const WarningSink& warn);

}  // namespace tellurion
