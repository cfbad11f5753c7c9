#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "io/zip_archive.h"

namespace tellurion {

// It holds a folder for the models of each archive and data URI. Empty if the user has no cache.
std::filesystem::path unpackedModelsFolder();

// The model files that a document names, by paths from it, or holds as data URIs.
class ModelLinks {
 public:
  ModelLinks(const std::filesystem::path& document, WarningSink note);

  // They are in this archive, from that folder of it. The first link unpacks it into the cache.
  void setArchive(ZipReader* archive, std::filesystem::path folder);

  // An absolute path. Empty if the text names no glTF or OBJ file that may be opened.
  const std::string& fileOf(std::string_view link);

 private:
  Result<std::filesystem::path> find(std::string link);
  Result<std::filesystem::path> unpack();

  std::filesystem::path folder_;
  WarningSink note_;
  ZipReader* archive_ = nullptr;
  std::filesystem::path inArchive_;
  std::optional<Result<std::filesystem::path>> unpacked_;
  std::map<std::string, std::string, std::less<>> files_;
  bool metForeign_ = false;
};

}  // namespace tellurion
