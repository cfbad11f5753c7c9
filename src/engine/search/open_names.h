// OS Open Names, the Ordnance Survey's gazetteer of Great Britain, in its CSV form.
#pragma once

#include <stop_token>

#include "io/tables/skips.h"
#include "places/place.h"

namespace tellurion {

// Adds to `places`. False if `text` is not Open Names, which comes with or without its header.
bool readOpenNames(std::string_view text, Skips& skips, const std::stop_token& stop,
                   std::vector<Place>& places);

}  // namespace tellurion
