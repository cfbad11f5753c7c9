#include "live/cot/connection_package.h"

#include <algorithm>
#include <map>

#include "assets/table.h"
#include "base/text.h"
#include "base/wire.h"
#include "feeds/cot/manifest.h"
#include "feeds/tracker.h"
#include "feeds/xml_writing.h"
#include "io/zip_archive.h"

namespace tellurion::live {
namespace {

namespace fs = std::filesystem;

// TAK's customary one. It guards nothing, as the package must state it.
constexpr const char* kPassword = "atakatak";
constexpr const char* kPreferences = "config.pref";  // The name that iTAK looks for.
constexpr std::uint64_t kLargestEntry = 1 << 20;

std::string preferencesOf(const TakConnection& connection, const std::string& own,
                          const std::string& trusted) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("preferences"), group;
  const auto begin = [&](const char* name) {
    group = root.append_child("preference");
    addAttribute(group, "version", "1");
    addAttribute(group, "name", name);
  };
  const auto add = [&](const std::string& key, const std::string& value,
                       const std::string& type = "String") {
    const pugi::xml_node entry = addText(group, "entry", value);
    addAttribute(entry, "key", key);
    addAttribute(entry, "class", "class java.lang." + type);
  };
  const auto addStores = [&](const std::string& suffix) {
    add("caLocation" + suffix, "cert/" + trusted);
    add("caPassword" + suffix, kPassword);
    add("certificateLocation" + suffix, "cert/" + own);
    add("clientPassword" + suffix, kPassword);
  };
  begin("cot_streams");
  add("count", "1", "Integer");
  add("description0", "Tellurion " + connection.host);
  add("enabled0", "true", "Boolean");
  add("connectString0", fmt::format("{}:{}:ssl", connection.host, connection.port));
  addStores("0");
  // iTAK and older ATAKs read them only here.
  begin("com.atakmap.app_preferences");
  add("displayServerConnectionWidget", "true", "Boolean");
  addStores("");
  std::string text(kXmlDeclaration);
  moveToText(root, text);
  return text;
}

// Wherever it lies in the archive. Nothing outside it is ever opened.
Result<std::string> entryNamed(ZipReader& archive,
                               const std::function<bool(const fs::path&)>& matches) {
  for (const std::string& name : archive.names()) {
    if (!name.starts_with("__MACOSX/") && matches(name) &&
        archive.factsOf(name).bytes <= kLargestEntry)
      return archive.read(name);
  }
  return fail(ErrorKind::kMissing, "its preferences or a certificate that they name is missing");
}

Result<TakConnection> connectionIn(ZipReader& archive, const Tls& tls) {
  const auto text =
      entryNamed(archive, [](const fs::path& name) { return extensionOf(name) == ".pref"; });
  if (!text) return failure(text);
  pugi::xml_document document;
  document.load_buffer(text->data(), text->size());
  std::map<std::string, std::string> entries;
  for (const pugi::xml_node group : document.child("preferences")) {
    for (const pugi::xml_node entry : group)
      entries[entry.attribute("key").value()] = trimmed(entry.child_value());
  }
  std::string_view address = entries["connectString0"];
  TakConnection connection{std::string(takeField(address, ':'))};
  connection.port = numberIn<std::uint16_t>(takeField(address, ':')).value_or(0);
  if (connection.host.empty() || connection.port == 0 || address != "ssl")
    return fail(ErrorKind::kInvalid, "it names no server that uses TLS");

  const auto entry = [&](const std::string& key) {
    return entries[entries.contains(key + "0") ? key + "0" : key];
  };
  const auto store = [&](const std::string& location, const std::string& password) {
    return entryNamed(archive,
                      [&](const fs::path& name) {
                        return name.filename() == fs::path(entry(location)).filename() &&
                               name.has_filename();
                      })
        .and_then([&](const std::string& file) { return tls.fromPkcs12(file, entry(password)); });
  };
  const auto identity = store("certificateLocation", "clientPassword"),
             trusted = store("caLocation", "caPassword");
  if (!identity || !trusted) return failure(identity ? trusted : identity);
  connection.identity = *identity;
  connection.authority = *trusted;
  return connection;
}

}  // namespace

Result<Bytes> connectionPackageOf(const TakConnection& connection, const std::string& name) {
  const auto tls = Tls::load();
  if (!tls) return failure(tls);
  const auto own = (*tls)->toPkcs12(connection.identity, connection.authority, name, kPassword);
  const auto trusted = (*tls)->toPkcs12({}, connection.authority, "authority", kPassword);
  if (!own || !trusted) return failure(own ? trusted : own);
  // A phone keeps every server's files in one folder.
  const std::string stem =
      fmt::format("tellurion-{:08x}", feeds::idOf(connection.authority).value & UINT32_MAX);
  const std::vector<feeds::cot::PackageEntry> entries{
      {kPreferences}, {stem + "-client.p12"}, {stem + "-truststore.p12"}};
  const std::string preferences = preferencesOf(connection, entries[1].path, entries[2].path);
  const std::string manifest = feeds::cot::manifestOf(stem + '-' + name, entries, true);
  return zipped({{feeds::cot::kManifestPath, bytesIn(manifest)},
                 {entries[0].path, bytesIn(preferences)},
                 {entries[1].path, bytesIn(*own)},
                 {entries[2].path, bytesIn(*trusted)}});
}

Result<TakConnection> readConnectionPackage(const fs::path& file) {
  const auto tls = Tls::load();
  if (!tls) return failure(tls);
  const auto archive = ZipReader::open(file);
  if (!archive) return failure(archive);
  auto connection = connectionIn(**archive, **tls);
  if (connection) return connection;
  return fail(ErrorKind::kInvalid,
              "{}: it is not a TAK connection package that can be used: {}. Ask the server's owner "
              "for one with a client certificate in it.",
              file.string(), connection.error().message);
}

}  // namespace tellurion::live
