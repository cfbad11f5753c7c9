// The folders that bundles are unpacked into, in the user's cache.
#pragma once

#include <optional>

#include "io/zip_archive.h"

namespace tellurion {

// The folder that holds the named entries of this state of `bundle`, which are unpacked unless they
// are there already. It is not tidied away while this process runs. The names have been checked.
[[nodiscard]] Result<std::filesystem::path> unpack(const std::filesystem::path& bundle,
                                                   ZipReader& zip,
                                                   const std::vector<std::string>& names);

// The folder of the unpacked bundle that a file is in, if it is in one.
std::optional<std::filesystem::path> unpackedFolderOf(const std::filesystem::path& file);

}  // namespace tellurion
