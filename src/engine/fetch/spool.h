#pragma once

#include <filesystem>
#include <string>

#include "base/files.h"

namespace tellurion {

// One source's downloads, waiting beside the pack until all have arrived. Each piece is a file that
// is whole and has been checked, so that a later run can carry on. Any thread may call it.
class Spool {
 public:
  // Writes nothing yet.
  Spool(const std::filesystem::path& pack, const std::string& source);

  // Holds the spools of all sources.
  static std::filesystem::path rootFor(const std::filesystem::path& pack);

  std::filesystem::path pieces() const { return folder_ / "pieces"; }
  std::filesystem::path scratch(const std::string& name) const { return folder_ / name; }

  // Whether it has arrived, or the server has said that there is no such piece.
  bool settled(const std::string& piece) const;

  // `check` is given the file before that takes its name.
  using Check = std::function<Result<>(const std::filesystem::path&)>;
  [[nodiscard]] Result<> put(const std::string& piece, ByteSpan bytes,
                             const Check& check = {}) const;
  [[nodiscard]] Result<> markAbsent(const std::string& piece) const;

  // Drops what an abandoned fetch of another area left. Says whether any piece remains.
  bool keepOnly(std::span<const std::string> wanted) const;

  void remove() const;

 private:
  std::filesystem::path folder_;
};

}  // namespace tellurion
