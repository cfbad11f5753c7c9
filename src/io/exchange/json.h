// The little of JSON that does not need simdjson.h, which takes seconds to compile.
#pragma once

#include <string>
#include <string_view>

namespace tellurion {

bool isJsonValue(std::string_view text);

void appendJsonString(std::string& json, std::string_view text);

}  // namespace tellurion
