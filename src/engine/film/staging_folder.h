#pragma once

#include "base/new_file.h"

namespace tellurion {

// A hidden folder beside an output, for its parts until all are made. It goes with this object.
class StagingFolder {
 public:
  explicit StagingFolder(std::filesystem::path output)
      : output_(std::move(output)), path_(partialBeside(output_)) {}
  ~StagingFolder() {
    std::error_code ignored;
    if (made_) std::filesystem::remove_all(path_, ignored);
  }
  StagingFolder(const StagingFolder&) = delete;
  StagingFolder& operator=(const StagingFolder&) = delete;

  [[nodiscard]] Result<> make() {
    std::error_code cause;
    made_ = std::filesystem::create_directory(path_, cause);
    if (!made_)
      return cannotWrite(output_, cause ? cause : make_error_code(std::errc::file_exists));
    return {};
  }

  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

  // With the output's name in place of that of a part, which the user never sees.
  Error renamed(Error fault) const {
    if (fault.message.starts_with(path_.string()))
      fault.message.replace(0, fault.message.find(": ", path_.string().size()), output_.string());
    return fault;
  }

 private:
  std::filesystem::path output_, path_;
  bool made_ = false;
};

}  // namespace tellurion
