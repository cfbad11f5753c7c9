#include "astro/bodies_file.h"
#include "astro/solar_system.h"
#include "astro/spk_kernel.h"
#include "base/files.h"
#include "engine/openers/opener.h"

namespace tellurion {
namespace {

namespace fs = std::filesystem;

bool namesBodies(const InputSpec& spec) {
  return extensionOf(spec.path) == ".bodies";
}

Result<OpenedInput> openBodies(const InputSpec& spec, const OpenContext& context) {
  const auto known = context.soFar ? systemOf(*context.soFar) : astro::SolarSystem::builtIn();
  if (!known) return failure(known);
  auto bodies = astro::readBodies(spec.path, (*known)->bodies());
  if (!bodies) return failure(bodies);
  OpenedInput opened{.paths = {fs::absolute(spec.path)}};
  for (astro::CelestialBody& body : *bodies) {
    if (body.map.empty()) continue;
    std::error_code ignored;
    if (!fs::is_regular_file(body.map, ignored)) {
      return fail(ErrorKind::kMissing,
                  "{}: the map of {}, {}, does not exist. Give its path from this file's folder.",
                  spec.path, body.name, body.map);
    }
    body.map = opened.paths.emplace_back(fs::absolute(body.map)).string();
  }
  opened.addition =
      std::make_shared<const astro::Addition>(astro::Addition{spec.path, std::move(*bodies), {}});
  return opened;
}

bool namesKernel(const InputSpec& spec) {
  const std::string extension = extensionOf(spec.path);
  return extension == ".bsp" || extension == ".spk";
}

Result<OpenedInput> openKernel(const InputSpec& spec, const OpenContext& context) {
  auto kernel = astro::SpkKernel::open(spec.path, context.warn);
  if (!kernel) return failure(kernel);
  return OpenedInput{.paths = {fs::absolute(spec.path)},
                     .addition = std::make_shared<const astro::Addition>(
                         astro::Addition{spec.path, {}, std::move(*kernel)})};
}

}  // namespace

const Opener kBodiesOpener{namesBodies, openBodies};
const Opener kKernelOpener{namesKernel, openKernel};

}  // namespace tellurion
