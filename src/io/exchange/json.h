// The little of JSON that does not need simdjson.h, which takes seconds to compile.
#pragma once

#include <string>
#include <string_view>

namespace tellurion {

bool isUtf8(std::string_view text);
// A scene may hold bytes of another encoding, and JSON and XML may not. They become question marks.
std::string asUtf8(std::string_view text);

bool isJsonValue(std::string_view text);

void appendJsonString(std::string& json, std::string_view text);

}  // namespace tellurion
