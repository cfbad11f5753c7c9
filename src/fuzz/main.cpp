// libFuzzer's entry. TELLURION_FUZZ names the target, whose seeds go into the first folder given.
// Without it, the targets are listed.
#include <fmt/core.h>

#include "fuzz/target.h"
#include "testing/support.h"

namespace {

using namespace tellurion;

const fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const char* name = std::getenv("TELLURION_FUZZ");
  for (const fuzz::Target& target : fuzz::allTargets()) {
    if (name == nullptr) fmt::print("{}\n", target.name);
    if (name != nullptr && target.name == name) chosen = &target;
  }
  if (chosen == nullptr) std::exit(name == nullptr ? 0 : 2);
  if (*argc < 2 || !std::filesystem::is_directory((*argv)[1])) return 0;
  for (std::size_t i = 0; i < chosen->seeds.size(); ++i) {
    if (!writeFileAtomically(fmt::format("{}/seed-{}", (*argv)[1], i), chosen->seeds[i]))
      std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->read({data, size});
  return 0;
}
