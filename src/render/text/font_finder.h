#pragma once

#include <fontconfig/fontconfig.h>

#include <array>
#include <optional>
#include <string>

#include "render/text/owned.h"

namespace tellurion {

struct FontFile {
  std::string path;
  int index = 0;
  bool embolden = false;  // Bold is wanted, and the font is not.
  auto operator<=>(const FontFile&) const = default;
};

// Chooses among the installed fonts. Making one reads fontconfig's settings and caches.
class FontFinder {
 public:
  FontFinder();

  std::optional<FontFile> sansSerif(bool bold) const;

  // The answer does not depend on what was asked before.
  std::optional<FontFile> fontWith(char32_t character, bool bold);

 private:
  OwnedHandle<FcPattern, FcPatternDestroy> wanted(bool bold) const;

  OwnedHandle<FcConfig, FcConfigDestroy> config_;
  std::array<OwnedHandle<FcFontSet, FcFontSetDestroy>, 2> ranked_;  // Regular and bold.
};

}  // namespace tellurion
