// The lines of JSON that gpsd sends. Only its fixes, of the class TPV, tell anything here.
#pragma once

#include "feeds/formats.h"
#include "feeds/lines/line.h"

namespace tellurion::feeds {

bool isFromGpsd(std::string_view line);

Outcome decodeGpsd(std::string_view line, const DecoderOptions& options, StreamClock& clock,
                   std::vector<Report>& reports);

}  // namespace tellurion::feeds
