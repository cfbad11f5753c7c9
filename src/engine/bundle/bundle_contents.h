#pragma once

#include <map>
#include <set>

#include "engine/film/staging_folder.h"

namespace tellurion {

// The files that go into a bundle, under names that tell nothing of where they were, and that
// differ on any file system.
class BundleContents {
 public:
  enum class Naming : std::uint8_t {
    kOwn,    // As far as every system allows, since scripts know a file by its name.
    kPlain,  // It needs no quoting in a URI or in an OBJ file.
  };

  // For what has to be made or rewritten. It must outlast this.
  explicit BundleContents(const StagingFolder& scratch) : scratch_(scratch) {}

  // Returns its name in `folder`, which is the same for the same file. Unless addText takes that
  // name, the file goes in as it is.
  std::string add(std::string_view folder, const std::filesystem::path& file, Naming naming);
  // Returns `name`, which the caller knows to be unused.
  std::string addAs(std::string name, const std::filesystem::path& file);
  [[nodiscard]] Result<> addText(const std::string& name, std::string_view text);

  // A new path at each call.
  std::filesystem::path scratchFile(std::string_view extension);

  // By their names.
  const std::map<std::string, std::filesystem::path>& files() const { return files_; }

 private:
  std::string unusedName(std::string_view folder, const std::filesystem::path& file, Naming naming);

  const StagingFolder& scratch_;
  int scratchFiles_ = 0;
  std::set<std::string> taken_;  // In lower case.
  std::map<std::filesystem::path, std::string> names_;
  std::map<std::string, std::filesystem::path> files_;
};

}  // namespace tellurion
