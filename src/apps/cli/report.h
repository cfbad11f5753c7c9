// Messages on standard error.
#pragma once

#include <string>

#include "base/result.h"

namespace tellurion {

// Without control characters, by which text from a file could command the terminal.
std::string printable(std::string text);

// Returns the exit status: 2 for bad usage, otherwise 1.
int reportError(const Error& error);

// A WarningSink.
void reportWarning(const std::string& message);

}  // namespace tellurion
