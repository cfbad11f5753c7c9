#include "apps/cli/doctor/findings.h"

#include <sodium.h>

#include <fstream>

#include "apps/cli/view_arguments.h"
#include "base/child_process.h"
#include "base/installation.h"
#include "base/joined.h"
#include "base/new_file.h"
#include "base/system.h"
#include "base/user_folders.h"
#include "engine/example.h"
#include "engine/poster/still.h"
#include "gpu/device_list.h"
#include "render/text/font_finder.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;
using enum Diagnosis::State;

constexpr const char* kReinstall = "Install or build Tellurion again.";

std::vector<Diagnosis> devices() {
  const auto listed = gpu::listDevices();
  if (!listed) return {{"Device", kFault, listed.error().message}};
  std::vector<Diagnosis> findings;
  const auto chosen = std::ranges::find(*listed, true, &gpu::DeviceSummary::usable);
  const auto describe = [](const gpu::DeviceSummary& device) {
    return fmt::format("{}, with Vulkan {} from {}", device.name, device.vulkanVersion,
                       device.driver);
  };
  if (chosen == listed->end()) {
    findings.push_back({"Device", kFault, "None can draw with Vulkan 1.3.",
                        "Install mesa-vulkan-drivers, which also works without a graphics card."});
  } else if (chosen->software) {
    findings.push_back({"Device", kNote, describe(*chosen) + ". It draws on the processor.",
                        "If the machine has a graphics card, install its Vulkan driver: "
                        "mesa-vulkan-drivers for AMD and Intel, or NVIDIA's own."});
  } else {
    findings.push_back({"Device", kOk, describe(*chosen)});
  }
  for (auto device = listed->begin(); device != listed->end(); ++device) {
    if (device == chosen) continue;
    findings.push_back({"Other device", device->usable ? kOk : kNote, describe(*device),
                        device->usable ? "" : "To draw with it, update its driver to Vulkan 1.3."});
  }
  return findings;
}

std::string sha256Of(ByteSpan bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> hash{};
  crypto_hash_sha256(hash.data(), bytes.data(), bytes.size());
  std::array<char, 2 * crypto_hash_sha256_BYTES + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), hash.data(), hash.size());
}

Diagnosis data() {
  constexpr std::size_t kDigits = 64;
  const fs::path sums = sharedDirectory() / "SHA256SUMS", folder = dataDirectory();
  std::ifstream list(sums);
  std::vector<std::string> faults;
  int count = 0;
  for (std::string line; std::getline(list, line) && line.size() > kDigits + 2; ++count) {
    const std::string name = line.substr(kDigits + 2);
    const auto bytes = readFile(folder / name);
    if (!bytes || !line.starts_with(sha256Of(*bytes)))
      faults.push_back(name + (bytes ? " is damaged" : " cannot be read"));
  }
  if (count == 0) return {"Data", kFault, sums.string() + " cannot be read.", kReinstall};
  if (faults.empty())
    return {"Data", kOk, fmt::format("All {} files in {} are whole", count, folder.string())};
  if (std::ssize(faults) == count) faults = {"none of the files is whole"};
  return {"Data", kFault, fmt::format("In {}, {}.", folder.string(), joined(faults, ", ")),
          folder == sharedDirectory() ? kReinstall : "Unset TELLURION_DATA, or correct it."};
}

std::vector<Diagnosis> plugins() {
  constexpr std::pair<const char*, const char*> kUses[] = {
      {"rasters", "most rasters and vector files"},
      {"tiff", "GeoTIFF"},
      {"zip", "KMZ files and bundles"},
      {"models", "models"},
      {"exr", "OpenEXR"},
      {"rsvg", "symbols from SVG"},
      {"cairo", "PDF"},
      {"curl", "downloads"},
      {"tls", "TAK over TLS"},
      {"sound", "sound"},
      {"glsl", "your own shaders"}};
  std::vector<Diagnosis> faults;
  for (const auto& [name, use] : kUses) {
    if (const auto loaded = loadLibrary(pluginPath(name)); !loaded)
      faults.push_back(
          {"Plug-ins", kFault, fmt::format("For {}: {}", use, loaded.error().message)});
  }
  if (!faults.empty()) return faults;
  return {{"Plug-ins", kOk, fmt::format("All {} load", std::size(kUses))}};
}

// The whole way from a file, through GDAL and PROJ, to pixels.
Diagnosis drawing() {
  ViewArguments view;
  view.inputs = {examplePath().string()};
  view.size = {160, 90};
  const auto start = std::chrono::steady_clock::now();
  const auto drawn = openView(view).and_then([&](const OpenedView& opened) {
    return Globe::create(opened.world, {}).and_then([&](const auto& globe) {
      return drawStill(*globe, opened.camera, opened.picture, view.size);
    });
  });
  if (!drawn) return {"Drawing", kFault, drawn.error().message};
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {"Drawing", kOk, fmt::format("The example opens and draws, in {:.1f} s", taken.count())};
}

Diagnosis fonts() {
  constexpr const char* kRemedy = "Install fonts-noto-core.";
  const auto font = FontFinder().sansSerif(false);
  if (!font) return {"Fonts", kFault, "None is installed, so no text can be drawn.", kRemedy};
  if (fs::path(font->path).filename().string().starts_with("NotoSans"))
    return {"Fonts", kOk, font->path};
  return {"Fonts", kNote, font->path + " stands in for Noto Sans.", kRemedy};
}

Diagnosis video() {
  const auto ffmpeg = ChildProcess::start("ffmpeg", {"-hide_banner", "-h", "encoder=libx264"});
  if (ffmpeg && (*ffmpeg)->finish().output.starts_with("Encoder"))
    return {"Video", kOk, "ffmpeg encodes H.264"};
  return {"Video", kNote,
          fmt::format("ffmpeg {}, so films can be written only as frames.",
                      ffmpeg ? "has no libx264" : "is not on the PATH"),
          "Install ffmpeg."};
}

Diagnosis viewer() {
  std::error_code ignored;
  if (!fs::exists(programDirectory() / "tellurion-viewer", ignored)) {
    return {"Viewer", kNote, "It is not installed.",
            "In a checkout, ./run view builds it. The package has it."};
  }
  if (hasDisplay()) return {"Viewer", kOk, "It is installed, and there is a display"};
  return {"Viewer", kNote, "There is no display. The other commands need none.",
          "Start it from a desktop session, or set DISPLAY."};
}

Diagnosis userFolder(const char* topic, UserFiles files, const char* variable) {
  const fs::path folder = userDirectory(files);
  const std::string remedy = fmt::format("Set {} to a folder that you can write to.", variable);
  if (folder.empty()) return {topic, kNote, "There is no home folder.", remedy};
  std::error_code cause;
  fs::create_directories(folder, cause);
  const fs::path probe = partialBeside(folder / "doctor");
  const auto written = cause ? cannotWrite(folder, cause) : writeFileAtomically(probe, Bytes(1));
  fs::remove(probe, cause);
  if (!written) return {topic, kNote, written.error().message, remedy};
  return {topic, kOk, folder.string()};
}

}  // namespace

std::vector<Diagnosis> examineInstallation() {
  std::vector<Diagnosis> findings = devices();
  findings.push_back(data());
  std::ranges::move(plugins(), std::back_inserter(findings));
  findings.push_back(fonts());
  // It would only repeat an earlier fault.
  if (std::ranges::count(findings, kFault, &Diagnosis::state) == 0) findings.push_back(drawing());
  findings.insert(findings.end(), {video(), viewer(),
                                   userFolder("Settings", UserFiles::kSettings, "XDG_CONFIG_HOME"),
                                   userFolder("Autosaves", UserFiles::kState, "XDG_STATE_HOME"),
                                   userFolder("Cache", UserFiles::kCache, "XDG_CACHE_HOME")});
  return findings;
}

}  // namespace tellurion
