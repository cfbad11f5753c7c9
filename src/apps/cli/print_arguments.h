#pragma once

#include "apps/cli/command.h"
#include "engine/print/print_job.h"
#include "engine/stated_position.h"

namespace tellurion {

// The options of a command whose output may be map sheets as PDF.
class PrintArguments {
 public:
  static bool suits(const std::filesystem::path& output);

  void declare(Options& options);

  // Fails if one of them was given for another kind of output.
  Result<> check(const std::filesystem::path& output) const;

  bool readsInBulk() const { return request_.perSector; }

  Result<Printout> run(const World& world, const Picture& picture,
                       const std::optional<Bounds>& bounds,
                       const std::filesystem::path& output) const;

 private:
  PrintRequest request_;
  std::optional<StatedPosition> centre_;
  std::string firstGiven_;
};

}  // namespace tellurion
