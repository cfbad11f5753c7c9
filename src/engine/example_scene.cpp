#include "engine/example_scene.h"

#include <set>

#include "base/child_process.h"
#include "base/installation.h"
#include "base/system.h"
#include "base/user_folders.h"
#include "engine/example.h"
#include "engine/film/staging_folder.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

constexpr const char* kBuilder = "build.lua";

fs::path madeExamples() {
  const fs::path cache = userDirectory(UserFiles::kCache);
  return cache.empty() ? cache : cache / "examples";
}

std::set<std::string> shippedNames() {
  std::error_code absent;
  std::set<std::string> names;
  for (const auto& entry : fs::directory_iterator(exampleFolder(), absent)) {
    if (extensionOf(entry.path()) == ".tellurion") names.insert(entry.path().stem());
  }
  return names;
}

Result<fs::path> sourcesOf(const std::string& name) {
  const fs::path examples = sharedDirectory() / "examples";
  std::error_code cause;
  std::string names;
  for (const std::string& shipped : shippedNames()) names += (names.empty() ? "" : ", ") + shipped;
  for (const auto& entry : fs::directory_iterator(examples, cause)) {
    if (!fs::exists(entry.path() / kBuilder, cause)) continue;
    if (entry.path().filename() == name) return entry.path();
    names += (names.empty() ? "" : ", ") + entry.path().filename().string();
  }
  if (cause) return cannotRead(examples, cause);
  return fail(ErrorKind::kUsage, "'{}' is not an example. Use one of: {}.", name, names);
}

Result<std::size_t> fingerprintOf(const fs::path& sources) {
  std::error_code cause;
  std::set<fs::path> scripts;
  for (const auto& entry : fs::recursive_directory_iterator(sources, cause)) {
    if (extensionOf(entry.path()) == ".lua") scripts.insert(entry.path());
  }
  std::string text;
  for (const fs::path& script : scripts) {
    const auto bytes = readFile(script);
    if (!bytes) return failure(bytes);
    text.append(bytes->begin(), bytes->end());
  }
  return std::hash<std::string>()(text);
}

Result<> build(const fs::path& builder, const fs::path& folder) {
  std::error_code cause;
  fs::create_directories(folder.parent_path(), cause);
  if (cause) return cannotWrite(folder.parent_path(), cause);
  StagingFolder staging(folder);
  if (auto made = staging.make(); !made) return made;
  const fs::path program = programDirectory() / "tellurion";
  const auto child = ChildProcess::start(program, {"script", builder, staging / ""});
  if (!child) return fail(child.error().kind, "{}: {}", program.string(), child.error().message);
  if (const auto ending = (*child)->finish(); !ending.fault.empty()) {
    return fail(ErrorKind::kUnavailable, "{} ended with {}. {}", builder.string(), ending.fault,
                ending.errors.substr(0, ending.errors.find('\n')));
  }
  fs::rename(staging / "", folder, cause);
  // Another run, such as another shard of the film, may have got there first.
  if (cause && cause != std::errc::directory_not_empty) return cannotWrite(folder, cause);
  return {};
}

}  // namespace

Result<fs::path> exampleScene(const std::string& name) {
  if (shippedNames().contains(name)) return exampleFolder() / (name + ".tellurion");
  const auto sources = sourcesOf(name);
  const auto fingerprint = sources.and_then(fingerprintOf);
  if (!fingerprint) return failure(fingerprint);
  const fs::path cache = madeExamples();
  if (cache.empty()) {
    return fail(ErrorKind::kUnavailable,
                "There is no folder to make the example in. Set HOME or XDG_CACHE_HOME.");
  }
  const fs::path folder = cache / fmt::format("{}-{:016x}", name, *fingerprint);
  fs::path scene = folder / (name + ".tellurion");
  if (std::error_code ignored; fs::exists(scene, ignored)) return scene;
  return build(*sources / kBuilder, folder).map([&] { return scene; });
}

std::string exampleNameOf(const fs::path& file) {
  std::error_code absent;
  const fs::path folder = fs::absolute(file, absent).parent_path();
  const bool ours = fs::equivalent(folder, exampleFolder(), absent) ||
                    fs::equivalent(folder.parent_path(), madeExamples(), absent);
  return ours && extensionOf(file) == ".tellurion" ? file.stem() : "";
}

}  // namespace tellurion
