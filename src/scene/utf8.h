#pragma once

#include <string>
#include <string_view>

namespace tellurion {

bool isUtf8(std::string_view text);
// A scene may hold bytes of another encoding, and other formats may not. They become question
// marks.
std::string asUtf8(std::string_view text);

}  // namespace tellurion
