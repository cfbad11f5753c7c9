// CCSDS Orbit Mean-Elements Messages, one to a row or an object, with the standard's keywords.
#pragma once

#include "astro/satellites/elements.h"
#include "io/tables/skips.h"

namespace tellurion {

// By the start of a text.
bool holdsOmmTable(std::string_view text);
bool holdsOmmJson(std::string_view text);

std::vector<astro::Satellite> satellitesInOmmTable(std::string_view text, Skips& skips);
[[nodiscard]] Result<std::vector<astro::Satellite>> satellitesInOmmJson(std::string text,
                                                                        const std::string& name,
                                                                        Skips& skips);

}  // namespace tellurion
