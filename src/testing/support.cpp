#include "testing/support.h"

#include <cstdlib>
#include <random>

namespace tellurion {

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() /
            fmt::format("tellurion-test-{:08x}", std::random_device()())) {
  std::filesystem::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path testData(const std::filesystem::path& name) {
  const char* chosen = std::getenv("TELLURION_TEST_DATA");
  return (chosen != nullptr ? chosen : TELLURION_DEFAULT_TEST_DATA) / name;
}

}  // namespace tellurion
