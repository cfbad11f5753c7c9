// Files of satellites' elements: TLE, and OMM as CSV or JSON. They are told apart by their content.
#pragma once

#include <array>
#include <filesystem>

#include "astro/satellites/elements.h"
#include "io/tables/skips.h"

namespace tellurion {

inline constexpr std::array<std::string_view, 3> kElementsExtensions{".tle", ".3le", ".2le"};

// Whether a text, or the start of one, is of these.
bool holdsElements(std::string_view text);

// The same of a file, by its start.
bool fileHoldsElements(const std::filesystem::path& file);

// Whether it holds them, or has an extension that only they have.
bool isElementsFile(const std::filesystem::path& file);

// `name` is the file's, for errors. `skips` hears of each set that is damaged.
[[nodiscard]] Result<std::vector<astro::Satellite>> satellitesIn(std::string text,
                                                                 const std::string& name,
                                                                 Skips& skips);

// `warn` hears of the sets that are damaged. If all are, the first is the error.
[[nodiscard]] Result<std::vector<astro::Satellite>> readSatellites(
    const std::filesystem::path& file, const WarningSink& warn);

}  // namespace tellurion
