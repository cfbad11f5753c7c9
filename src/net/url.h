#pragma once

#include <string>
#include <string_view>

namespace tellurion {

// Whether it starts with http:// or https://.
bool isUrl(std::string_view text);

// In lower case, without user or port.
std::string hostOf(std::string_view url);

// Without what may be a secret: the user and password, the query, and any long token in the path.
// Use it wherever an address is shown or stored.
std::string withoutKeys(std::string_view url);

// Whether the host's terms allow its tiles to be viewed, but not downloaded in bulk.
bool forbidsBulkUse(std::string_view url);

}  // namespace tellurion
