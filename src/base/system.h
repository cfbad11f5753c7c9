// Everything that is particular to one operating system.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

#include "base/clock.h"
#include "base/result.h"

namespace tellurion {

// The built-in data: $TELLURION_DATA if set, or else the installation's share/tellurion.
std::filesystem::path dataDirectory();

// The folder of Tellurion's programs.
std::filesystem::path programDirectory();

// Runs `program` in place of this process. Returns only if that fails.
Error replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments);

// A shared library, which stays loaded, and the address of a symbol in one.
[[nodiscard]] Result<void*> loadLibrary(const std::filesystem::path& library);
[[nodiscard]] Result<void*> loadSymbol(const std::filesystem::path& library, const char* symbol);

// Whether a window could be opened.
bool hasDisplay();

bool isTerminal(std::FILE* stream);

// The processors that this process may use: fewer than the machine has under taskset or Slurm.
int usableProcessors();

// Includes dynamic linking. Overstates by up to one scheduler tick, 10 ms.
Milliseconds timeSinceProcessStart();

// Processor time that the calling thread has used.
Milliseconds threadCpuTime();

double peakResidentMebibytes();

// Hands the allocator's spare pages back to the system. It takes a few milliseconds.
void releaseFreeMemory();

// For a job that allocates and frees large buffers all the time: the allocator keeps them, rather
// than have the system clear new pages. A limit on file size becomes an error, and not a signal.
void prepareForBulkWork();

// Sets errno on failure.
bool flushToDisk(std::FILE* file);

}  // namespace tellurion
