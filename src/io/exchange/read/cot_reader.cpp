#include "io/exchange/read/cot_reader.h"

#include <algorithm>
#include <set>

#include "base/file_start.h"
#include "base/new_file.h"
#include "base/text.h"
#include "base/wire.h"
#include "feeds/cot/event.h"
#include "feeds/cot/manifest.h"
#include "io/exchange/read/log_reader.h"
#include "io/exchange/read/pictures.h"
#include "io/tables/text_file.h"
#include "io/zip_archive.h"
#include "scene/utf8.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
namespace cot = feeds::cot;

constexpr std::size_t kChunkBytes = 1 << 16;

bool isManifest(const std::string& name) {
  return lowerCase('/' + name).ends_with(lowerCase(std::string("/") + cot::kManifestPath));
}

bool looksLikeEvents(std::string_view text) {
  text = text.substr(0, 4096);
  return text.find("<event") != std::string_view::npos &&
         text.find("<point") != std::string_view::npos;
}

// A recording of protobuf is in no encoding, and one event in a wrong one must not cost the rest.
Result<std::string> textOf(std::string bytes, const Importer& importer) {
  if (!isUtf16(bytes) && importer.options.encoding.empty()) return bytes;
  return decodedText(std::move(bytes), importer.name, importer.options.encoding);
}

// `entry` is its name in a package, or empty.
void addEvents(Importer& importer, std::string_view text, const std::string& entry,
               feeds::LogTracks& tracks) {
  const scene::Time saved = feeds::savedAt(importer.file);
  cot::Splitter splitter;
  for (std::size_t at = 0; at < text.size() && tracks.size() <= scene::kMaxItems &&
                           importer.proceed(entry.empty() ? at : 0, text.size());) {
    // A line at a time, to say where a damaged event ends.
    std::string_view piece = text.substr(at, kChunkBytes);
    if (const std::size_t end = piece.find('\n'); end != std::string_view::npos)
      piece = piece.substr(0, end + 1);
    at += piece.size();
    splitter.feed(piece);
    while (const auto frame = splitter.next(at == text.size())) {
      if (const auto event = cot::eventIn(*frame, saved); !event) {
        importer.skips.add(entry.empty() ? importer.lineOf(text, at - 1) : 0,
                           fmt::format("{}it is not a whole and valid Cursor-on-Target event",
                                       entry.empty() ? "" : entry + ": "));
      } else if (event->report) {
        tracks.add(*event->report);
      }
    }
  }
}

void addLayer(Importer& importer, const scene::Layer& layer, std::string_view name,
              Importer::LayerIndex parent) {
  const Importer::LayerIndex own = importer.addLayer(parent, name, layer.visible);
  for (const scene::ItemPtr& item : *layer.items) importer.addItem(*item, own);
  for (const scene::Layer& child : layer.children) addLayer(importer, child, child.name, own);
}

// The other readers take files. It lies alone in its folder, so its links lead nowhere.
Result<> addAttachment(Importer& importer, ZipReader& archive, const std::string& entry) {
  std::error_code error;
  const fs::path folder = partialBeside(fs::temp_directory_path(error) / "");
  if (!fs::create_directory(folder, error)) return cannotWrite(folder, error);
  fs::permissions(folder, fs::perms::owner_all, error);
  const fs::path file = folder / ("attachment" + extensionOf(entry));
  const auto named = [&](std::string text) {
    return text.starts_with(file.string()) ? text.replace(0, file.string().size(), entry) : text;
  };
  const auto scene =
      archive.read(entry)
          .and_then(
              [&](const std::string& bytes) { return writeFileAtomically(file, bytesIn(bytes)); })
          .and_then([&] {
            return importFile(file, {.stop = importer.options.stop},
                              [&](const std::string& text) { importer.note(named(text)); });
          });
  fs::remove_all(folder, error);
  if (!scene) return fail(scene.error().kind, "{}", named(scene.error().message));
  addLayer(importer, scene->layers[0], asUtf8(fs::path(entry).stem().string()),
           Importer::kTopLayer);
  importer.images.insert(scene->images.begin(), scene->images.end());
  return {};
}

}  // namespace

bool isDataPackage(const fs::path& file) {
  const auto archive = ZipReader::open(file);
  return archive && std::ranges::any_of((*archive)->names(), [](const std::string& name) {
           return isManifest(name) || extensionOf(name) == ".cot";
         });
}

bool holdsEvents(const fs::path& file) {
  std::string start = startOfFile(file, 4096);
  std::erase(start, '\0');
  return looksLikeEvents(start);
}

Result<> readCot(Importer& importer) {
  const auto text = readDocument(importer.file).and_then([&](std::string&& bytes) {
    return textOf(std::move(bytes), importer);
  });
  if (!text) return failure(text);
  if (looksLikeEvents(*text) && !isUtf8(*text)) {
    importer.note(
        "Its text is not all UTF-8, so some letters may be lost. Name its encoding, as in convert "
        "--encoding windows-1252.");
  }
  feeds::LogTracks tracks;
  addEvents(importer, *text, {}, tracks);
  addTracks(importer, tracks);
  return {};
}

// Packages that people have put together often leave files out of the manifest, so all are read.
Result<> readDataPackage(Importer& importer) {
  const auto opened = ZipReader::open(importer.file);
  if (!opened) return failure(opened);
  ZipReader& archive = **opened;
  feeds::LogTracks tracks;
  std::set<std::string> unused;
  for (const std::string& entry : archive.names()) {
    if (entry.ends_with('/') || entry.starts_with("__MACOSX/") || isManifest(entry)) continue;
    if (!importer.proceed(0, 1)) break;
    const std::string extension = extensionOf(entry);
    Result<> read;
    if (extension == ".cot" || extension == ".xml") {
      read = archive.read(entry)
                 .and_then([&](std::string&& bytes) { return textOf(std::move(bytes), importer); })
                 .map([&](const std::string& text) {
                   if (extension == ".cot" || looksLikeEvents(text))
                     return addEvents(importer, text, entry, tracks);
                   unused.insert(entry);
                 });
    } else if (extension == ".kml") {
      read = readKmlIn(importer, archive, entry);
    } else if (extension == ".kmz" || extension == ".gpx" || extension == ".geojson" ||
               extension == ".csv") {
      read = addAttachment(importer, archive, entry);
    } else {
      unused.insert(entry);
    }
    importer.line = [] { return 0; };
    if (!read) importer.skips.add(0, read.error().message);
  }
  if (!unused.empty()) {
    importer.note(fmt::format(
        "{}{} not a plan, and {} shown only where KML uses {}.", *unused.begin(),
        unused.size() == 1 ? " is" : fmt::format(" and {} more are each", unused.size() - 1),
        unused.size() == 1 ? "is" : "are", unused.size() == 1 ? "it" : "them"));
  }
  addTracks(importer, tracks);
  return {};
}

}  // namespace tellurion
