#include "apps/cli/command.h"
#include "apps/cli/report.h"
#include "base/heaps.h"
#include "base/interruption.h"

int main(int argc, char** argv) {
  using tellurion::ErrorKind;
  tellurion::surviveFileSizeLimit();
  tellurion::shareHeapsAmongThreads();
  try {
    return tellurion::runCommand({argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    return tellurion::reportError({ErrorKind::kUnavailable, "There is not enough memory."});
  } catch (const std::exception& error) {
    return tellurion::reportError({ErrorKind::kUnavailable, error.what()});
  }
}
