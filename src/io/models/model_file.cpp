#include "io/models/model_file.h"

#include "io/plugin_entry.h"

namespace tellurion {

Result<ModelFile> readModel(const std::filesystem::path& path, const ModelReading& reading) {
  return fromPlugin<decltype(readModel)>("tellurionReadModel", "models")
      .and_then([&](auto function) { return function(path, reading); });
}

Result<std::vector<std::filesystem::path>> filesOfModel(const std::filesystem::path& path,
                                                        const std::filesystem::path& within) {
  return readModel(path, {.within = within, .listsOnly = true}).map([](ModelFile read) {
    return std::move(read.files);
  });
}

}  // namespace tellurion
