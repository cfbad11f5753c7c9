#include "engine/search/place_lists.h"

#include <algorithm>

#include "base/system.h"
#include "base/text.h"
#include "engine/search/geonames_dump.h"
#include "engine/search/open_names.h"
#include "engine/search/place_columns.h"
#include "io/tables/table.h"
#include "io/tables/text_file.h"
#include "io/zip_archive.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

bool isText(const fs::path& path) {
  const std::string extension = extensionOf(path);
  return extension == ".csv" || extension == ".tsv" || extension == ".txt" || extension == ".tab";
}

// Not the notes that come with a download, nor what macOS adds.
bool isListAmongOthers(const fs::path& path) {
  const std::string name = lowerCase(path.filename().string());
  return isText(path) && !name.starts_with('.') && !name.starts_with("readme") &&
         !name.starts_with("licen");
}

class ListReader {
 public:
  ListReader(const WarningSink& warn, const std::stop_token& stop) : warn_(warn), stop_(stop) {}

  Result<> read(std::string_view text, const std::string& name, const std::string& crs) {
    Skips skips(name, warn_);
    const std::size_t before = places.size();
    Result<> done;
    if (isGeoNamesDump(text)) {
      done = builtInRegionCodes().map(
          [&](const RegionCodes& codes) { readGeoNamesDump(text, codes, skips, stop_, places); });
    } else if (!readOpenNames(text, skips, stop_, places)) {
      done = readTable(text, name, crs, skips);
    }
    return done.and_then([&] { return skips.finish(places.size() - before); });
  }

  Result<> readFile(const fs::path& path, const std::string& crs) {
    return readText(path).and_then(
        [&](const std::string& text) { return read(text, path.string(), crsOfTable(path, crs)); });
  }

  std::vector<Place> places;

 private:
  Result<> readTable(std::string_view text, const std::string& name, const std::string& crs,
                     Skips& skips) {
    const auto table = Table::open(text, name, crs);
    if (!table) return failure(table);
    std::vector<std::string> titles = table->titles();
    for (std::size_t i = 0; i < titles.size(); ++i) {
      if (table->layout().holdsPositions(i)) titles[i].clear();
    }
    const PlaceColumns columns(titles);
    if (!columns.hasNames()) {
      return fail(ErrorKind::kInvalid, "{}: no column of names was found. Name one of them name.",
                  name);
    }
    table->forEachRow(skips, [&](const TableRow& row) {
      Place place = columns.placeIn(row.cells, table->layout().mark);
      place.position = row.anyPlace();
      if (place.name.empty()) {
        skips.add(row.line, "it has no name.");
      } else {
        places.push_back(std::move(place));
      }
      return !stop_.stop_requested();
    });
    return {};
  }

  const WarningSink& warn_;
  const std::stop_token& stop_;
};

// These two say whether there was any list.
Result<bool> readZip(const fs::path& path, const std::string& crs, const std::stop_token& stop,
                     ListReader& reader) {
  const auto zip = ZipReader::open(path);
  if (!zip) return failure(zip);
  const std::vector<std::string>& entries = (*zip)->names();
  for (const std::string& entry : entries) {
    if (!isListAmongOthers(entry) || stop.stop_requested()) continue;
    const std::string name = fmt::format("{} ({})", path.string(), entry);
    const auto read =
        (*zip)
            ->read(entry)
            .and_then([&](std::string bytes) { return decodedText(std::move(bytes), name); })
            .and_then([&](const std::string& text) { return reader.read(text, name, crs); });
    if (!read) return failure(read);
  }
  return std::ranges::any_of(entries, isListAmongOthers);
}

Result<bool> readFolder(const fs::path& folder, const std::string& crs, const std::stop_token& stop,
                        ListReader& reader) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    if (isListAmongOthers(next->path())) files.push_back(next->path());
  }
  if (error) {
    return fail(ErrorKind::kInvalid, "{}: the folder cannot be read. Check its permissions.",
                folder.string());
  }
  std::ranges::sort(files);
  for (const fs::path& file : files) {
    if (stop.stop_requested()) break;
    if (const auto read = reader.readFile(file, crs); !read) return failure(read);
  }
  return !files.empty();
}

}  // namespace

Result<RegionCodes> builtInRegionCodes() {
  return readRegionCodes(dataDirectory() / "regions.tsv");
}

Result<std::optional<std::vector<Place>>> readPlaceList(const fs::path& path,
                                                        const std::string& crs,
                                                        const WarningSink& warn,
                                                        const std::stop_token& stop) {
  ListReader reader(warn, stop);
  Result<bool> listed = false;
  if (std::error_code ignored; fs::is_directory(path, ignored)) {
    listed = readFolder(path, crs, stop, reader);
  } else if (extensionOf(path) == ".zip") {
    listed = readZip(path, crs, stop, reader);
  } else if (isText(path) || !path.has_extension()) {
    listed = reader.readFile(path, crs).map([] { return true; });
  }
  if (!listed) return failure(listed);
  return *listed ? std::optional(std::move(reader.places)) : std::nullopt;
}

}  // namespace tellurion
