// Google Earth takes names, descriptions and data for HTML.
#pragma once

#include <string>
#include <string_view>

namespace tellurion {

// Text that HTML would show as it is stays so, because most programs do not take it for HTML.
std::string htmlOf(std::string_view text);

// The inverse of htmlOf.
std::string withoutEntities(std::string_view html);

// What a reader would see, with the addresses of links.
std::string textOfHtml(std::string_view html);

}  // namespace tellurion
