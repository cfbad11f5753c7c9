#pragma once

#include <optional>
#include <stdexcept>

#include <algorithm>
#include "io/models/model_file.h"

namespace tellurion::models {

// Ends the reading of a broken model. It states the cause, and readModel adds the file's name.
struct Broken : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Broken(fmt::format(format, std::forward<Args>(args)...));
}

// A model's way to the files around it, which notes in `read` all that it finds and misses.
class ModelSource {
 public:
  ModelSource(ModelReading reading, ModelFile& read) : reading_(std::move(reading)), read_(read) {}

  const std::filesystem::path& path() const { return read_.files.front(); }
  bool listsOnly() const { return reading_.listsOnly; }

  // The file that `referrer` means by a name, as another system may have written it: with
  // backslashes, in the wrong case, or with folders that exist only there.
  std::optional<std::filesystem::path> find(std::string name,
                                            const std::filesystem::path& referrer);

  // Of a regular file, within the limit for a document. Errors name the file.
  [[nodiscard]] static Result<Bytes> bytesOf(const std::filesystem::path& file);

  // It adds the model's name, and drops a repeat.
  void warn(std::string_view warning);

  // Counts vertices, indices and the like against the limit, before memory is taken for them: a
  // small file can ask for any number.
  void spend(std::size_t count, std::size_t bytesEach);

 private:
  void confine(const std::filesystem::path& file, const std::string& name) const;

  ModelReading reading_;
  ModelFile& read_;
  std::size_t spent_ = 0;
};

}  // namespace tellurion::models
