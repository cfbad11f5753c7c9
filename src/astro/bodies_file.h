// Bodies as text: a [Name] line for each, and then its `key = value` lines. docs/solar-system.md
// lists the keys.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "astro/celestial_body.h"
#include "base/result.h"

namespace tellurion::astro {

// A body that is among `known` starts with what it has there. `path` names the text in messages,
// and maps are found from its folder.
[[nodiscard]] Result<std::vector<CelestialBody>> parseBodies(std::string_view text,
                                                             const std::filesystem::path& path,
                                                             std::span<const CelestialBody> known);

[[nodiscard]] Result<std::vector<CelestialBody>> readBodies(const std::filesystem::path& path,
                                                            std::span<const CelestialBody> known);

// The same text, with each path of a `map` replaced.
std::string withMapsRenamed(std::string_view text,
                            const std::function<std::string(std::string_view)>& rename);

// As files spell it.
std::string_view nameOf(CelestialBody::Kind kind);

}  // namespace tellurion::astro
