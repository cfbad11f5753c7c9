#include "engine/output_path.h"

#include <algorithm>

#include "base/files.h"
#include "base/joined.h"
#include "engine/world.h"

namespace tellurion {

Result<> checkOutputPath(const World& world, const std::filesystem::path& path,
                         std::string_view what, const std::vector<std::string_view>& extensions) {
  if (isInput(world, path)) {
    return fail(ErrorKind::kInvalid,
                "{}: it is an input, which is never overwritten. Give another name.",
                path.string());
  }
  if (std::ranges::find(extensions, extensionOf(path)) == extensions.end()) {
    return fail(ErrorKind::kUsage,
                "{}: {} cannot be written in that format. End its name in one of {}.",
                path.string(), what, joined(extensions, " "));
  }
  std::error_code ignored;
  if (std::filesystem::is_directory(std::filesystem::absolute(path, ignored).parent_path(),
                                    ignored))
    return {};
  return fail(ErrorKind::kMissing, "{}: its folder does not exist. Make it first.", path.string());
}

}  // namespace tellurion
