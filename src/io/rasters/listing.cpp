#include "io/rasters/listing.h"

#include <cpl_vsi.h>
#include <zip.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <set>

#include "base/files.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxUnpackedBytes = std::uint64_t{8} << 30;
constexpr std::int64_t kMaxEntries = 100'000;
constexpr GIntBig kMaxInnerZipBytes = 512 << 20;  // It is listed from memory.

bool isHidden(const fs::path& name) {
  return name.string().starts_with('.') || name == "__MACOSX";
}

bool isSidecar(const fs::path& path) {
  static const std::set<std::string> kExtensions{
      ".aux", ".cpg",  ".csv", ".dbf", ".gfw", ".gml", ".hdr", ".htm", ".html", ".j2w",
      ".jgw", ".json", ".kml", ".md",  ".msk", ".ovr", ".pdf", ".pgw", ".prj",  ".rrd",
      ".shp", ".shx",  ".stx", ".tfw", ".txt", ".wld", ".xml", ".num"};
  return kExtensions.contains(extensionOf(path));
}

// What an archive and those inside it unpack to.
struct Unpacked {
  std::uint64_t bytes = 0;
  std::int64_t entries = 0;
};

Result<std::vector<fs::path>> entriesOf(const Candidate& zip, Unpacked& total) {
  std::unique_ptr<GByte, decltype(&VSIFree)> memory(nullptr, VSIFree);
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive(nullptr, zip_discard);
  if (zip.packed) {
    GByte* bytes = nullptr;
    vsi_l_offset size = 0;
    if (VSIIngestFile(nullptr, zip.path.c_str(), &bytes, &size, kMaxInnerZipBytes) != 0) {
      memory.reset(bytes);
      zip_source_t* source = zip_source_buffer_create(bytes, size, 0, nullptr);
      archive.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
      if (!archive) zip_source_free(source);
    }
  } else {
    archive.reset(zip_open(zip.path.c_str(), ZIP_RDONLY, nullptr));
  }
  if (!archive) {
    return fail(ErrorKind::kCorrupt, "{}: the archive is damaged or cut short{}. {} it again.",
                zip.name, zip.packed ? ", or is over 512 MiB and inside another" : "",
                zip.packed ? "Unpack or download" : "Copy or download");
  }

  const std::int64_t count = zip_get_num_entries(archive.get(), 0);
  total.entries += count;
  if (total.entries > kMaxEntries) {
    return fail(ErrorKind::kInvalid,
                "{}: the archive is past the limit of 100,000 entries. Unpack it, and give the "
                "folder.",
                zip.name);
  }
  std::vector<fs::path> entries;
  for (std::int64_t i = 0; i < count; ++i) {
    zip_stat_t status;
    if (zip_stat_index(archive.get(), i, 0, &status) != 0) continue;
    total.bytes += std::min(status.size, kMaxUnpackedBytes + 1);
    if (total.bytes > kMaxUnpackedBytes) {
      return fail(ErrorKind::kInvalid,
                  "{}: the archive is past the limit of 8 GiB unpacked. Unpack it, and give the "
                  "folder.",
                  zip.name);
    }
    std::string text = status.name;
    std::replace(text.begin(), text.end(), '\\', '/');
    const fs::path name = fs::path(text).lexically_normal();
    if (name.is_absolute() || (!name.empty() && *name.begin() == "..")) {
      return fail(ErrorKind::kInvalid,
                  "{}: the archive names a path outside itself. Pack it again with plain names.",
                  zip.name);
    }
    if (name.has_filename()) entries.push_back(name);
  }
  return entries;
}

Result<> listZip(const Candidate& zip, Unpacked& total, std::vector<Candidate>& found) {
  const auto entries = entriesOf(zip, total);
  if (!entries) return failure(entries);
  for (const fs::path& entry : *entries) {
    if (std::any_of(entry.begin(), entry.end(), isHidden) || isSidecar(entry)) {
      continue;
    }
    const Candidate member{fmt::format("/vsizip/{{{}}}/{}", zip.path, entry.string()),
                           zip.name + "/" + entry.string(), zip.file, true};
    if (extensionOf(entry) != ".zip") {
      found.push_back(member);
    } else if (!zip.packed) {
      if (auto listed = listZip(member, total, found); !listed) return listed;
    }
  }
  return {};
}

Result<> listFile(const fs::path& file, std::vector<Candidate>& found) {
  // An absolute path cannot be mistaken for one of GDAL's connection strings.
  Candidate candidate{fs::absolute(file).string(), file.string(), fs::absolute(file)};
  if (extensionOf(file) == ".zip") {
    Unpacked total;
    return listZip(candidate, total, found);
  }
  if (extensionOf(file) == ".gz") {
    candidate.path = "/vsigzip/" + candidate.path;
    candidate.packed = true;
  }
  found.push_back(candidate);
  return {};
}

Result<> listFolder(const fs::path& folder, std::vector<Candidate>& found,
                    const WarningSink& warn) {
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code unreadable;
    if (isHidden(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(unreadable) && !isSidecar(entry->path())) {
      if (const auto listed = listFile(entry->path(), found); !listed) warn(listed.error().message);
    }
  }
  if (error) {
    return fail(ErrorKind::kInvalid, "{}: the folder cannot be read: {}.", folder.string(),
                error.message());
  }
  return {};
}

// Such as NETCDF:file.nc:height.
bool namesPartOfFile(const std::string& input) {
  const std::size_t end = input.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  return end != std::string::npos && end > 1 && input[end] == ':';
}

}  // namespace

Result<Listing> listInput(const std::string& input, const WarningSink& warn) {
  Listing listing;
  std::error_code error;
  const fs::file_status status = fs::status(input, error);
  Result<> listed;
  if (fs::is_directory(status)) {
    listing.collection = true;
    listed = listFolder(input, listing.candidates, warn);
  } else if (fs::is_regular_file(status)) {
    if (!std::ifstream(input)) {
      return fail(ErrorKind::kInvalid, "{}: the file cannot be read. Check its permissions.",
                  input);
    }
    if (fs::file_size(input, error) == 0) {
      return fail(ErrorKind::kCorrupt, "{}: the file is empty. Copy or download it again.", input);
    }
    listing.collection = extensionOf(input) == ".zip";
    listed = listFile(input, listing.candidates);
  } else if (fs::exists(status)) {
    return fail(ErrorKind::kInvalid, "{}: this is a pipe or a device. Save it as a file first.",
                input);
  } else if (input.find("://") != std::string::npos && !input.starts_with("HDF5:")) {
    return fail(ErrorKind::kInvalid,
                "{}: only addresses that start with http:// or https:// are read. Download it, "
                "and give the file.",
                input);
  } else if (namesPartOfFile(input)) {
    listing.candidates.push_back({input, input});
  } else {
    return fail(ErrorKind::kMissing, "{}: there is no such file or folder.", input);
  }
  if (!listed) return failure(listed);
  std::sort(listing.candidates.begin(), listing.candidates.end(),
            [](const Candidate& a, const Candidate& b) { return a.name < b.name; });
  return listing;
}

}  // namespace tellurion
