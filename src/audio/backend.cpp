#include "audio/backend.h"

#include <cstdlib>

#include "base/installation.h"
#include "base/system.h"

namespace tellurion::audio {
namespace {

template <class Function, class... Arguments>
std::invoke_result_t<Function, Arguments...> call(const char* symbol, Arguments&&... arguments) {
  return loadSymbol(pluginPath("sound"), symbol).and_then([&](void* entry) {
    return (*static_cast<Function**>(entry))(arguments...);
  });
}

}  // namespace

Result<Clip> readClip(const std::filesystem::path& path, bool stereo) {
  return call<decltype(readClip)>("tellurionReadClip", path, stereo);
}

Result<std::unique_ptr<WavFile>> WavFile::create(const std::filesystem::path& path,
                                                 const std::filesystem::path& output) {
  return call<decltype(create)>("tellurionCreateWav", path, output);
}

Result<std::unique_ptr<Mixer>> Mixer::create() {
  return call<decltype(create)>("tellurionCreateMixer");
}

Result<std::unique_ptr<Speaker>> Speaker::open() {
  return call<decltype(open)>("tellurionOpenSpeaker");
}

void forgoSpeakers() {
  setenv("ALSOFT_DRIVERS", "null", 1);  // NOLINT(concurrency-mt-unsafe)
}

}  // namespace tellurion::audio
