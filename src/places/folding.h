#pragma once

#include <string>
#include <string_view>

namespace tellurion {

// For matching UTF-8 as people type it: lower case, without accents, and with special letters
// spelt plainly. "Łódź" gives "lodz", "Straße" "strasse". Bytes that are not UTF-8 are dropped.
std::string folded(std::string_view text);

}  // namespace tellurion
