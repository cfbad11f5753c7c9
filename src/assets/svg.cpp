#include "assets/svg.h"

#include "base/installation.h"
#include "base/system.h"
#include "tiles/codecs.h"

namespace tellurion {

Result<Image> drawSvg(std::string_view text, int size) {
  if (size < 1 || size > kMaxImageSide) {
    return fail(ErrorKind::kUsage, "an SVG is drawn 1 to {} pixels wide, not {}", kMaxImageSide,
                size);
  }
  if (text.empty()) return fail(ErrorKind::kCorrupt, "the SVG is empty");
  static const auto kDrawer = loadSymbol(pluginPath("rsvg"), "tellurionDrawSvg");
  if (!kDrawer) return failure(kDrawer);
  return (*static_cast<SvgDrawer*>(*kDrawer))(text, size);
}

}  // namespace tellurion
