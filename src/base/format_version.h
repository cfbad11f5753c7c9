// What the readers and writers of Tellurion's own files share. docs/architecture.md has the rule.
#pragma once

#include <filesystem>

#include "base/result.h"

namespace tellurion {

// Such a file may hold what this build would drop, so it is neither read nor replaced.
[[nodiscard]] inline tl::unexpected<Error> fromNewerVersion(const std::filesystem::path& file,
                                                            double version, int known) {
  return fail(ErrorKind::kInvalid,
              "{}: its format is version {}, and this Tellurion reads up to {}, so it is left as "
              "it is. Use a newer Tellurion, or another file.",
              file.string(), version, known);
}

}  // namespace tellurion
