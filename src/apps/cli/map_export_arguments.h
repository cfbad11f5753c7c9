#pragma once

#include "apps/cli/print_arguments.h"
#include "engine/map_export_job.h"

namespace tellurion {

// The options of a command whose output may be the drawn map as MBTiles or PDF.
class MapExportArguments {
 public:
  static bool suits(const std::filesystem::path& output);

  void declare(Options& options);

  // Fails if one of them was given for another kind of output.
  Result<> check(const std::filesystem::path& output) const;

  // Whether the world must be opened for bulk reading.
  bool readsInBulk(const std::filesystem::path& output) const;

  Result<Printout> run(const World& world, const Picture& picture,
                       const std::filesystem::path& output) const;

 private:
  MapExportRequest request_;
  PrintArguments print_;
};

}  // namespace tellurion
