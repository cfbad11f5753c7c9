// Two-line element sets, each with or without a line before it for its name.
#pragma once

#include <functional>

#include "astro/satellites/elements.h"

namespace tellurion::astro {

// Hears of a set that is left out. Lines count from 1, and `reason` names the satellite.
using BadElementsSink = std::function<void(int line, const std::string& reason)>;

// Whether a line of the text starts like the first line of a set.
bool holdsTle(std::string_view text);

// Blank lines, and lines that start with #, are passed over. A set may lack its checksums.
std::vector<Satellite> satellitesInTle(std::string_view text, const BadElementsSink& bad);

}  // namespace tellurion::astro
