#pragma once

#include "io/exchange/read/importer.h"
#include "io/zip_archive.h"

namespace tellurion {

// The pictures that a document names: inside it, in its archive, or in its folder. Never any other.
class Pictures {
 public:
  // `folder` is the document's, in the archive.
  explicit Pictures(Importer& importer, ZipReader* archive = nullptr,
                    std::filesystem::path folder = {})
      : importer_(importer), archive_(archive), folder_(std::move(folder)) {}

  // As Item::symbol has it. Empty, with a note, if there is no such picture.
  const std::string& symbol(std::string_view link);

  // A key of the importer's images. Errors state the cause.
  [[nodiscard]] Result<std::string> groundImage(std::string_view link);

 private:
  Result<Bytes> load(std::string_view link) const;

  Importer& importer_;
  ZipReader* archive_;
  std::filesystem::path folder_;
  std::map<std::string, std::string, std::less<>> symbols_;
  bool toldOfRemote_ = false;
};

// A KML document in an archive, with the pictures and models that lie there too.
Result<> readKmlIn(Importer& importer, ZipReader& archive, const std::string& entry);

}  // namespace tellurion
