#include "base/system.h"

#include <dlfcn.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <sstream>
#include <system_error>

#include "base/huge_pages.h"
#include "base/installation.h"

namespace tellurion {
namespace {

Milliseconds readClock(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Result<void*> loaded(void* address) {
  if (address != nullptr) return address;
  return fail(ErrorKind::kUnavailable,
              "A part of Tellurion cannot be loaded: {}. Install or build it again.", dlerror());
}

}  // namespace

std::filesystem::path dataDirectory() {
  const char* chosen = std::getenv("TELLURION_DATA");
  return chosen != nullptr ? chosen : sharedDirectory();
}

std::filesystem::path programDirectory() {
  return installationDirectory() / "bin";
}

Error replaceProcess(const std::filesystem::path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(program.c_str(), pointers.data());
  return {ErrorKind::kUnavailable, fmt::format("{}: cannot be started: {}.", program.string(),
                                               std::generic_category().message(errno))};
}

Result<void*> loadLibrary(const std::filesystem::path& library) {
  return loaded(dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL));
}

Result<void*> loadSymbol(const std::filesystem::path& library, const char* symbol) {
  return loadLibrary(library).and_then([&](void* handle) { return loaded(dlsym(handle, symbol)); });
}

bool hasDisplay() {
  const auto isSet = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return isSet("DISPLAY") || isSet("WAYLAND_DISPLAY");
}

bool isTerminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0;
}

int usableProcessors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Milliseconds timeSinceProcessStart() {
  // proc(5): field 22 is the start in ticks since boot. Field 2, in brackets, may hold spaces.
  std::string line;
  std::getline(std::ifstream("/proc/self/stat"), line);
  std::istringstream fields(line.substr(line.rfind(')') + 1));
  std::string skipped;
  for (int field = 3; field < 22; ++field) fields >> skipped;
  double ticks = 0;
  fields >> ticks;
  return readClock(CLOCK_BOOTTIME) -
         Milliseconds(1000 * ticks / static_cast<double>(sysconf(_SC_CLK_TCK)));
}

Milliseconds threadCpuTime() {
  return readClock(CLOCK_THREAD_CPUTIME_ID);
}

double peakResidentMebibytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

void releaseFreeMemory() {
  malloc_trim(0);
}

void prepareForBulkWork() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 24 << 20);
  std::signal(SIGXFSZ, SIG_IGN);
}

void preferHugePages(void* start, std::size_t bytes) {
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr) {
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
  }
}

bool flushToDisk(std::FILE* file) {
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
}

}  // namespace tellurion
