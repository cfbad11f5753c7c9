#include "engine/bundle/bundle_contents.h"

#include "base/text.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

std::string tamed(std::string text, BundleContents::Naming naming) {
  for (char& c : text) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                       c == '.' || (c == '-' && &c != text.data());
    const bool portable = static_cast<unsigned char>(c) >= ' ' &&
                          std::string_view(R"(\:"<>|?*)").find(c) == std::string_view::npos;
    if (!(naming == BundleContents::Naming::kOwn ? portable : plain)) c = '_';
  }
  return text;
}

}  // namespace

std::string BundleContents::unusedName(std::string_view folder, const fs::path& file,
                                       Naming naming) {
  const std::string stem = tamed(file.stem(), naming), extension = tamed(file.extension(), naming);
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{}/{}{}{}", folder, stem,
                                   number > 1 ? fmt::format("_{}", number) : "", extension);
    if (taken_.insert(lowerCase(name)).second) return name;
  }
}

std::string BundleContents::add(std::string_view folder, const fs::path& file, Naming naming) {
  std::error_code ignored;
  // A link to a model has other neighbours than the model itself, so only its folder is resolved.
  const auto [entry, fresh] = names_.try_emplace(fs::weakly_canonical(file.parent_path(), ignored) /
                                                 file.filename() / folder);
  if (fresh) entry->second = addAs(unusedName(folder, file, naming), file);
  return entry->second;
}

std::string BundleContents::addAs(std::string name, const fs::path& file) {
  files_[name] = file;
  return name;
}

Result<> BundleContents::addText(const std::string& name, std::string_view text) {
  return writeFileAtomically(files_[name] = scratchFile(""),
                             {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

fs::path BundleContents::scratchFile(std::string_view extension) {
  return scratch_ / fmt::format("{}{}", ++scratchFiles_, extension);
}

}  // namespace tellurion
