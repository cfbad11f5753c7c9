#pragma once

#include <cstddef>

namespace tellurion {

// For large memory that has not been touched yet, and will all be: it then takes a 500th of the
// page faults.
void preferHugePages(void* start, std::size_t bytes);

}  // namespace tellurion
