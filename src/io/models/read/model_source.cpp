#include "io/models/read/model_source.h"

#include <algorithm>
#include "base/file_start.h"
#include "base/text.h"
#include "io/tables/text_file.h"

namespace tellurion::models {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> inAnyCase(fs::path folder, const fs::path& relative) {
  std::error_code error;
  for (const fs::path& step : relative) {
    fs::path next = folder / step;
    if (!fs::exists(next, error)) {
      const std::string wanted = lowerCase(step.string());
      std::vector<fs::path> matches;
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
           entry.increment(error)) {
        if (lowerCase(entry->path().filename().string()) == wanted) matches.push_back(*entry);
      }
      if (matches.empty()) return std::nullopt;
      next = std::ranges::min(matches);
    }
    folder = std::move(next);
  }
  return fs::is_regular_file(folder, error) ? std::optional(folder) : std::nullopt;
}

}  // namespace

std::optional<fs::path> ModelSource::find(std::string name, const fs::path& referrer) {
  read_.references.push_back({referrer, name, {}});
  std::ranges::replace(name, '\\', '/');
  if (name.starts_with("file://")) name.erase(0, std::string_view("file://").size());
  if (name.find("://") != std::string::npos) return std::nullopt;

  const fs::path folder = referrer.parent_path();
  const fs::path stated = fs::path(name).lexically_normal();
  if (stated.is_relative()) confine(folder / stated, name);
  std::optional<fs::path> found;
  for (std::size_t from = 0; !found && from != std::string::npos;
       from = stated.native().find('/', from + 1)) {
    found = inAnyCase(folder, fs::path(stated.native().substr(from)).relative_path());
  }
  if (!found) found = inAnyCase(folder, "textures" / stated.filename());
  if (!found && stated.is_absolute()) found = inAnyCase("/", stated.relative_path());
  if (!found) {
    read_.missing.push_back(folder / stated);
    return std::nullopt;
  }
  confine(*found, name);
  const fs::path normal = found->lexically_normal();
  // Past a symbolic link, ".." is not the folder that it seems to be.
  if (std::error_code error; fs::equivalent(normal, *found, error)) found = normal;
  if (std::ranges::count(read_.files, *found) == 0) read_.files.push_back(*found);
  read_.references.back().file = *found;
  return found;
}

void ModelSource::confine(const fs::path& file, const std::string& name) const {
  if (reading_.within.empty()) return;
  std::error_code error;
  const fs::path inside = fs::relative(file, reading_.within, error);
  if (error || inside.empty() || *inside.begin() == "..") {
    refuse("it refers to \"{}\", which is outside its own folder", name);
  }
}

Result<Bytes> ModelSource::bytesOf(const fs::path& file) {
  std::error_code error;
  if (fs::exists(file, error) && !fs::is_regular_file(file, error)) {
    return fail(ErrorKind::kInvalid, "{}: it is not a regular file. Name a model's own file.",
                file.string());
  }
  if (const auto fits = refuseOversized(file); !fits) return failure(fits);
  // A buffer may start with any bytes.
  if (isModelFile(file) || extensionOf(file) == ".mtl") {
    if (const auto narrow = refuseUtf16(file); !narrow) return failure(narrow);
  }
  return readFile(file);
}

void ModelSource::warn(std::string_view warning) {
  constexpr std::size_t kMostWarnings = 50;
  std::string named = fmt::format("{}: {}", path().string(), warning);
  if (read_.warnings.size() < kMostWarnings && std::ranges::count(read_.warnings, named) == 0) {
    read_.warnings.push_back(std::move(named));
  }
}

void ModelSource::spend(std::size_t count, std::size_t bytesEach) {
  if (count > (kMaxDocumentBytes - spent_) / bytesEach) {
    refuse("its geometry and animation unpack to more than the limit of 2 GiB");
  }
  spent_ += count * bytesEach;
}

}  // namespace tellurion::models
