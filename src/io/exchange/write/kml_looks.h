#pragma once

#include "feeds/xml_writing.h"
#include "io/exchange/write/exporter.h"
#include "io/zip_archive.h"

namespace tellurion {

std::string kmlColourOf(Rgba colour);

// The shared styles of a KML document, and its pictures: files of a KMZ, or else data URIs.
class KmlLooks {
 public:
  KmlLooks(const scene::Images& images, bool zipped) : images_(images), zipped_(zipped) {}

  const std::string& styleUrlOf(const Outgoing& feature);
  std::string linkTo(std::string_view imageKey);  // Empty if the scene lacks it.

  const std::string& styles() const { return styles_; }
  std::vector<ZipEntry> pictures() const;

 private:
  void addIcon(pugi::xml_node style, const scene::Item& item);

  const scene::Images& images_;
  bool zipped_;
  pugi::xml_document document_;
  std::unordered_map<std::string, std::string> urls_;  // By all that makes a style.
  std::string key_, styles_;
  std::map<std::string, std::shared_ptr<const Bytes>> files_;
};

}  // namespace tellurion
