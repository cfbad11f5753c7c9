#include "io/zip_archive.h"

#include "io/plugin_entry.h"

namespace tellurion {

Result<std::unique_ptr<ZipReader>> ZipReader::open(const std::filesystem::path& path) {
  return fromPlugin<decltype(open)>("tellurionOpenZip", "zip").and_then([&](auto function) {
    return function(path);
  });
}

Result<Bytes> zipped(const std::vector<ZipEntry>& entries) {
  return fromPlugin<decltype(zipped)>("tellurionZipped", "zip").and_then([&](auto function) {
    return function(entries);
  });
}

Result<> zipFiles(const std::map<std::string, std::filesystem::path>& files,
                  const std::filesystem::path& path, const std::filesystem::path& output,
                  const std::stop_token& stop) {
  return fromPlugin<decltype(zipFiles)>("tellurionZipFiles", "zip").and_then([&](auto function) {
    return function(files, path, output, stop);
  });
}

}  // namespace tellurion
