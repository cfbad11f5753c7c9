// Messages on standard error.
#pragma once

#include <string>

#include "base/result.h"

namespace tellurion {

// Returns the exit status: 2 for bad usage, otherwise 1.
int reportError(const Error& error);

// A WarningSink.
void reportWarning(const std::string& message);

}  // namespace tellurion
