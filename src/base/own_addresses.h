#pragma once

#include <string>
#include <vector>

namespace tellurion {

// The IPv4 addresses of this machine's interfaces that are up, but for loopback. Nothing is sent.
std::vector<std::string> ownAddresses();

}  // namespace tellurion
