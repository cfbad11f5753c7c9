#pragma once

#include "io/models/model_file.h"

namespace tellurion {

// What reading a model gave, and the state of its files at the time.
class LoadedModel {
 public:
  explicit LoadedModel(const std::filesystem::path& path);

  const Result<ModelFile>& file() const { return file_; }
  // Whether none of its files has changed, come or gone since.
  bool isCurrent() const;

 private:
  struct Stamp {
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    std::uintmax_t size;
    bool operator==(const Stamp&) const = default;
  };
  static Stamp stampOf(const std::filesystem::path& path);

  std::vector<Stamp> stamps_;
  Result<ModelFile> file_;
};

// kForTheView holds a reading until the next call that does not ask for that.
enum class Keep : bool { kWhileUsed, kForTheView };

// Reads the file, unless someone still holds a current reading of it: framing, the view and an
// export share one. Any thread may call it.
std::shared_ptr<const LoadedModel> loadModel(const std::string& file, Keep keep = Keep::kWhileUsed);

// Null if it could not be read. It keeps `loaded` alive.
std::shared_ptr<const assets::Model> modelOf(const std::shared_ptr<const LoadedModel>& loaded);

}  // namespace tellurion
