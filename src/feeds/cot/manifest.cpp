#include "feeds/cot/manifest.h"

#include "feeds/tracker.h"
#include "feeds/xml_writing.h"
#include "scene/hex.h"

namespace tellurion::feeds::cot {
namespace {

void addParameter(pugi::xml_node parent, std::string_view name, std::string_view value) {
  const pugi::xml_node parameter = parent.append_child("Parameter");
  addAttribute(parameter, "name", name);
  addAttribute(parameter, "value", value);
}

}  // namespace

std::string manifestOf(std::string_view name, std::span<const PackageEntry> entries,
                       bool transient) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("MissionPackageManifest");
  addAttribute(root, "version", "2");
  const pugi::xml_node configuration = root.append_child("Configuration");
  // So a later package of the same name takes the place of this one.
  addParameter(configuration, "uid", "tellurion-" + scene::idText(idOf(name)));
  addParameter(configuration, "name", name);
  addParameter(configuration, "onReceiveImport", "true");
  addParameter(configuration, "onReceiveDelete", transient ? "true" : "false");
  pugi::xml_node contents = root.append_child("Contents");
  for (const PackageEntry& entry : entries) {
    const pugi::xml_node content = contents.append_child("Content");
    addAttribute(content, "ignore", "false");
    addAttribute(content, "zipEntry", entry.path);
    if (!entry.uid.empty()) addParameter(content, "uid", entry.uid);
  }
  std::string text(kXmlDeclaration);
  moveToText(root, text);
  return text;
}

}  // namespace tellurion::feeds::cot
