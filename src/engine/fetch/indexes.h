// The JSON documents that sources publish. catalogue.cpp reads them, as it has the parser.
#pragma once

#include <optional>
#include <string>

#include "base/files.h"

namespace tellurion {

// From [{"key": "20260730.pmtiles"}, …].
std::optional<std::string> newestBuildIn(ByteSpan index);

// From {"items": [{"name": "6-33-22.pmtiles"}, …]}.
std::optional<std::vector<std::string>> archivesIn(ByteSpan index);

bool isJson(ByteSpan bytes);

}  // namespace tellurion
