#include "io/rasters/collection.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <set>
#include <thread>

#include "base/file_start.h"
#include "io/rasters/map_service.h"
#include "io/rasters/raw_heightmap.h"
#include "io/rasters/remote_file.h"

namespace tellurion {
namespace {

constexpr std::size_t kMaxWarnings = 5;  // For one folder.

std::vector<Result<RasterFile>> readHeaders(const std::vector<Candidate>& candidates,
                                            const RasterSettings& settings, DatasetPool& pool) {
  std::vector<Result<RasterFile>> headers(candidates.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < candidates.size(); i = next++) {
      headers[i] = readHeader(candidates[i], settings, pool);
    }
  };
  // Each thread opens PROJ's database anew, which a few files do not repay.
  std::vector<std::jthread> helpers;
  const std::size_t threads =
      std::min<std::size_t>(std::thread::hardware_concurrency(), candidates.size() / 32);
  while (helpers.size() + 1 < threads) helpers.emplace_back(work);
  work();
  helpers.clear();
  return headers;
}

// GDAL takes text that starts with a byte order mark for damage, or passes it over.
Error explained(Error fault, const Candidate& source) {
  for (const char* sidecar : {"", ".hdr", ".prj", ".wld", ".tfw", ".pgw", ".jgw"}) {
    std::filesystem::path file = source.file;
    if (*sidecar != '\0') file.replace_extension(sidecar);
    const std::string start = startOfFile(file, 3);
    if (start != "\xEF\xBB\xBF" && !isUtf16(start)) continue;
    return {fault.kind, fmt::format("{}: it starts with a byte order mark, which a raster's text "
                                    "may not. Save it as ASCII, or as UTF-8 without BOM.",
                                    file.string())};
  }
  return fault;
}

Error unplaced(const RasterFile& file) {
  return {ErrorKind::kInvalid,
          fmt::format("{}: no position is recorded, so it cannot be placed on the globe. Put its "
                      "world file beside it and give --crs, or georeference it with: "
                      "gdal_translate -a_srs EPSG:<code> -a_ullr <west> <north> <east> <south>",
                      file.source.name)};
}

// Such as the sources of a VRT, and the several files of an ESRI grid.
void dropPartsOfOthers(std::vector<RasterFile>& files) {
  std::stable_sort(files.begin(), files.end(), [](const RasterFile& a, const RasterFile& b) {
    return a.parts.size() > b.parts.size();
  });
  std::set<std::filesystem::path> taken;
  std::erase_if(files, [&](const RasterFile& file) {
    if (taken.contains(std::filesystem::path(file.source.path).lexically_normal())) return true;
    for (const std::filesystem::path part : file.parts) taken.insert(part.lexically_normal());
    return false;
  });
  std::sort(files.begin(), files.end(),
            [](const RasterFile& a, const RasterFile& b) { return a.source.name < b.source.name; });
}

// A folder or zip may hold anything. Only what seems meant as a raster is reported.
Result<std::vector<RasterFile>> filesOf(const std::string& input, const Listing& listing,
                                        std::span<Result<RasterFile>> headers, bool bulk,
                                        const WarningSink& warn) {
  std::vector<RasterFile> files;
  std::vector<Error> faults;
  auto source = listing.candidates.begin();
  for (Result<RasterFile>& header : headers) {
    const Candidate& candidate = *source++;
    if (header && header->placed()) {
      files.push_back(std::move(*header));
    } else if (header) {
      faults.push_back(explained(unplaced(*header), candidate));
    } else if (bulk && header.error().kind == ErrorKind::kCorrupt) {
      return failure(header);
    } else if (!listing.collection || header.error().kind != ErrorKind::kUsage) {
      faults.push_back(explained(header.error(), candidate));
    }
  }
  if (files.empty()) {
    if (faults.empty()) {
      return fail(ErrorKind::kInvalid, "{}: it holds no rasters, and no tiles named z/x/y.", input);
    }
    if (faults[0].kind == ErrorKind::kUsage) faults[0].kind = ErrorKind::kInvalid;
    return tl::unexpected(faults[0]);
  }
  for (std::size_t i = 0; i < std::min(faults.size(), kMaxWarnings); ++i) {
    warn("Left out " + faults[i].message);
  }
  if (faults.size() > kMaxWarnings) {
    warn(fmt::format("Left out {} more files of {}.", faults.size() - kMaxWarnings, input));
  }
  dropPartsOfOthers(files);
  return files;
}

Result<Listing> listingOf(const std::string& input, const RasterOptions& options,
                          const WarningSink& warn) {
  const auto alone = [](const Candidate& candidate) { return Listing{{candidate}}; };
  if (const auto& remote = options.remote) {
    return (remote->service ? candidateOf(*remote->service, input) : candidateOf(remote->geoTiff))
        .map(alone);
  }
  auto listing = listInput(input, warn);
  if (!listing || listing->candidates.size() != 1) return listing;
  const Candidate& file = listing->candidates[0];
  if (!options.raw && !isRawHeightmap(file)) return listing;
  return describeRaw(file, options.settings.raw, !options.crs.empty()).map(alone);
}

// Gives files in the same system the same object, however they spell it.
class CrsRegister {
 public:
  std::shared_ptr<const Crs> find(const std::string& definition) {
    const auto [entry, isNew] = known_.try_emplace(definition);
    if (!isNew) return entry->second;
    std::shared_ptr<const Crs> crs = Crs::create(definition);
    for (const auto& [text, other] : known_) {
      if (crs && other && crs->isSame(*other)) return entry->second = other;
    }
    return entry->second = crs;
  }

 private:
  std::map<std::string, std::shared_ptr<const Crs>> known_;
};

Result<std::shared_ptr<const Crs>> crsOf(const RasterFile& file, const std::string& supplied,
                                         CrsRegister& systems) {
  if (file.crs.empty() && supplied.empty()) {
    return tl::unexpected(explained(
        {ErrorKind::kInvalid,
         fmt::format(
             "{}: no coordinate system is recorded, so it cannot be placed on the globe. Give "
             "it with --crs, such as --crs EPSG:4326 for degrees or --crs EPSG:27700 for the "
             "British grid.",
             file.source.name)},
        file.source));
  }
  if (auto crs = systems.find(file.crs.empty() ? supplied : file.crs)) return crs;
  return fail(ErrorKind::kInvalid,
              "{}: its coordinate system cannot be related to the Earth's. Correct the file with: "
              "gdal_edit.py -a_srs EPSG:<code>",
              file.source.name);
}

}  // namespace

Result<std::vector<Piece>> collectPieces(std::span<const std::string> inputs,
                                         const RasterOptions& options, DatasetPool& pool,
                                         const WarningSink& warn) {
  const std::string& crs = options.crs;
  CrsRegister systems;
  if (!crs.empty() && !systems.find(crs)) {
    return fail(ErrorKind::kUsage,
                "--crs: '{}' is not a known coordinate system. Give a code such as "
                "EPSG:27700, a PROJ string or a .prj file.",
                crs);
  }
  std::vector<Listing> listings;
  std::vector<Candidate> candidates;
  for (const std::string& input : inputs) {
    auto listing = listingOf(input, options, warn);
    if (!listing) return failure(listing);
    candidates.insert(candidates.end(), listing->candidates.begin(), listing->candidates.end());
    listings.push_back(std::move(*listing));
  }

  std::vector<Result<RasterFile>> headers = readHeaders(candidates, options.settings, pool);
  std::span<Result<RasterFile>> remaining = headers;
  std::vector<Piece> pieces;
  for (std::size_t input = 0; input < inputs.size(); ++input) {
    const std::size_t count = listings[input].candidates.size();
    auto files =
        filesOf(inputs[input], listings[input], remaining.first(count), options.bulk, warn);
    if (!files) return failure(files);
    remaining = remaining.subspan(count);
    for (RasterFile& file : *files) {
      auto system = crsOf(file, crs, systems);
      if (!system) return failure(system);
      pieces.push_back({std::move(file), std::move(*system), input});
    }
  }
  return pieces;
}

}  // namespace tellurion
