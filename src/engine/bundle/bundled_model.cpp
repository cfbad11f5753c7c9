#include "engine/bundle/bundled_model.h"

#include <nlohmann/json.hpp>

#include <cstring>

#include "base/text.h"
#include "io/exchange/data_uri.h"
#include "io/models/model_file.h"
#include "io/models/obj_axes.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFolder = "models";
constexpr const char* kMissing = "missing.none";

using Naming = BundleContents::Naming;
// From a name as it is stated to the new one.
using Renames = std::map<std::string, std::string>;

Result<std::string> withUrisRenamed(std::string_view text, const Renames& renames,
                                    const fs::path& file) {
  constexpr int kDeepest = 128;
  auto json = nlohmann::ordered_json::parse(
      text, [](int depth, auto, auto&) { return depth <= kDeepest; }, /*allow_exceptions=*/false);
  if (!json.is_object())
    return fail(ErrorKind::kCorrupt, "{}: its JSON is damaged. Export it again.", file.string());
  bool changed = false;
  for (const char* list : {"buffers", "images"}) {
    if (!json.contains(list)) continue;
    for (auto& member : json[list]) {
      if (!member.contains("uri") || !member["uri"].is_string()) continue;
      auto& uri = member["uri"].get_ref<std::string&>();
      if (uri.empty() || lowerCase(uri.substr(0, 5)) == "data:") continue;
      const auto found = renames.find(percentDecoded(uri));
      const std::string renamed = found != renames.end() ? found->second : kMissing;
      changed = std::exchange(uri, renamed) != renamed || changed;
    }
  }
  return changed ? json.dump() : std::string(text);
}

// By section 4.4 of the glTF 2.0 specification: the whole length is at byte 8 and the JSON's at 12,
// which starts at 20 and is padded with spaces.
Result<std::string> renamedInGlb(std::string bytes, const Renames& renames, const fs::path& file) {
  constexpr std::size_t kStart = 20;
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes.at(12), sizeof length);
  return withUrisRenamed(std::string_view(bytes).substr(kStart, length), renames, file)
      .map([&](std::string json) {
        json.resize((json.size() + 3) / 4 * 4, ' ');
        bytes.replace(kStart, length, json);
        const std::array lengths{static_cast<std::uint32_t>(bytes.size()),
                                 static_cast<std::uint32_t>(json.size())};
        std::memcpy(&bytes[8], lengths.data(), sizeof lengths);
        return std::move(bytes);
      });
}

bool namesFiles(std::string_view keyword) {
  return keyword.starts_with("map_") || keyword == "mtllib" || keyword == "bump" ||
         keyword == "norm" || keyword == "disp" || keyword == "decal" || keyword == "refl";
}

// Nothing if it names no file that is used.
std::optional<std::string> renamedInLine(std::string_view line, const Renames& renames) {
  std::string result;
  bool any = false;
  while (!line.empty()) {
    const Renames::value_type* longest = nullptr;
    const bool startsWord =
        !result.empty() && std::string_view(" \t\"").find(result.back()) != std::string_view::npos;
    for (const auto& rename : renames) {
      if (startsWord && !rename.first.empty() && line.starts_with(rename.first)) longest = &rename;
    }
    result += longest != nullptr ? std::string_view(longest->second) : line.substr(0, 1);
    line.remove_prefix(longest != nullptr ? longest->first.size() : 1);
    any = any || longest != nullptr;
  }
  return any ? std::optional(result) : std::nullopt;
}

// Statements that name no file of `renames` go. So do comments, where exporters write paths.
std::string renamedInObj(std::string_view text, const Renames& renames) {
  std::string result;
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  while (!text.empty()) {
    const std::string_view line =
        text.substr(0, std::min(text.find_first_of("\r\n"), text.size() - 1) + 1);
    text.remove_prefix(line.size());
    const std::string_view words = trimmed(line);
    if (namesFiles(lowerCase(words.substr(0, words.find_first_of(" \t"))))) {
      result += renamedInLine(words, renames).value_or("") + '\n';
    } else if (!words.starts_with('#')) {
      result += line;
    } else if (saysZIsUp(words)) {
      result += "# Z-up\n";
    }
  }
  return result;
}

Result<std::string> renamedIn(const fs::path& file, const Renames& renames) {
  const auto bytes = readFile(file);
  if (!bytes) return failure(bytes);
  std::string text(bytes->begin(), bytes->end());
  if (text.starts_with("glTF")) return renamedInGlb(std::move(text), renames, file);
  if (extensionOf(file).starts_with(".gl")) return withUrisRenamed(text, renames, file);
  return renamedInObj(text, renames);
}

}  // namespace

Result<std::string> addModel(BundleContents& contents, const fs::path& file,
                             const WarningSink& warn) {
  const auto model = readModel(file, {.listsOnly = true});
  if (!model) return failure(model);
  std::string name = contents.add(kFolder, file, Naming::kOwn);
  std::map<fs::path, Renames> referrers{{model->files.front(), {}}};
  std::string libraries;
  for (const auto& [referrer, stated, found] : model->references) {
    const std::string renamed =
        found.empty() ? kMissing
                      : fs::path(contents.add(kFolder, found, Naming::kPlain)).filename().string();
    // An OBJ file's libraries are sought under several names in turn.
    if (extensionOf(referrer) != ".obj") {
      if (referrers[referrer].try_emplace(stated, renamed).second && found.empty() && warn)
        warn(fmt::format("{}: \"{}\" is missing, so the bundle lacks it too.", file.string(),
                         stated));
    } else if (!found.empty() && referrers.try_emplace(found).second) {
      libraries += "mtllib " + renamed + '\n';
    }
  }
  for (const auto& [referrer, renames] : referrers) {
    const auto text = renamedIn(referrer, renames);
    if (!text) return failure(text);
    const auto added =
        contents.addText(contents.add(kFolder, referrer, Naming::kPlain),
                         referrer == model->files.front() ? libraries + *text : *text);
    if (!added) return failure(added);
  }
  return name;
}

}  // namespace tellurion
