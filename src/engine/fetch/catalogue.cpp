#include "engine/fetch/catalogue.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <set>

#include "base/files.h"
#include "base/system.h"
#include "base/user_folders.h"
#include "engine/fetch/indexes.h"
#include "net/url.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using Document = nlohmann::ordered_json;

constexpr std::array<std::string_view, 5> kContents{"elevation", "imagery", "map", "places",
                                                    "satellites"};
constexpr std::array<std::string_view, 5> kTypes{"cells", "tiles", "pmtiles", "geonames", "omm"};
constexpr int kDeepestNesting = 128;

// Discarded if it is malformed.
Document documentIn(ByteSpan bytes) {
  const auto shallow = [](int depth, Document::parse_event_t, const Document&) {
    return depth <= kDeepestNesting;
  };
  return Document::parse(bytes.begin(), bytes.end(), shallow, /*allow_exceptions=*/false);
}

// Takes an entry's fields, and keeps the first fault.
class Fields {
 public:
  explicit Fields(const Document& entry) : entry_(entry) {}

  void expect(bool condition, const std::string& otherwise) {
    if (!condition && fault.empty()) fault = otherwise;
  }
  void text(const char* name, std::string& target) {
    if (take(name, &Document::is_string, "text")) target = entry_[name];
  }
  void flag(const char* name, bool& target) {
    if (take(name, &Document::is_boolean, "true or false")) target = entry_[name];
  }
  void address(const char* name, std::string& target) {
    text(name, target);
    expect(target.empty() || isUrl(target),
           fmt::format("\"{}\" must start with https:// or http://", name));
  }
  void number(const char* name, std::uint32_t& target, std::uint32_t least, std::uint32_t most) {
    const std::string wanted = fmt::format("a whole number from {} to {}", least, most);
    if (!take(name, &Document::is_number_unsigned, wanted)) return;
    const std::uint64_t value = entry_[name];
    expect(value >= least && value <= most, fmt::format("\"{}\" must be {}", name, wanted));
    target = static_cast<std::uint32_t>(value);
  }
  template <class Choice>
  void choice(const char* name, Choice& target, std::span<const std::string_view> names) {
    std::string word;
    text(name, word);
    const auto found = std::ranges::find(names, word);
    expect(found != names.end(),
           fmt::format("\"{}\" must be one of {}", name, fmt::join(names, ", ")));
    if (found != names.end()) target = static_cast<Choice>(found - names.begin());
  }
  void expectNoOthers() {
    for (const auto& field : entry_.items()) {
      expect(known_.contains(field.key()), fmt::format("there is no field \"{}\"", field.key()));
    }
  }

  std::string fault;

 private:
  bool take(const char* name, bool (Document::*isRight)() const, const std::string& wanted) {
    known_.insert(name);
    if (!entry_.contains(name)) return false;
    expect((entry_[name].*isRight)(), fmt::format("\"{}\" must be {}", name, wanted));
    return (entry_[name].*isRight)();
  }

  const Document& entry_;
  std::set<std::string> known_;
};

void checkSense(const Source& source, Fields& fields) {
  const auto has = [&](const char* mark) { return source.url.find(mark) != std::string::npos; };
  const auto inName = [](char c) {
    return (c >= 'a' && c <= 'z') || std::isdigit(c & 0xff) || c == '-';
  };
  fields.expect(!source.id.empty() && std::ranges::all_of(source.id, inName),
                "a name may have only small letters, digits and hyphens");
  fields.expect(!source.url.empty(), "\"url\" is missing");
  fields.expect(!source.licence.empty(), "\"licence\" is missing");
  fields.expect(!source.credit.empty(), "\"credit\" is missing");
  fields.expect(source.minZoom <= source.maxZoom, R"("min_zoom" is above "max_zoom")");
  fields.expect(source.tileSize == 256 || source.tileSize == 512,
                "\"tile_size\" must be 256 or 512");
  fields.expect(source.prefixes.empty() || source.prefixes.ends_with(':'),
                "each of the \"prefixes\" must end in a colon");
  fields.expect((source.type == SourceType::kGeoNames) == (source.content == Content::kPlaces),
                "the kind places and the type geonames go together");
  fields.expect((source.type == SourceType::kOmm) == (source.content == Content::kSatellites),
                "the kind satellites and the type omm go together");
  if (source.type == SourceType::kCells) {
    fields.expect(has("{lat}") && has("{lon}"), "\"url\" needs {lat} and {lon}");
    fields.expect(source.content != Content::kMap, "cells hold elevation or imagery");
  }
  if (source.type == SourceType::kTiles) {
    fields.expect(has("{z}") && has("{x}") && (has("{y}") || has("{-y}")),
                  "\"url\" needs {z}, {x} and {y}");
    fields.expect(source.maxZoom < kMaxLevel, "\"max_zoom\" is missing");
  }
  fields.expect(!source.indexUrl.empty() || (!has("{build}") && source.regionalUrl.empty()),
                "\"index\" is missing");
}

Result<Source> sourceOf(const std::string& id, const Document& entry, const fs::path& file) {
  Source source{.id = id, .title = id};
  Fields fields(entry);
  fields.expect(entry.is_object(), "it must be an object of fields");
  fields.text("title", source.title);
  fields.flag("default", source.byDefault);
  fields.choice("kind", source.content, kContents);
  fields.choice("type", source.type, kTypes);
  fields.address("url", source.url);
  fields.address("index", source.indexUrl);
  fields.address("regional_url", source.regionalUrl);
  fields.address("attribution_url", source.attributionUrl);
  fields.text("fallback", source.fallback);
  fields.text("prefixes", source.prefixes);
  fields.number("tile_size", source.tileSize, 256, 512);
  fields.number("min_zoom", source.minZoom, 0, kMaxLevel - 1);
  fields.number("max_zoom", source.maxZoom, 0, kMaxLevel - 1);
  fields.number("level", source.usualLevel, 0, kMaxLevel);
  fields.number("connections", source.connections, 1, 32);
  fields.flag("retries", source.retries);
  fields.number("requests_per_day", source.requestsPerDay, 1, 1'000'000'000);
  fields.text("licence", source.licence);
  fields.text("credit", source.credit);
  fields.text("terms", source.terms);
  fields.text("note", source.note);
  fields.expectNoOthers();
  checkSense(source, fields);
  if (fields.fault.empty()) return source;
  return fail(ErrorKind::kInvalid, "{}: source \"{}\": {}. docs/fetch.md lists the fields.",
              file.string(), id, fields.fault);
}

Result<Document> entriesIn(const fs::path& file) {
  const auto bytes = readFile(file);
  if (!bytes) return failure(bytes);
  if (const Document document = documentIn(*bytes); document.is_object()) {
    if (document.contains("sources") && document["sources"].is_object()) return document["sources"];
  }
  std::string cause = "it must be an object with an object \"sources\"";
  try {
    static_cast<void>(Document::parse(*bytes).type());
  } catch (const Document::exception& error) {
    const std::string_view what = error.what();
    cause = what.substr(what.find("] ") + 2);
  }
  return fail(ErrorKind::kInvalid, "{}: this is not a catalogue: {}. docs/fetch.md has an example.",
              file.string(), cause);
}

Result<Catalogue> catalogueOf(const Document& entries, const fs::path& file) {
  Catalogue catalogue;
  for (const auto& entry : entries.items()) {
    auto source = sourceOf(entry.key(), entry.value(), file);
    if (!source) return failure(source);
    (source->type == SourceType::kOmm ? catalogue.elementSources : catalogue.sources)
        .push_back(std::move(*source));
  }
  for (const Source& source : catalogue.sources) {
    const Source* link = &source;
    for (std::size_t steps = 0; !link->fallback.empty(); ++steps) {
      link = catalogue.find(link->fallback);
      if (link && link->type == SourceType::kCells && steps < catalogue.sources.size()) continue;
      return fail(ErrorKind::kInvalid,
                  "{}: source \"{}\": \"fallback\" must name another source of cells, and must not "
                  "lead in a circle.",
                  file.string(), source.id);
    }
  }
  return catalogue;
}

}  // namespace

std::string_view nameOf(Content content) {
  return kContents.at(static_cast<std::size_t>(content));
}

const Source* Catalogue::find(std::string_view id) const {
  const auto found = std::ranges::find(sources, id, &Source::id);
  return found == sources.end() ? nullptr : &*found;
}

fs::path userCataloguePath() {
  return userDirectory(UserFiles::kSettings) / "sources.json";
}

Result<Catalogue> loadCatalogue(std::span<const std::string> files) {
  std::vector<fs::path> paths{dataDirectory() / "sources.json"};
  std::error_code ignored;
  if (userCataloguePath().is_absolute() && fs::exists(userCataloguePath(), ignored))
    paths.push_back(userCataloguePath());
  paths.insert(paths.end(), files.begin(), files.end());

  Document entries = Document::object();
  Result<Catalogue> catalogue;
  for (const fs::path& path : paths) {
    const auto changes = entriesIn(path);
    if (!changes) return failure(changes);
    entries.merge_patch(*changes);
    // After each file, so that a fault is blamed on the file that brought it.
    catalogue = catalogueOf(entries, path);
    if (!catalogue) break;
  }
  return catalogue;
}

std::optional<std::string> newestBuildIn(ByteSpan index) {
  std::optional<std::string> newest;
  for (const Document& build : documentIn(index)) {
    if (!build.contains("key") || !build["key"].is_string()) continue;
    const std::string key = build["key"];
    if (key.ends_with(".pmtiles") && key > newest) newest = key;
  }
  return newest;
}

std::optional<std::vector<std::string>> archivesIn(ByteSpan index) {
  const Document document = documentIn(index);
  if (!document.contains("items")) return std::nullopt;
  std::vector<std::string> names;
  for (const Document& item : document["items"]) {
    if (item.contains("name") && item["name"].is_string()) names.push_back(item["name"]);
  }
  return names;
}

bool isJson(ByteSpan bytes) {
  return Document::accept(bytes.begin(), bytes.end());
}

}  // namespace tellurion
